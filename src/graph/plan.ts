// Which method answers a query on a graph.
import { unsupported } from "../base/errors.js";
import { heuristicWeightOf, whyNoSkipping } from "../search/choice.js";
import { type End, endCountOf, type Options, type PathQuery } from "../search/query.js";
import type { Plan } from "../search/space.js";
import type { Growth } from "./hierarchy/growth.js";
import type { PreparedCosts } from "./mix.js";
import type { GraphPreparation } from "./preparation.js";
import type { GraphStore } from "./store.js";
import type { TurnPreparation } from "./turns/preparation.js";
import type { StateGraph } from "./turns/state-graph.js";

export interface GraphPlan extends Plan<PreparedCosts> {
  /** The query's options, if only what they avoid keeps the hierarchy from answering it. It may close that instead. */
  avoiding?: Options;
  /** Under turn rules, the hierarchy that answers is this one's. */
  states?: StateGraph;
}

/** With more ends than this, one search from all of them at once beats a hierarchy's label for each. */
const MAX_ENDS = 256;
/** Under turn rules a point on a junction's edges may be so many states. */
const STATES_PER_END = 8;

function whyNoHierarchy(
  prepared: PreparedCosts | undefined,
  { profile, avoid, avoidEdges }: Options,
): string | undefined {
  if (!prepared?.isExact) return `the graph is not prepared${profile ? " for this profile" : ""}`;
  if (prepared.landmarks) return "this graph has no small separators, so prepare settled for landmarks";
  return avoid.length > 0 || avoidEdges.length > 0 ? "it cannot avoid nodes or edges" : undefined;
}

const hasArrived = ({ at }: End): boolean => typeof at !== "number" && at.onEdge?.hasArrived === true;

const growthOf = ({ metrics }: PreparedCosts): Growth => metrics[0].source.hierarchy.growth;

const byHierarchy = (prepared: PreparedCosts): GraphPlan => ({
  method: "hierarchy",
  prepared,
  rounding: growthOf(prepared).rounding,
});

function planFastest(
  prepared: PreparedCosts | undefined,
  hasCoordinates: boolean,
  { from, to, options }: PathQuery,
): GraphPlan {
  const endCount = from.length + to.length;
  if (prepared && !prepared.landmarks && endCount <= MAX_ENDS) {
    // A hierarchy searches up to its root even for a short path, which a small budget may not allow.
    const isAffordable = options.maxExpanded >= 2 * endCount * growthOf(prepared).mostHeight;
    if (isAffordable && !whyNoHierarchy(prepared, options)) return byHierarchy(prepared);
    if (!options.closest) return { method: "astar", prepared, avoiding: prepared.isExact ? options : undefined };
  }
  if (heuristicWeightOf(options) === 1 || !hasCoordinates) return { method: "bidirectional", prepared };
  return { method: "astar", prepared: options.closest ? undefined : prepared };
}

/** Whether its heuristic is the straight line, and not prepared data. */
export function usesStraightLine({ method, prepared }: GraphPlan): boolean {
  return method !== "dijkstra" && !prepared?.landmarks && (!prepared || method === "bidirectional");
}

function planWithoutTurns(
  preparation: GraphPreparation,
  hasCoordinates: boolean,
  query: PathQuery,
  watched: boolean,
): GraphPlan {
  const { options } = query;
  const { algorithm } = options;
  if (algorithm === "dijkstra" || algorithm === "astar") return { method: algorithm };
  if (algorithm === "jps") throw unsupported('"jps" is for grids, and this map is a graph');
  let obstacle = watched
    ? "createSearch shows one record for each node, and this search keeps two"
    : whyNoSkipping(options);
  if (algorithm === "auto" && obstacle) return { method: "astar" };
  const prepared = algorithm === "bidirectional" ? undefined : preparation.costsFor(options.profile);
  if (algorithm === "auto") return planFastest(prepared, hasCoordinates, query);
  if (algorithm === "hierarchy") obstacle ??= whyNoHierarchy(prepared, options);
  if (obstacle) throw unsupported(`"${algorithm}" cannot serve: ${obstacle}`);
  return prepared ? byHierarchy(prepared) : { method: algorithm };
}

/** The roads' own hierarchy knows no turns. But they only add to its costs, so it can be the heuristic of A*. */
export function planOnGraph(
  preparation: TurnPreparation,
  store: GraphStore,
  query: PathQuery,
  watched: boolean,
): GraphPlan {
  const plan = planWithoutTurns(preparation, store.graph.positions.exists, query, watched);
  if (!store.turns.exist) return plan;
  if (watched) throw unsupported("createSearch shows one record for each node, and turn rules need one for each edge");
  if (plan.method !== "hierarchy") return { method: plan.method, prepared: plan.prepared };
  // The graph of states lacks removed edges, by which a source may have arrived.
  const states = query.from.some(hasArrived) ? undefined : preparation.statesFor(query.options.profile);
  const growth = states?.metric!.hierarchy.growth;
  if (growth && query.options.maxExpanded >= STATES_PER_END * endCountOf(query) * growth.mostHeight)
    return { method: "hierarchy", prepared: plan.prepared, states, rounding: growth.rounding };
  // The hierarchy's bounds would keep the search from the nodes that are closest to a target that it cannot reach.
  return query.options.closest ? { method: "astar" } : { method: "astar", prepared: plan.prepared, slowdown: 0.1 };
}
