// Avoids a few edges on a hierarchy: closes those that the cheapest path takes, customizes partially, and asks again.
import { type GraphSearchStruct, Outcome, runGraphSearch } from "../../kernel/generated/bindings.js";
import { fitPath } from "../../kernel/search-memory.js";
import type { Options } from "../../search/query.js";
import type { HierarchyMetric } from "./metric.js";

const MAX_EDGES = 16;
/** Road networks have a few dozen. Where there are many more, as in a lattice, A* finds a detour sooner. */
const MAX_TRIANGLES_PER_NODE = 256;
/** A query cannot pause, so it may look at only so many arcs, which takes about a millisecond. */
const MAX_LOOKED = 2 ** 19;
/** So many of them take as long as one expansion. */
const LOOKED_PER_EXPANSION = 128;

/** Whether a query that avoids something should try this. The metric must be up to date. */
export function suitsDetour(
  { struct }: HierarchyMetric,
  { avoid, avoidEdges, maxCost, maxExpanded }: Options,
): boolean {
  const { triangleCount, nodeCount } = struct.hierarchy;
  const isUnlimited = maxCost === Infinity && maxExpanded === Infinity;
  const isFew = avoid.length === 0 && avoidEdges.length <= MAX_EDGES;
  return isUnlimited && isFew && triangleCount <= MAX_TRIANGLES_PER_NODE * nodeCount;
}

/** Asks the hierarchy, and returns the avoided edges that its path takes. */
function findTaken(search: GraphSearchStruct, avoided: readonly number[], costToBeat: number): number[] {
  const { path } = search;
  search.outcome = Outcome.New;
  search.bestCost = costToBeat;
  while (runGraphSearch(search, 0) === Outcome.PathBufferFull) fitPath(path, path.capacity + 1);
  const edges = path.edges.view.subarray(0, search.bestState < 0 ? 0 : path.length - 1);
  return avoided.filter((edge) => edges.includes(edge));
}

/** Runs a search that is set up for the hierarchy to its end. Returns false if it gives up. */
export function findDetour(search: GraphSearchStruct, metric: HierarchyMetric, avoided: readonly number[]): boolean {
  const { bestCost } = search;
  let [looked, expanded] = [0, 0];
  search.query.wantsPath = true;
  try {
    while (looked <= MAX_LOOKED) {
      const taken = findTaken(search, avoided, bestCost);
      expanded += search.expanded;
      if (taken.length === 0) break;
      metric.close(taken);
      looked += metric.customizeWithin(MAX_LOOKED - looked);
    }
  } finally {
    metric.reopen();
  }
  search.expanded = expanded + Math.floor(Math.min(looked, MAX_LOOKED) / LOOKED_PER_EXPANSION);
  return looked <= MAX_LOOKED;
}
