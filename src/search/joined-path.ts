// Joins the legs of a route into one path.
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { ITINERARY, type ItineraryLeg } from "../records/itinerary.js";
import { RoutePath } from "./path.js";
import type { PathQuery } from "./query.js";
import { addStep, type Route, stepsOf } from "./route.js";
import type { Planner } from "./space.js";
import type { PathWithLegs } from "./trip-types.js";
import type { Path, Point } from "./types.js";

export interface Leg {
  route: Route;
  query: PathQuery;
}

/** Makes an empty route take all the legs. */
export function fillWithLegs(whole: Route, legs: readonly Route[], engine: Planner): void {
  const steps = engine.joinEdges?.(whole, legs) ?? legs.flatMap(stepsOf);
  // A leg that starts at a node has it in common with the leg before.
  whole.nodes = Int32Array.from(legs.flatMap(({ nodes, start }, i) => [...nodes].slice(start ? 0 : i && 1)));
  whole.stepCosts = new Float64Array(steps.length * STEP_SLOTS);
  whole.cost = whole.distance = whole.duration = 0;
  steps.forEach(({ forward, cost, distance, duration }, i) => addStep(whole, i, forward, cost, distance, duration));
}

const pathsOf = (legs: readonly Leg[]): RoutePath[] => legs.map(({ route, query }) => new RoutePath(route, query));

/** Lines of which each starts where the one before it ends, as one. */
export const joinLines = (lines: readonly Point[][]): Point[] => lines.flatMap((line, i) => line.slice(i && 1));

/** A route through several stops, as users see it. */
export class JoinedPath extends RoutePath implements PathWithLegs {
  readonly legs: Path[];
  /** None if the route has failed. */
  readonly #legs: readonly Leg[];
  readonly #turnsAtStops: boolean;
  #points: Point[] | undefined;

  constructor(whole: Route, query: PathQuery, legs: readonly Leg[], mayTurn: boolean) {
    super(whole, query);
    this.legs = pathsOf(legs);
    this.#legs = whole.status === "found" ? legs : [];
    this.#turnsAtStops = !mayTurn && (query.options.turnCost > 0 || whole.edges.length > 0);
  }

  /**
   * The legs of a route that was found, whatever the user has done to `legs`; of anything else, just itself. With
   * `toCost`, a route also stays whole if the cost of a leg may depend on the one before it.
   */
  static partsOf(path: Path, toCost = false): Path[] {
    const isJoined = RoutePath.routeOf(path) && #legs in path && path.#legs.length > 0;
    return isJoined && !(toCost && path.#turnsAtStops) ? pathsOf(path.#legs) : [path];
  }

  override get points(): Point[] {
    return (this.#points ??= joinLines(pathsOf(this.#legs).map(({ points }) => points)));
  }

  override [ITINERARY](): (ItineraryLeg | undefined)[] {
    return pathsOf(this.#legs).flatMap((leg) => leg[ITINERARY]());
  }

  override toJSON(): ReturnType<PathWithLegs["toJSON"]> {
    return { ...super.toJSON(), legs: this.legs.map((leg) => leg.toJSON()) };
  }
}
