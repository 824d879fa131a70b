// The public vocabulary of matrices, and of routes through several stops.
import type { Path, Query } from "./types.js";

/** A figure of a path. */
export type Measure = "cost" | "distance" | "duration";

/** The options of `matrix`. */
export interface MatrixQuery extends Query {
  /** Which figure of each cheapest path to give: its `"cost"` unless set. `maxCost` still limits the cost. */
  measure?: Measure;
}

/** The options of `findRoute`. `maxCost` and `maxExpanded` count for the whole route. */
export interface RouteQuery extends Query {
  /** Lets each leg start in any direction, at no cost. */
  uTurnAtStops?: boolean;
}

/** A path through several stops. */
export interface PathWithLegs extends Path {
  /** The path from each stop to the next. If the route has failed, those before the leg that failed. */
  readonly legs: Path[];
  /** For `JSON.stringify`: as for any path, and the legs in the same form. */
  toJSON(): ReturnType<Path["toJSON"]> & { legs: ReturnType<Path["toJSON"]>[] };
}
