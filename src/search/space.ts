// How to run a query: what a kind of map gives the searcher.
import type { MatrixRowStruct, Outcome, SearchStruct, TreeBatchStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { Components } from "./components.js";
import type { EdgePart, Endpoint } from "./endpoints.js";
import type { Options, PathQuery } from "./query.js";
import type { Route } from "./route.js";
import type { Algorithm } from "./types.js";

/** An algorithm that can run: what `"auto"` resolves to. */
export type Method = Exclude<Algorithm, "auto">;

/** How a query will be answered. */
export interface Plan<Prepared = unknown> {
  method: Method;
  /** What the method may use of all that `prepare` built. */
  prepared?: Prepared;
  /** The share by which its sums may be off, for a method that rounds each of them to float32. */
  rounding?: number;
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
}

/** One search's memory on one map: the twin of the kernel's search spaces. */
export interface SearchSpace<Prepared = unknown> extends OneToAllReader {
  readonly search: SearchStruct;
  /** Writes the filter and the heuristic. The endpoints are sorted. Returns the `PathMethod` bits of what will run. */
  configure(plan: Plan<Prepared>, options: Options, sources: readonly Endpoint[], targets: readonly Endpoint[]): number;
  /** The number of states, and the most that one node has. `configure` may change both. */
  readonly stateCount: number;
  readonly statesPerNode: number;
  run(budget: number): Outcome;
  /** The nodes that the search has passed over without expanding them. */
  readonly skipped: number;
  /**
   * After a failed search for `closest`, looks for a better end between the nodes, and moves `bestState` to the node
   * before it. `offset` has been taken off the cost of every root.
   */
  findClosestPart?(roots: readonly Endpoint[], offset: number, maxCost: number): ClosestPart | undefined;
  /** What the steps of a route cost now; Infinity if they are no longer legal. It may drop the search under way. */
  costOfSteps(route: Route, options: Options): number;
}

export interface Engine<Space extends SearchSpace = SearchSpace> {
  readonly components: Components;
  /** Throws "unsupported" if `options.algorithm` cannot serve. */
  plan(query: PathQuery, watched: boolean): Plan;
  createSpace(arena: Arena): Space;
  /** The costs between all pairs of nodes, row by row, if the plan has a faster way to them than searching. */
  matrixOf?(plan: Plan, sources: readonly number[], targets: readonly number[]): Float32Array | undefined;
}
