// The cheapest path, and a few good ones that differ from it.
import { checkWhole } from "../../base/checks.js";
import { invalid } from "../../base/errors.js";
import { RoutePath } from "../../search/path.js";
import { checkEnds, checkOptions, OPTION_NAMES } from "../../search/query.js";
import type { Ends, Path } from "../../search/types.js";
import type { GraphCore } from "../core.js";
import { offerPlateaus } from "./plateaus.js";
import { checkRoutesServe } from "./query.js";
import { type Limits, Selection } from "./selection.js";
import type { AlternativesQuery } from "./types.js";
import { offerViaNodes } from "./via-nodes.js";

const MAX_COUNT = 100;
/** Separators can miss the alternatives to a path of up to so many edges. Its trees are small, and have a try too. */
const SHORT_PATH = 32;

function checkLimits({ count = 3, maxStretch = 1.3, maxOverlap = 0.7 }: AlternativesQuery = {}): Limits {
  if (!Number.isFinite(maxStretch) || maxStretch < 1)
    throw invalid("maxStretch", "a finite number of 1 or more", maxStretch);
  if (!Number.isFinite(maxOverlap) || maxOverlap < 0 || maxOverlap > 1)
    throw invalid("maxOverlap", "a number from 0 to 1", maxOverlap);
  return { count: checkWhole(count, 1, MAX_COUNT, "count"), maxStretch, maxOverlap };
}

export function findAlternatives(core: GraphCore, from: Ends, to: Ends, given?: AlternativesQuery): Path[] {
  const { places } = core;
  const query = {
    from: checkEnds(places, from, "from"),
    to: checkEnds(places, to, "to"),
    options: checkOptions(places, given, [...OPTION_NAMES, "count", "maxStretch", "maxOverlap"]),
  };
  const limits = checkLimits(given);
  checkRoutesServe(core.store, query.options, "findAlternatives");
  const cheapest = core.searcher.answer(query, "path").route();
  if (cheapest.status !== "found") return [];
  const selection = new Selection(core, query, cheapest, limits);
  const isSettled = selection.isFull || (offerViaNodes(selection) && cheapest.edges.length > SHORT_PATH);
  if (!isSettled && !selection.isFull) offerPlateaus(selection);
  const others = selection.chosen.slice(1).map(({ route }) => route);
  return [cheapest, ...others.sort((a, b) => a.cost - b.cost)].map((route) => new RoutePath(route, query));
}
