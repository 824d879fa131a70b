// Which method answers a question on a grid, and how the kernel is set up for it.
import { unsupported } from "../base/errors.js";
import { Guide, Layout, MAX_SWEEP, type SearchStruct, Space } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import { whyNoSkipping } from "../search/choice.js";
import type { Attempt, Method } from "../search/core.js";
import type { Options, Question } from "../search/question.js";
import type { GridCore } from "./core.js";
import { ownRuleOf, writeRules } from "./rules.js";

/** The first thing about the map or the traveller that the plain search loop does not know. */
function ruleOf({ links, barredCount }: GridCore, options: Options): string | undefined {
  return links.openCount > 0 ? "links" : barredCount > 0 ? "barred steps" : ownRuleOf(options);
}

function whyNoJumps(core: GridCore, { to, options }: Question): string | undefined {
  const { layout, leastCost, greatestCost } = core.grid;
  if (layout >= Layout.HexRows) return "it needs square cells, not hexes";
  if (leastCost < Infinity && leastCost !== greatestCost) return "it needs open cells that all cost the same";
  if (leastCost === 0) return "it needs cells that cost more than 0";
  if (to.length > 1) return "it needs a single target";
  const rule = ruleOf(core, options);
  return rule ? `it cannot take ${rule} into account` : whyNoSkipping(options);
}

export function choose(core: GridCore, question: Question, watched: boolean): Method {
  const { algorithm, turnCost, closest } = question.options;
  if (watched && turnCost > 0) throw unsupported("A Search shows one record a cell, and turnCost needs one a heading");
  if (algorithm === "dijkstra" || algorithm === "astar") return algorithm;
  if (algorithm === "auto") return watched || whyNoJumps(core, question) ? "astar" : "jps";
  if (algorithm !== "jps") throw unsupported(`"${algorithm}" is for graphs, and this map is a grid`);
  const obstacle = watched && closest ? "closest would take a second search" : whyNoJumps(core, question);
  if (obstacle) throw unsupported(`"jps" cannot serve: ${obstacle}`);
  return algorithm;
}

/** Returns the `PathMethod` bit of the guide that it has set up; 0 if there is none. */
function writeGuide(core: GridCore, search: SearchStruct, { method, options, mayBeGuided }: Attempt): number {
  const guide = mayBeGuided && method !== "dijkstra" ? core.prepared.guideFor(options.profile) : undefined;
  search.guide = guide ? Guide.Landmarks : Guide.None;
  if (!guide) return 0;
  search.landmarks = guide.landmarks;
  search.guideScale = guide.scale;
  return PathMethod.Landmarks;
}

export function configure(core: GridCore, search: SearchStruct, attempt: Attempt): number {
  const { method, options } = attempt;
  const ruled = ruleOf(core, options) !== undefined;
  if (ruled) writeRules(search.rules, options);
  search.stateShift = options.turnCost > 0 ? 3 : 0;
  const leastRate = core.grid.leastCost * core.leastFactor(options.profile);
  search.scale = method !== "dijkstra" && leastRate < Infinity ? leastRate : 0;
  const guided = writeGuide(core, search, attempt);
  if (method === "jps") {
    search.space = Space.Jumps;
    search.fanOut = 8 * Math.min(MAX_SWEEP, Math.max(core.shape.width, core.shape.height)) + 12;
    return guided | PathMethod.JumpPoint;
  }
  search.space = ruled ? Space.RuledGrid : Space.PlainGrid;
  search.fanOut = 8 + core.links.openCount;
  return method === "dijkstra" ? PathMethod.Dijkstra : guided | PathMethod.AStar;
}
