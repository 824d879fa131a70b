import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { ItineraryLeg } from "../records/itinerary.js";
import type { Point, Profile, Reason, Snaps, Status, Step } from "./types.js";

/**
 * All that a search found. Nothing changes it once it is made, and users get copies of its arrays. Except for
 * `geometry` it is plain data, which can be saved or sent between threads.
 */
export interface Route {
  status: Status;
  reason: Reason | undefined;
  partial: boolean;
  nodes: Int32Array;
  edges: Int32Array;
  /**
   * For each step: 1 forward or 0 backward, cost, distance and duration. Missing where the steps follow from the nodes
   * and the cost for each unit of length. That is `uniformCost`, unless there are `costRuns`.
   */
  stepCosts: Float64Array | undefined;
  uniformCost: number;
  /** Pairs of a step's index and the cost for each unit of length from there on. */
  costRuns: Float64Array | undefined;
  /** On a mesh, for each node: the slots of `Waypoint`. The node is the polygon that the point lies in. */
  waypoints?: Float64Array;
  cost: number;
  distance: number;
  duration: number;
  /** The part of `cost` that the ends bring themselves. */
  endCost: number;
  expanded: number;
  methods: number;
  /** Ends that lie inside the first or the last edge. Without nodes, both have the same share of one edge. */
  start: EndOnEdge | undefined;
  end: EndOnEdge | undefined;
  snaps: Snaps | undefined;
  /** On a graph, when it was found. An edge that has been split since is no longer the one that the route takes. */
  epoch: number;
  geometry: Geometry;
  /** Only on a route whose arrays are slow to read. */
  firstNode?: number;
  lastNode?: number;
}

/** A point seen from above, its height, and the id of the link that leads to it or -1. */
export const enum Waypoint {
  X,
  Y,
  Height,
  Link,
  Slots,
}

/** A route without its steps. */
export type RouteSummary = Omit<
  Route,
  "nodes" | "edges" | "stepCosts" | "uniformCost" | "costRuns" | "waypoints" | "geometry"
>;

export interface EndOnEdge {
  point: Point;
  /** From the edge's `from` end. */
  fraction: number;
  /** How much of the edge is travelled. */
  share: number;
}

/** Where a route's nodes lie and what they are called. It never changes what it has said, and outlives its map. */
export interface Geometry {
  readonly hasWaypoints?: boolean;
  pointOf(node: number): Point | undefined;
  pointsOf(route: Route): Point[];
  keysOf(nodes: Int32Array): string[];
  /** The length of a step between neighbours, on a map whose routes may lack `stepCosts`. */
  lengthOfStep?(from: number, to: number): number;
  /** Only on a graph. */
  itineraries?: { legOf(route: Route, profile: Profile | undefined): ItineraryLeg | undefined };
}

export const NO_IDS = /* @__PURE__ */ new Int32Array(0);

export function emptyRoute(status: Status, expanded: number, methods: number, geometry: Geometry): Route {
  return {
    status,
    reason: undefined,
    partial: false,
    nodes: NO_IDS,
    edges: NO_IDS,
    stepCosts: undefined,
    uniformCost: 0,
    costRuns: undefined,
    cost: Infinity,
    distance: Infinity,
    duration: Infinity,
    endCost: 0,
    expanded,
    methods,
    start: undefined,
    end: undefined,
    snaps: undefined,
    epoch: 0,
    geometry,
  };
}

/** Writes a step into a route that is being made, and adds it to the sums. */
export function addStep(
  route: Route,
  step: number,
  forward: boolean,
  cost: number,
  distance: number,
  duration: number,
): void {
  const [costs, first] = [route.stepCosts!, step * STEP_SLOTS];
  costs[first] = Number(forward);
  costs[first + 1] = cost;
  costs[first + 2] = distance;
  costs[first + 3] = duration;
  route.cost += cost;
  route.distance += distance;
  route.duration += duration;
}

/** -1 if there is no path, whole or partial. */
export const stepCountOf = ({ nodes, start, end }: Route): number => nodes.length - 1 + (start ? 1 : 0) + (end ? 1 : 0);

export const isForward = (stepCosts: Float64Array, step: number): boolean => stepCosts[step * STEP_SLOTS] === 1;

/** The fractions of its edge at which a step of a graph's route starts and ends. */
export function fractionsOf(
  { edges, stepCosts, start, end }: Pick<Route, "edges" | "stepCosts" | "start" | "end">,
  step: number,
): [number, number] {
  const [from, to] = isForward(stepCosts!, step) ? [0, 1] : [1, 0];
  return [step === 0 && start ? start.fraction : from, step === edges.length - 1 && end ? end.fraction : to];
}

export function stepsOf({ stepCosts, nodes, edges, uniformCost, costRuns, waypoints, geometry }: Route): Step[] {
  if (stepCosts) {
    return Array.from({ length: stepCosts.length / STEP_SLOTS }, (_, step) => {
      const [, cost, distance, duration] = stepCosts.subarray(step * STEP_SLOTS, (step + 1) * STEP_SLOTS);
      const edge = edges[step] ?? waypoints?.[(step + 1) * Waypoint.Slots + Waypoint.Link] ?? -1;
      return { edge, forward: isForward(stepCosts, step), cost, distance, duration };
    });
  }
  let [run, rate] = [0, uniformCost];
  return Array.from(nodes.subarray(1), (node, step) => {
    if (costRuns?.[2 * run] === step) rate = costRuns[2 * run++ + 1];
    const distance = geometry.lengthOfStep!(nodes[step], node);
    return { edge: -1, forward: true, cost: distance * rate, distance, duration: distance * rate };
  });
}
