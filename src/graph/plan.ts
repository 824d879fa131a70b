// Which method answers a question on a graph, and how the kernel is set up for it.
import { unsupported } from "../base/errors.js";
import { Guide, type SearchStruct, Space, spanBetween } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import { weightOf, whyNoSkipping } from "../search/choice.js";
import type { Attempt, Method } from "../search/core.js";
import type { Options, Question } from "../search/question.js";
import type { GraphCore } from "./core.js";
import { writeProfile } from "./rules.js";

/** A bidirectional search may overestimate by this share of the straight line between its ends, and then mend it. */
const SLACK_SHARE = 1 / 200;
/** With more ends than this, one search from all of them at once beats a hierarchy's label for each. */
const MOST_ENDS = 256;
/** Makes up for potentials that were rounded up. */
const POTENTIAL_SAFETY = 1 - 2 ** -18;

function whyNoHierarchy({ prepared }: GraphCore, { profile, avoid, avoidEdges }: Options): string | undefined {
  const entry = prepared.entryOf(profile);
  if (!entry) return `the graph is not prepared${profile ? " for this profile" : ""}`;
  if (!entry.costs) return "this graph has no small separators, so prepare settled for landmarks";
  return avoid.length > 0 || avoidEdges.length > 0 ? "it cannot avoid nodes or edges" : undefined;
}

function chooseFastest(core: GraphCore, { from, to, options }: Question): Method {
  const guide = core.prepared.guideFor(options.profile)?.entry;
  const endCount = from.length + to.length;
  if (guide?.costs && endCount <= MOST_ENDS) {
    // A hierarchy climbs to the top even for a short way, which a small budget may not allow.
    const affordable =
      options.maxExpanded === Infinity || options.maxExpanded >= 2 * endCount * guide.costs.struct.hierarchy.height;
    if (affordable && !whyNoHierarchy(core, options)) return "hierarchy";
    if (!options.closest) return "astar";
  }
  return weightOf(options) > 1 && core.graph.positions.exists ? "astar" : "bidirectional";
}

export function choose(core: GraphCore, question: Question, watched: boolean): Method {
  const { algorithm } = question.options;
  if (algorithm === "dijkstra" || algorithm === "astar") return algorithm;
  if (algorithm === "jps") throw unsupported('"jps" is for grids, and this map is a graph');
  let obstacle = watched ? "a Search shows one record a node, and this keeps two" : whyNoSkipping(question.options);
  if (algorithm === "auto") return obstacle ? "astar" : chooseFastest(core, question);
  if (algorithm === "hierarchy") obstacle ??= whyNoHierarchy(core, question.options);
  if (obstacle) throw unsupported(`"${algorithm}" cannot serve: ${obstacle}`);
  return algorithm;
}

function writeRules(core: GraphCore, search: SearchStruct, { profile, avoid, avoidEdges }: Options): void {
  const ruled = profile !== undefined || avoid.length > 0 || avoidEdges.length > 0;
  search.space = ruled ? Space.RuledGraph : Space.PlainGraph;
  if (!ruled) return;
  const { rules } = search;
  writeProfile(rules.profile, profile, core.columns);
  rules.avoided.assign(avoid);
  rules.avoidedCount = avoid.length;
  rules.avoidedEdges.assign(avoidEdges);
  rules.avoidedEdgeCount = avoidEdges.length;
}

/** Returns the `PathMethod` bit of the guide that it has set up; 0 if there is none. */
function writeGuide(core: GraphCore, search: SearchStruct, { method, options }: Attempt): number {
  const { entry, scale = 0 } = core.prepared.guideFor(options.profile) ?? {};
  if (entry?.landmarks) {
    search.landmarks = entry.landmarks;
    search.guideScale = scale;
    search.guide = Guide.Landmarks;
    return PathMethod.Landmarks;
  }
  if (method === "bidirectional" || !entry?.costs?.refresh()) return 0;
  search.customization = entry.costs.struct;
  if (method === "astar") {
    search.potentials.values.reserve(core.nodeCount, -Infinity);
    search.potentials.touched.reserve(core.nodeCount);
    search.guideScale = scale * POTENTIAL_SAFETY;
  }
  search.guide = method === "astar" ? Guide.Potentials : Guide.Hierarchy;
  return PathMethod.Hierarchy;
}

export function configure(core: GraphCore, search: SearchStruct, attempt: Attempt): number {
  const { method, options, sources, targets } = attempt;
  const { graph } = core;
  writeRules(core, search, options);
  search.fanOut = graph.maxDegree;
  search.scale = search.slack = 0;
  search.guide = Guide.None;
  search.meets = false;
  if (method === "dijkstra") return PathMethod.Dijkstra;
  const guided = method === "hierarchy" || attempt.mayBeGuided ? writeGuide(core, search, attempt) : 0;
  if (search.guide === Guide.Hierarchy) return guided;

  // This is also where a hierarchy with costs too large for it falls back to.
  const meets = (search.meets = method !== "astar");
  if (!guided) {
    const hasPair = meets && graph.positions.exists && sources.length > 0 && targets.length > 0;
    const allowance = hasPair ? SLACK_SHARE * spanBetween(graph, sources[0].node, targets[0].node) : 0;
    const { scale, slack } = core.estimate.scaleOf(options.profile, allowance);
    search.scale = scale;
    search.slack = slack;
  }
  if (!meets) return guided | PathMethod.AStar;
  return guided | PathMethod.Bidirectional | (guided || search.scale > 0 ? PathMethod.AStar : PathMethod.Dijkstra);
}
