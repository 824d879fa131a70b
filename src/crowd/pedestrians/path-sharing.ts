// A mesh has no fields. There a group shares the path of its first agent, which the others join at an early waypoint.
//
// One who sees the first agent at some distance has no path that is shorter than that one's by more. So it can be told
// without a search whether joining is nearly as short as the best.
import { type BodyStruct, STEP_SLOTS } from "../../kernel/generated/bindings.js";
import { type PlanPoint, fromPlan, toPlan } from "../../navmesh/axes.js";
import type { MeshCore } from "../../navmesh/core.js";
import { lengthOf } from "../../navmesh/plane.js";
import type { Budget } from "../../queue/budget.js";
import type { Answer } from "../../queue/reply.js";
import { DEFAULT_OPTIONS, type End, type PathQuery } from "../../search/query.js";
import { type Route, Waypoint } from "../../search/route.js";
import { StepSlot } from "../../search/steps.js";
import type { Point } from "../../search/types.js";
import type { Sharing } from "../motion.js";

/** A shared path is at most this many times as long as the shortest. */
const MAX_STRETCH = 1.1;
/** A group reaches this share of the distance to its goal. */
const SPREAD = 0.15;
const MAX_GROUP = 256;
/** A search along a straight line gives up after so many expansions. */
const MAX_EXPANDED = 256;

const distanceOf = (a: Point, b: Point): number => lengthOf(a.x - b.x, a.y - b.y);

function waypointOf({ waypoints }: Route, index: number): PlanPoint {
  const [x, y, height] = waypoints!.subarray(Waypoint.Slots * index);
  return { x, y, height };
}

/** The first waypoint at which a route turns, ends or takes a link. Those before it only follow the surface. */
function firstCornerOf(route: Route): number {
  const start = waypointOf(route, 0);
  let [index, walked] = [0, 0];
  for (
    ;
    index + 1 < route.nodes.length && route.waypoints![Waypoint.Slots * (index + 1) + Waypoint.Link] < 0;
    index++
  ) {
    walked += route.stepCosts![STEP_SLOTS * index + StepSlot.Distance];
    if (walked > distanceOf(start, waypointOf(route, index + 1)) * (1 + 1e-9)) break;
  }
  return index;
}

/** One route, and then another from a waypoint of it on. */
function joined(first: Route, second: Route, index: number): Route {
  const stepCosts = Float64Array.from([...first.stepCosts!, ...second.stepCosts!.subarray(STEP_SLOTS * index)]);
  const sumOf = (slot: StepSlot): number =>
    stepCosts.reduce((sum, value, i) => (i % STEP_SLOTS === slot ? sum + value : sum), 0);
  return {
    ...second,
    nodes: Int32Array.from([...first.nodes, ...second.nodes.subarray(index + 1)]),
    waypoints: Float64Array.from([...first.waypoints!, ...second.waypoints!.subarray(Waypoint.Slots * (index + 1))]),
    stepCosts,
    cost: sumOf(StepSlot.Cost) + second.endCost,
    distance: sumOf(StepSlot.Distance),
    duration: sumOf(StepSlot.Duration),
    expanded: first.expanded,
  };
}

export class PathSharing implements Sharing {
  readonly #core: MeshCore;
  readonly #bodyOf: (id: number) => BodyStruct;

  constructor(core: MeshCore, bodyOf: (id: number) => BodyStruct) {
    this.#core = core;
    this.#bodyOf = bodyOf;
  }

  gather(first: number, others: ReadonlySet<number>, to: readonly End[]): number[] {
    const { x, y } = this.#bodyOf(first);
    const start = { x, y };
    const distance = to.reduce(
      (least, { at }) => Math.min(least, distanceOf(start, toPlan(at as Point, this.#core.store.up))),
      Infinity,
    );
    const members = [first];
    let looksLeft = MAX_GROUP;
    for (const id of others) {
      if (id !== first && distanceOf(start, this.#bodyOf(id)) <= SPREAD * distance) members.push(id);
      if (--looksLeft === 0) break;
    }
    return members;
  }

  searchFor(query: PathQuery): ReturnType<Sharing["searchFor"]> {
    return { query };
  }

  /** A path that costs no more than some limit; `undefined` if there is none, or it takes long to find. */
  #shortPath(from: readonly End[], to: readonly End[], maxCost: number, budget: Budget): Route | undefined {
    const options = { ...DEFAULT_OPTIONS, maxCost, maxExpanded: MAX_EXPANDED };
    const route = this.#core.searcher.answer({ from, to, options }).route();
    budget.spend(Math.min(Math.max(route.expanded, 1), budget.expansions));
    return route.status === "found" ? route : undefined;
  }

  #endAt(route: Route, index: number): End[] {
    const { x, y, height } = waypointOf(route, index);
    return [{ at: fromPlan(x, y, height, this.#core.store.up), cost: 0 }];
  }

  routeFrom({ route: shared }: Answer, { from, options }: PathQuery, budget: Budget): Route | undefined {
    if (shared?.status !== "found") return undefined;
    const corner = firstCornerOf(shared);
    // Without a corner, its own search is as quick.
    if (corner === shared.nodes.length - 1) return undefined;
    const start = toPlan(from[0].at as Point, this.#core.store.up);
    const apart = distanceOf(start, waypointOf(shared, 0)) * (1 + 1e-9);
    const rest = shared.cost - distanceOf(waypointOf(shared, 0), waypointOf(shared, corner));
    const allowed = Math.min(MAX_STRETCH * (shared.cost - apart), options.maxCost) - rest;
    if (distanceOf(start, waypointOf(shared, corner)) > allowed) return undefined;
    if (!this.#shortPath(this.#endAt(shared, 0), from, apart, budget)) return undefined;
    const approach = this.#shortPath(from, this.#endAt(shared, corner), allowed, budget);
    return approach && joined(approach, shared, corner);
  }
}
