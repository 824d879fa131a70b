// The cheapest few paths between two places.
import { checkWhole } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import { PathMethod } from "../../records/flags.js";
import { fillWithinEdge } from "../../search/edge-parts.js";
import { withLeeway } from "../../search/max-cost.js";
import { RoutePath } from "../../search/path.js";
import { checkQuery, type PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Ends, Path } from "../../search/types.js";
import type { GraphCore } from "../core.js";
import { fillLeg, type Leg, routeOn } from "./legs.js";
import { needlessAfter } from "./loops.js";
import { checkRoutesServe } from "./query.js";
import { pathsWithinEdges, type Terminal, terminalsOf } from "./terminals.js";
import type { RoutesQuery } from "./types.js";
import { StateRoutes } from "./under-turns.js";
import { PathLister } from "./yen.js";

/** Each path leaves a branch for each of its nodes, so memory sets this limit. */
const MAX_COUNT = 1000;
/** Under turn rules, the most steps of all the paths that are looked at. It takes a few seconds. */
const MAX_STEPS = 2 ** 22;

function* routesOverNodes(core: GraphCore, query: PathQuery, starts: Terminal[], ends: Terminal[]): Generator<Route> {
  const lister = new PathLister(core, query, starts, ends);
  for (const [start, leg, end] of lister.paths(() => Infinity))
    yield fillLeg(routeOn(core, lister.expanded, PathMethod.AStar), start, leg, end);
}

/** Under turn rules a path may have to pass a node twice, so only needless loops rule it out. */
function* routesOverStates(roads: GraphCore, asked: PathQuery): Generator<Route> {
  const states = new StateRoutes(roads, asked);
  const { core, query } = states;
  const lister = new PathLister(core, query, terminalsOf(core, query, false), terminalsOf(core, query, true), states);
  let [route, stepsLeft]: [Route | undefined, number] = [undefined, MAX_STEPS];
  const spoiledAfter = ({ nodes }: Leg): number => {
    if ((stepsLeft -= nodes.length + 64) < 0)
      throw new WayfareError(
        "limit",
        "Too many paths with needless loops cost less than the next one without. Set maxCost",
      );
    return needlessAfter(
      roads.store,
      (route = states.routeOver(nodes, lister.expanded, PathMethod.AStar)),
      asked.options,
    );
  };
  for (const paths = lister.paths(spoiledAfter); !paths.next().done;) yield route!;
}

function findRoutes(core: GraphCore, query: PathQuery, count: number): Route[] {
  const { options } = query;
  const starts = terminalsOf(core, query, false);
  const ends = terminalsOf(core, query, true);
  const withinEdges = pathsWithinEdges(starts, ends, core.store.graph.directed);
  const routes = withinEdges.map((path) => fillWithinEdge(routeOn(core, 0, PathMethod.AStar), path));
  const others = core.store.turns.exist ? routesOverStates(core, query) : routesOverNodes(core, query, starts, ends);
  for (const route of core.engine.connectivity.mayJoin(starts, ends, options) ? others : [])
    if (routes.push(route) === withinEdges.length + count) break;
  const limit = withLeeway(options.maxCost);
  return routes
    .filter(({ cost }) => cost <= limit)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count);
}

export function findShortestPaths(core: GraphCore, from: Ends, to: Ends, count: number, query?: RoutesQuery): Path[] {
  const checked = checkQuery(core.places, from, to, query);
  checkWhole(count, 1, MAX_COUNT, "count");
  checkRoutesServe(checked.options, "findShortestPaths");
  return findRoutes(core, checked, count).map((route) => new RoutePath(route, checked));
}
