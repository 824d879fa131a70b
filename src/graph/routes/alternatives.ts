// The cheapest path, and a few good ones that differ from it.
import { checkWhole } from "../../base/checks.js";
import { invalid } from "../../base/errors.js";
import { RoutePath } from "../../search/path.js";
import { checkEnds, checkOptions, OPTION_NAMES, type PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Ends, Path } from "../../search/types.js";
import type { GraphCore } from "../core.js";
import { needlessAfter } from "./loops.js";
import { offerPlateaus } from "./plateaus.js";
import { checkRoutesServe } from "./query.js";
import { type Limits, Selection } from "./selection.js";
import type { AlternativesQuery } from "./types.js";
import { StateRoutes } from "./under-turns.js";
import { offerViaNodes } from "./via-nodes.js";

const MAX_COUNT = 100;
/** Separators can miss the alternatives to a path of up to so many edges. Its trees are small, and have a try too. */
const SHORT_PATH = 32;
/** So many more paths over states are asked for than are wanted. */
const SPARE_COUNT = 1;

function checkLimits({ count = 3, maxStretch = 1.3, maxOverlap = 0.7 }: AlternativesQuery = {}): Limits {
  if (!Number.isFinite(maxStretch) || maxStretch < 1)
    throw invalid("maxStretch", "a finite number of 1 or more", maxStretch);
  if (!Number.isFinite(maxOverlap) || maxOverlap < 0 || maxOverlap > 1)
    throw invalid("maxOverlap", "a number from 0 to 1", maxOverlap);
  return { count: checkWhole(count, 1, MAX_COUNT, "count"), maxStretch, maxOverlap };
}

/** In order of cost. */
function alternativesOf(core: GraphCore, query: PathQuery, cheapest: Route, limits: Limits): Route[] {
  const selection = new Selection(core, query, cheapest, limits);
  const isSettled = selection.isFull || (offerViaNodes(selection) && cheapest.edges.length > SHORT_PATH);
  if (!isSettled && !selection.isFull) offerPlateaus(selection);
  const others = selection.chosen.slice(1).map(({ route }) => route);
  return others.sort((a, b) => a.cost - b.cost);
}

/** Two paths over states may differ where they share a road, or loop round to their target. So each is tested again. */
function alternativesOverStates(roads: GraphCore, asked: PathQuery, cheapest: Route, limits: Limits): Route[] {
  if (limits.count === 1) return [];
  const states = new StateRoutes(roads, asked);
  const { core, query } = states;
  const first = core.searcher.answer(query, "path").route();
  if (first.status !== "found") return [];
  const selection = new Selection(roads, asked, cheapest, limits);
  const candidates = [first, ...alternativesOf(core, query, first, { ...limits, count: limits.count + SPARE_COUNT })];
  for (const { nodes, expanded, methods } of candidates) {
    const route = states.routeOver(nodes, expanded, methods);
    if (!selection.isFull && needlessAfter(roads.store, route, asked.options) === Infinity && selection.admits(route))
      selection.take(route);
  }
  return selection.chosen.slice(1).map(({ route }) => route);
}

export function findAlternatives(core: GraphCore, from: Ends, to: Ends, given?: AlternativesQuery): Path[] {
  const { places } = core;
  const query = {
    from: checkEnds(places, from, "from"),
    to: checkEnds(places, to, "to"),
    options: checkOptions(places, given, [...OPTION_NAMES, "count", "maxStretch", "maxOverlap"]),
  };
  const limits = checkLimits(given);
  checkRoutesServe(query.options, "findAlternatives");
  const cheapest = core.searcher.answer(query, "path").route();
  if (cheapest.status !== "found") return [];
  const others = (core.store.turns.exist ? alternativesOverStates : alternativesOf)(core, query, cheapest, limits);
  return [cheapest, ...others].map((route) => new RoutePath(route, query));
}
