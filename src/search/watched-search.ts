import { checkWhole } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { STATE_BYTES } from "../kernel/generated/bindings.js";
import { SearchState } from "../records/search-state.js";
import type { NodeCore } from "./core.js";
import { RoutePath } from "./path.js";
import { checkBudget, type PathQuery } from "./query.js";
import { Searcher } from "./searcher.js";
import type { Path, Search } from "./types.js";

export class WatchedSearch implements Search {
  readonly #core: NodeCore;
  readonly #query: PathQuery;
  readonly #searcher: Searcher;
  /** The map's revision when the search last started. */
  #revision = -1;
  #path: Path | undefined;

  constructor(core: NodeCore, query: PathQuery) {
    this.#core = core;
    this.#query = query;
    this.#searcher = new Searcher(core);
    try {
      this.#current();
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.#searcher.arena.disposeAfter(this);
  }

  /** The searcher, started again if the map has changed. */
  #current(): Searcher {
    const searcher = this.#searcher;
    this.#core.checkLive();
    if (searcher.arena.disposed) throw new WayfareError("disposed", "This search has been disposed");
    if (this.#revision !== this.#core.revision) {
      this.#path = undefined;
      searcher.start(this.#query, "watch");
      searcher.run(0);
      this.#revision = this.#core.revision;
    }
    return searcher;
  }

  step(expansions = 1): boolean {
    const searcher = this.#current();
    checkBudget(expansions, "expansions");
    if (!this.#path && searcher.run(expansions)) {
      this.#path = new RoutePath(searcher.route(), this.#query);
    }
    return this.#path !== undefined;
  }

  get path(): Path | undefined {
    return this.#revision === this.#core.revision ? this.#path : undefined;
  }

  get expanded(): number {
    return this.path?.expanded ?? this.#current().expanded;
  }

  get states(): Search["states"] {
    const { places } = this.#core;
    const bytes = (): Uint8Array =>
      this.#current().space.search.main.states.view.subarray(0, places.nodeCount * STATE_BYTES);
    return {
      get length(): number {
        return places.nodeCount;
      },
      get bytes(): Uint8Array {
        return bytes();
      },
      get(node: number): SearchState {
        const { buffer, byteOffset } = bytes();
        const record = new DataView(
          buffer,
          byteOffset + checkWhole(node, 0, places.nodeCount - 1, "node") * STATE_BYTES,
        );
        return new SearchState(record.getFloat32(0, true), record.getInt32(4, true), record.getUint8(8));
      },
    };
  }

  dispose(): void {
    this.#searcher.arena.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
