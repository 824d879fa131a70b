// Where columns disagree, as time and toll do, their cheapest paths are far apart, and a sum of those is a poor bound.
// A metric for an even blend of the columns closes most of the gap, so a graph adds such metrics by itself.
import { costOfEdge, type GraphFilterStruct } from "../kernel/generated/bindings.js";
import { checkProfile, DEFAULT_WEIGHTS, keyOfProfile } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Entry } from "./mix.js";

const SAMPLE_SIZE = 1024;
/** A column that would get a weight above this, or below its inverse, is not blended. */
const MAX_WEIGHT = 1e12;

type Weight = [column: string, weight: number];

/** What the open edges of a sample cost on average. */
export function meanCostOf(filter: GraphFilterStruct): number {
  const { edgeCount } = filter.graph;
  let [sum, count] = [0, 0];
  for (let edge = 0, stride = Math.floor(edgeCount / SAMPLE_SIZE) | 1; edge < edgeCount; edge += stride) {
    const cost = costOfEdge(filter, edge);
    if (cost < Infinity) [sum, count] = [sum + cost, count + 1];
  }
  return sum / Math.max(count, 1);
}

export const weightedColumnsOf = (profile: Profile | undefined): Weight[] =>
  Object.entries(profile?.weights ?? DEFAULT_WEIGHTS).filter(([, weight]) => weight > 0);

/** All of the columns and, if there are three or four, all but each one. */
function subsetsOf(weights: Weight[]): Weight[][] {
  if (weights.length < 2) return [];
  if (weights.length === 2 || weights.length > 4) return [weights];
  return [weights, ...weights.map((omitted) => weights.filter((weight) => weight !== omitted))];
}

/** Blends of the prepared profiles that have one column each, and the same limits. In each, all count alike. */
export function blendsOf(entries: Iterable<Entry>): Profile[] {
  const groups = new Map<string, { first: Entry; weights: Map<string, number> }>();
  for (const entry of entries) {
    const columns = weightedColumnsOf(entry.profile);
    if (columns.length !== 1 || !(entry.meanCost > 0)) continue;
    const key = keyOfProfile({ ...entry.profile, weights: {} });
    const group = groups.get(key) ?? { first: entry, weights: new Map<string, number>() };
    const weight = (columns[0][1] * group.first.meanCost) / entry.meanCost;
    if (weight < MAX_WEIGHT && weight > 1 / MAX_WEIGHT) group.weights.set(columns[0][0], weight);
    groups.set(key, group);
  }
  return [...groups.values()].flatMap(({ first, weights }) =>
    subsetsOf([...weights]).map((subset) => checkProfile({ ...first.profile, weights: Object.fromEntries(subset) })!),
  );
}
