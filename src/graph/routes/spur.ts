// Drives the kernel's spur searches, and the tree from the targets that is their heuristic.
import { MAX_INT32 } from "../../base/limits.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { Outcome, type SpurSearchStruct } from "../../kernel/generated/bindings.js";
import { fitFrontiers, fitPath, widenFrontiers } from "../../kernel/search-memory.js";
import { type Endpoint, endpointAt, writeEndpoints } from "../../search/endpoints.js";
import type { PathQuery } from "../../search/query.js";
import type { Searcher } from "../../search/searcher.js";
import type { GraphCore } from "../core.js";
import { copyLeg, type Leg } from "./legs.js";
import { scratchOf } from "./scratch.js";

/** The tree grows by so many nodes at a time, and by this share of its size. */
const LEAST_GROWTH = 64;
const GROWTH_SHARE = 1 / 16;

/** It uses the graph's own searcher, so no other query may run while it is in use. All costs include the target's. */
export class SpurSearcher {
  readonly #tree: Searcher;
  readonly #search: SpurSearchStruct;
  /** The own cost that all targets share, which the kernel does not see. */
  readonly #offset: number;
  #isTreeWhole: boolean;
  #expanded = 0;

  constructor(core: GraphCore, query: PathQuery) {
    const { searcher, store } = core;
    searcher.start(query, "field-to");
    this.#tree = searcher;
    this.#offset = searcher.attempt.sourceOffset;
    this.#isTreeWhole = searcher.run(1);
    const search = (this.#search = scratchOf(core).spur);
    search.tree = searcher.space.search.main;
    search.filter = searcher.space.search.filter;
    search.fanOut = store.graph.maxDegree;
    search.isBidirectional = false;
    const limits = { maxCost: Infinity, maxCostToNode: Infinity, maxExpanded: MAX_INT32 };
    Object.assign(search.query, { ...limits, within: -1, heuristicWeight: 1, wantsPath: true });
    fitFrontiers(search, store.nodeCount, 1);
    fitPath(search.path, 1);
  }

  /** By the tree and all spur searches so far. */
  get expanded(): number {
    return this.#tree.expanded + this.#expanded;
  }

  /** Grows the tree until the heuristic is exact for all nodes up to this cost. */
  growBeyond(cost: number): void {
    const tree = this.#tree;
    while (!this.#isTreeWhole && kernel.radiusOfTree(this.#search.tree) + this.#offset <= cost)
      this.#isTreeWhole = tree.run(LEAST_GROWTH + Math.floor(tree.expanded * GROWTH_SHARE));
  }

  /** A quick lower bound on the ways on from a node, that neither go back to `previous` nor begin with an edge. */
  boundAt(node: number, previous: number, bannedEdge: number): number {
    const toStay = endpointAt(this.#tree.attempt.sources, node)?.cost ?? Infinity;
    return Math.min(toStay, kernel.boundOfSpur(this.#search, node, previous, bannedEdge) + this.#offset);
  }

  /**
   * The cheapest leg from the last node of `root` to one of some sorted targets, that meets the root nowhere else. If
   * it finds none within `budget` expansions, it returns a lower bound on the cost: Infinity if there is no such leg.
   */
  find(root: Int32Array, bannedEdges: readonly number[], targets: readonly Endpoint[], budget: number): Leg | number {
    if (targets.length === 0) return Infinity;
    const search = this.#search;
    search.root.assign(root);
    search.rootLength = root.length;
    search.bannedEdges.assign([...bannedEdges].sort((a, b) => a - b));
    search.bannedCount = bannedEdges.length;
    writeEndpoints(search.query.targets, targets, this.#offset);
    search.bestCost = Infinity;
    search.expanded = 0;
    search.outcome = Outcome.New;
    for (;;) {
      const outcome = kernel.runSpurSearch(search, Math.min(budget - search.expanded, MAX_INT32));
      if (outcome === Outcome.PathBufferFull) fitPath(search.path, search.path.capacity + 1);
      else if (outcome === Outcome.HeapFull) widenFrontiers(search);
      else {
        this.#expanded += search.expanded;
        if (outcome === Outcome.Found) return copyLeg(search.path);
        return outcome === Outcome.Paused ? kernel.boundOfPausedSpur(search) + this.#offset : Infinity;
      }
    }
  }
}
