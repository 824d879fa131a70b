// A map as the rest of the facade sees it: one small part for each job. The public classes are thin shells around it.
import { unsupported } from "../base/errors.js";
import type { Work } from "../base/work.js";
import type { ByteWriter } from "../records/bytes.js";
import { frame, type MapKind } from "../records/envelope.js";
import type { Surface } from "../records/field-facts.js";
import type { Elements } from "./edit.js";
import type { Endpoint } from "./endpoints.js";
import { MapLifetime } from "./lifetime.js";
import type { Places } from "./places.js";
import type { Options, PathQuery, QueryChecker } from "./query.js";
import type { Geometry, Route } from "./route.js";
import { type PathSearcher, Searcher } from "./searcher.js";
import type { Engine, Planner, SearchSpace } from "./space.js";
import type { StepPacker } from "./steps.js";
import type { FieldLine } from "./types.js";

/** All that `prepare` has built. */
export interface Preparation {
  /** Whether it serves queries with this algorithm, profile and unit size now. */
  has(options: Options): boolean;
  /** Changes nothing until it ends. Returns false if an edit got in the way, so that it must run again. */
  build(options: Options, isLastTry?: boolean): Work<boolean>;
  /** A slice of catching up with edits, for data that a query with these options, or any query, can do without. */
  catchUp?(options?: Options): boolean;
  write(writer: ByteWriter): void;
}

/** What a map is written for. Only a save needs the properties of edges. */
export type SaveUse = "save" | "worker" | "checksum";

export interface SavedForm {
  readonly kind: MapKind;
  /** Writes the map's contents, except for what `prepare` built. */
  write(writer: ByteWriter, use: SaveUse): void;
  /** A checksum of what no edit changes about the first `elementCount` elements. */
  fingerprint(elementCount: number): number;
  /** What that covers, in a user's words. */
  readonly fingerprinted: string;
}

/** What a field has reached. */
export interface Reach {
  nodes: Int32Array;
  costAt(node: number): number;
  /** Under turn rules, that of one state. */
  costOfEndpoint(endpoint: Endpoint): number;
  next(node: number): number;
  roots: readonly Endpoint[];
  reversed: boolean;
  options: Options;
}

/** What every kind of map has, and all that a queue or a pool needs for paths. */
export abstract class MapCore extends MapLifetime {
  abstract readonly places: Pick<Places, keyof QueryChecker | "nodeCount" | "islandsOf">;
  abstract readonly engine: Planner;
  abstract readonly elements: Elements;
  abstract readonly geometry: Geometry;
  abstract readonly preparation: Preparation;
  abstract readonly saved: SavedForm;
  #searcher: PathSearcher | undefined;

  abstract createSearcher(): PathSearcher;
  abstract createPacker(): StepPacker;
  /** What a route costs now; Infinity if it is no longer legal. */
  abstract costOf(route: Route, options: Options): number;
  abstract isReachable(query: PathQuery): boolean;

  /** Serves every query that is answered within its call. */
  get searcher(): ReturnType<this["createSearcher"]> {
    return (this.#searcher ??= this.createSearcher()) as ReturnType<this["createSearcher"]>;
  }

  /** For what only a map of nodes can do, such as `what`. */
  withNodes(what: string): NodeCore {
    throw unsupported(`A navigation mesh has no ${what}`);
  }

  toBytes(use: SaveUse): Uint8Array {
    return frame(this.saved.kind, (writer) => {
      this.saved.write(writer, use);
      this.preparation.write(writer);
    });
  }
}

/** A grid or a graph. */
export abstract class NodeCore<Space extends SearchSpace = SearchSpace> extends MapCore {
  abstract override readonly places: Places;
  abstract override readonly engine: Engine<Space>;
  abstract readonly surface: Surface;

  abstract linesOf(reach: Reach): FieldLine[];

  createSearcher(): Searcher<Space> {
    return new Searcher(this);
  }

  override withNodes(): this {
    return this;
  }

  costOf(route: Route, options: Options): number {
    return route.cost === Infinity ? Infinity : this.searcher.space.costOfSteps(route, options) + route.endCost;
  }

  isReachable({ from, to, options: given }: PathQuery): boolean {
    const { places, engine } = this;
    if (engine.connectivity.isExactFor(given)) {
      return engine.connectivity.mayJoin(
        places.endpointsOf(from, given, false),
        places.endpointsOf(to, given, true),
        given,
      );
    }
    const options = { ...given, algorithm: "auto", maxExpanded: Infinity, closest: false, heuristicWeight: 1 } as const;
    return this.searcher.answer({ from, to, options }, "cost").attempt.status === "found";
  }
}
