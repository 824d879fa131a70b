import type { Endpoint, StateLayout } from "./endpoints.js";
import type { End, Location, Options, QueryChecker } from "./query.js";

/** Where a place is. */
export interface Places extends QueryChecker {
  readonly nodeCount: number;
  /** The `epoch` of a route that is found now. */
  readonly epoch: number;
  /** That of the endpoints' states, if they have any. */
  readonly layout?: StateLayout;
  /** The node that a location stands for where one node is called for. */
  nodeAt(location: Location): number;
  /**
   * Leaves out the ends that no path can use, or gives them the cost Infinity. Where a point snaps may depend on the
   * `others`, which are the ends at the other side of the path.
   */
  endpointsOf(ends: readonly End[], options: Options, areTargets: boolean, others?: readonly End[]): Endpoint[];
  /** The small components that a place lies in, if points may leave those under the options. */
  islandsOf?(location: Location, options: Options): ReadonlyMap<number, unknown> | undefined;
  neighborsOf(node: number): number[];
}
