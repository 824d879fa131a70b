// How to run a query: what a kind of map gives the searcher.
import type { MatrixRowStruct, Outcome, SearchStruct, TreeBatchStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { EdgePart, Endpoint, StateLayout } from "./endpoints.js";
import type { Options, PathQuery } from "./query.js";
import type { Route } from "./route.js";
import type { Measure } from "./trip-types.js";
import type { Algorithm, Step } from "./types.js";

/** An algorithm that can run: what `"auto"` resolves to. */
export type Method = Exclude<Algorithm, "auto">;

/** How a query will be answered. */
export interface Plan<Prepared = unknown> {
  method: Method;
  /** What the method may use of all that `prepare` built. */
  prepared?: Prepared;
  /** The share by which its sums may be off, for a method that rounds each of them to float32. */
  rounding?: number;
  /** About how many times as long the method takes here as on the maps that suit it best. */
  slowdown?: number;
  /** Whether it may miss the cheapest path, and with it a path within `maxCost`. */
  isApproximate?: boolean;
  /** Whether it must neither read the map's `Connectivity` nor bring it up to date. */
  ignoresConnectivity?: boolean;
}

/** The arrays of a `TreeBatch` that only some spaces fill. */
export type TreeExtra = "nodes" | "stepDistances" | "stepDurations" | "directedEdges";

/** The last part of a `closest` path that ends inside an edge. With a `start`, the whole path lies in that edge. */
export interface ClosestPart {
  part: EdgePart;
  start?: Endpoint;
}

/** Reads the results of a one-to-all search. */
export interface OneToAllReader {
  readonly treeExtras: readonly TreeExtra[];
  copyTree(into: TreeBatchStruct, count: number): void;
  readRow(row: MatrixRowStruct, hasEnded: boolean): void;
  /** Follows once the whole row is known. The search cannot go on afterwards. */
  measureRow(row: MatrixRowStruct, isDuration: boolean): void;
}

/** One search's memory on one map: the twin of the kernel's search spaces. */
export interface SearchSpace<Prepared = unknown> extends OneToAllReader {
  readonly search: SearchStruct;
  /** Writes the filter and the heuristic. The endpoints are sorted. Returns the `PathMethod` bits of what will run. */
  configure(plan: Plan<Prepared>, options: Options, sources: readonly Endpoint[], targets: readonly Endpoint[]): number;
  /** The number of states, and the most that one node has. `configure` may change both. */
  readonly stateCount: number;
  readonly statesPerNode: number;
  /** Set by `configure` under turn rules. The kernel then takes and gives states in place of nodes. */
  readonly layout?: StateLayout;
  nodeOf?(state: number): number;
  run(budget: number): Outcome;
  /** Whether the run has ended with no answer, and A* must take over. */
  readonly hasGivenUp?: boolean;
  /**
   * Called before an edit: the search that has begun goes on over the map as it is now, until the next `configure`.
   * Returns false if it cannot, because it reads prepared data that follows edits.
   */
  freeze(): boolean;
  /** Whether the filter lets a path end at a node, or start there. */
  allows(node: number, asStart: boolean): boolean;
  /**
   * After a failed search for `closest`, looks for a better end between the nodes, and moves `bestState` to the node
   * before it. `offset` has been taken off the cost of every root.
   */
  findClosestPart?(roots: readonly Endpoint[], offset: number, maxCost: number): ClosestPart | undefined;
  /** What the steps of a route cost now; Infinity if they are no longer legal. It may drop the search under way. */
  costOfSteps(route: Route, options: Options): number;
}

export type AtNode = Pick<Endpoint, "node">;

/** What a map knows without a search about which nodes are joined. */
export interface Connectivity {
  /** False only if no path under these options leads from any source to any target. */
  mayJoin(sources: readonly AtNode[], targets: readonly AtNode[], options: Options): boolean;
  /** Whether, under these options, `mayJoin` is true only if there is a path. */
  isExactFor(options: Options): boolean;
  /** A slice of the work that `mayJoin` would begin with. Returns true once none is left. */
  catchUp(options: Options): boolean;
  /** For one that edits may leave too coarse: how many expansions of failed searches make it worth finding anew. */
  readonly priceOfExactness?: number;
  refresh?(exact: boolean): void;
  /** Notes a search that failed after it had expanded so many nodes. */
  noteFailure?(expanded: number): void;
  /** Components ignore direction and options. */
  componentOf(node: number): number;
  nodeOfLargest(): number;
}

/**
 * For all pairs, row by row: the costs, and the wanted measure of the same paths. For `"cost"` they are one array. A
 * measure may be NaN, if it takes the path itself to tell.
 */
export type Matrices = [costs: Float32Array, measures: Float32Array];

/** What a leg of a route must keep to. A way to pass a stop is a number that only the kind of map can read. */
export interface Passage {
  /** How the leg before it has arrived; `undefined` for the first. */
  way: number | undefined;
  isLast: boolean;
  /** Whether the route may turn round at a stop, for nothing. */
  mayTurn: boolean;
}

/**
 * Offers the cheapest leg for each way to arrive that may matter, with the query that its path is to have. The leg's
 * cost includes any turn at its start. `search` applies the limits of the whole route, and a leg may be a failed one.
 */
export type LegFinder = (
  query: PathQuery,
  passage: Passage,
  search: (query: PathQuery) => Route,
  offer: (way: number, route: Route, query: PathQuery) => void,
) => void;

/** What a queue, and a route through stops, ask of a map before they search. */
export interface Planner {
  readonly connectivity: Pick<Connectivity, "catchUp" | "priceOfExactness" | "refresh">;
  /** Throws "unsupported" if `options.algorithm` cannot serve. */
  plan(query: PathQuery, watched: boolean): Plan;
  /**
   * A slice of the set-up that a query cannot start without. Returns true once none is left. Without a plan, it is only
   * what `plan` needs. Edits and other queries may come between two slices, and cannot keep it from ending.
   */
  catchUp(query: PathQuery, plan?: Plan): boolean;
  readonly findLegs: LegFinder;
  /** Gives a route the edges or waypoints of its legs, and its ends. Returns its steps. */
  joinEdges?(whole: Route, legs: readonly Route[]): Step[];
}

export interface Engine<Space extends SearchSpace = SearchSpace> extends Planner {
  readonly connectivity: Connectivity;
  /** Queries to try in turn, if that is quicker than the query itself, which comes last. The first path found holds. */
  stagesOf?(query: PathQuery): Iterator<PathQuery, void> | undefined;
  createSpace(arena: Arena): Space;
  /** The matrices between some nodes, if the plan has a faster way to them than searching. */
  matrixOf?(
    plan: Plan,
    sources: readonly number[],
    targets: readonly number[],
    options: Options,
    measure: Measure,
  ): Matrices | undefined;
}
