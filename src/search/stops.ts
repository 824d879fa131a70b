// The cheapest route through some stops in order: a dynamic programme over the ways to pass each stop.
import { invalid, unsupported } from "../base/errors.js";
import type { MapCore } from "./core.js";
import { fillWithLegs, JoinedPath, type Leg } from "./joined-path.js";
import { withLeeway } from "./max-cost.js";
import { extentOf, type Location, type Options, type PathQuery } from "./query.js";
import { emptyRoute, type Route } from "./route.js";
import type { Reason } from "./types.js";

/** The cheapest known route up to a stop, for one way to pass it. */
interface Progress {
  cost: number;
  way?: number;
  leg?: Leg;
  before?: Progress;
}

export function routeThrough(
  core: MapCore,
  stops: readonly Location[],
  options: Options,
  mayTurn: boolean,
): JoinedPath {
  if (stops.length < 2) throw invalid("stops", "a list of 2 or more", stops);
  const stopsShort =
    (options.closest && "closest") || (options.within !== undefined && "within") || (extentOf(options) && "footprint");
  if (stopsShort) throw unsupported(`${stopsShort} could miss a stop`);

  // A stop must snap alike for both of its legs, so it stays in a small component only if all do.
  const islands = stops.map((at) => core.places.islandsOf?.(at, options));
  if ([...(islands[0]?.keys() ?? [])].some((island) => islands.every((each) => each!.has(island))))
    options = { ...options, snap: "nearest" };
  const ends = stops.map((at) => [{ at, cost: 0 }]);
  const limit = withLeeway(options.maxCost);
  const whole = emptyRoute("found", 0, 0, core.geometry);
  let ways: Progress[] = [{ cost: 0 }];
  let hasHitLimit = false;
  let reason: Reason | undefined;

  for (let stop = 1; stop < stops.length; stop++) {
    const heading = stop > 1 ? undefined : options.heading;
    const legOptions = { ...options, heading, maxCost: Infinity, origin: undefined, destination: undefined };
    const leg: PathQuery = { from: ends[stop - 1], to: ends[stop], options: legOptions };
    const next = new Map<number, Progress>();
    for (const before of ways) {
      const search = (query: PathQuery): Route => {
        const maxCost = Math.min(query.options.maxCost, limit - before.cost);
        const maxExpanded = options.maxExpanded - whole.expanded;
        const route = core.searcher
          .answer({ ...query, options: { ...query.options, maxCost, maxExpanded } }, "path")
          .route();
        whole.expanded += route.expanded;
        whole.methods |= route.methods;
        if (route.status === "over-budget") whole.status = route.status;
        reason = route.reason;
        hasHitLimit ||= route.status === "over-cost" && maxCost < query.options.maxCost;
        return route;
      };
      const passage = { way: before.way, isLast: stop === stops.length - 1, mayTurn };
      core.engine.findLegs(leg, passage, search, (way, route, query) => {
        const cost = before.cost + route.cost;
        // A search allows some leeway of its own.
        if (cost > limit) hasHitLimit ||= cost < Infinity;
        else if (cost < (next.get(way)?.cost ?? Infinity)) next.set(way, { cost, way, leg: { route, query }, before });
      });
    }
    if (whole.status === "found" && next.size === 0) {
      // A way that the limit has ruled out, here or at an earlier stop, might have led on.
      if (hasHitLimit && (reason ?? "disconnected") === "disconnected") whole.status = "over-cost";
      else [whole.status, whole.reason] = ["unreachable", reason];
    }
    if (whole.status !== "found") break;
    // Turning at a stop costs no more than `turnCost`, so a way that is behind by that much cannot catch up.
    ways = [...next.values()].sort((a, b) => a.cost - b.cost);
    ways = ways.filter(({ cost }) => cost - ways[0].cost < (options.turnCost || Infinity));
  }

  const legs: Leg[] = [];
  for (let at = ways[0]; at.before; at = at.before) legs.push(at.leg!);
  legs.reverse();
  if (whole.status === "found")
    fillWithLegs(
      whole,
      legs.map(({ route }) => route),
      core.engine,
    );
  return new JoinedPath(whole, { from: ends[0], to: ends.at(-1)!, options }, legs, mayTurn);
}
