// Routes on a mesh, whose nodes are waypoints.
import * as kernel from "../kernel/generated/bindings.js";
import {
  MESH_LINK_SLOTS,
  MESH_PATH_SLOTS,
  type MeshPathStruct,
  type MeshSearchStruct,
  STEP_SLOTS,
} from "../kernel/generated/bindings.js";
import { privateArray } from "../search/copies.js";
import { addStep, type Geometry, type Route, stepsOf, Waypoint } from "../search/route.js";
import type { Point, Step } from "../search/types.js";
import { fromPlan, type Up } from "./axes.js";
import { lengthOf } from "./plane.js";

/** Where the kernel's `MeshLink` has its cost and its id. */
const [LINK_COST, LINK_ID] = [6, 7];
const FIRST_CAPACITY = 64;

export function geometryFor(up: Up): Geometry {
  return {
    hasWaypoints: true,
    pointOf: () => undefined,
    keysOf: () => [],
    pointsOf({ waypoints }) {
      const points: Point[] = [];
      for (let at = 0; waypoints && at < waypoints.length; at += Waypoint.Slots)
        points.push(fromPlan(waypoints[at], waypoints[at + Waypoint.Y], waypoints[at + Waypoint.Height], up));
      return points;
    },
  };
}

/** Of the step that leads to a waypoint, seen from above. */
export function lengthOfStepTo(waypoints: Float64Array, at: number): number {
  return lengthOf(
    waypoints[at] - waypoints[at - Waypoint.Slots],
    waypoints[at + Waypoint.Y] - waypoints[at + Waypoint.Y - Waypoint.Slots],
  );
}

/** Puts what a search has found into an empty route, and returns the index of its source. */
export function fillRoute(route: Route, search: MeshSearchStruct, path: MeshPathStruct, isToGoal: boolean): number {
  let source = 0;
  for (let capacity = path.capacity || FIRST_CAPACITY; ; capacity *= 4) {
    path.waypoints.reserve(MESH_PATH_SLOTS * capacity);
    path.capacity = capacity;
    source = kernel.writeMeshPath(search, path, isToGoal);
    if (path.count <= capacity) break;
  }
  const { count } = path;
  const [written, links] = [path.waypoints.view, search.live.links.view];
  const waypoints = (route.waypoints = privateArray(Float64Array, Waypoint.Slots * count));
  route.nodes = privateArray(Int32Array, count);
  route.stepCosts = privateArray(Float64Array, STEP_SLOTS * (count - 1));
  route.cost = route.distance = route.duration = 0;
  for (let i = 0; i < count; i++) {
    const [from, at] = [MESH_PATH_SLOTS * i, Waypoint.Slots * i];
    const link = written[from + Waypoint.Link];
    for (let slot = 0; slot < Waypoint.Link; slot++) waypoints[at + slot] = written[from + slot];
    waypoints[at + Waypoint.Link] = link < 0 ? -1 : links[MESH_LINK_SLOTS * link + LINK_ID];
    route.nodes[i] = written[from + Waypoint.Slots];
    if (i === 0) continue;
    const distance = lengthOfStepTo(waypoints, at);
    const cost = link < 0 ? distance : links[MESH_LINK_SLOTS * link + LINK_COST];
    addStep(route, i - 1, true, cost, distance, cost);
  }
  return source;
}

/** Each leg starts at the last waypoint of the one before it. */
export function joinWaypoints(whole: Route, legs: readonly Route[]): Step[] {
  whole.waypoints = new Float64Array(legs.flatMap(({ waypoints }, i) => [...waypoints!.subarray(i && Waypoint.Slots)]));
  return legs.flatMap(stepsOf);
}
