// Bounds a profile's costs from below by those of prepared profiles, each times a factor.
import { type GraphFilterStruct, shareOfCost } from "../kernel/generated/bindings.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import { DEFAULT_OPTIONS } from "../search/query.js";
import type { Profile } from "../search/types.js";
import { HierarchyMetric } from "./hierarchy/metric.js";
import type { GraphLandmarks } from "./landmarks.js";
import type { GraphStore } from "./store.js";

/** Lower bounds below this share of the true costs make a worse heuristic than the straight line. */
const LEAST_SHARE = 0.6;
const NEARLY_ALL = 0.99;
/** Factors are lowered by this share, for the rounding of costs. A weight with less than this left counts as 0. */
const ROUNDING = 2 ** -20;

/** One prepared profile. */
export interface Entry {
  profile: Profile | undefined;
  filter: GraphFilterStruct;
  source: HierarchyMetric | GraphLandmarks;
  /** Of an edge, when the profile was prepared. */
  meanCost: number;
}

interface Scaled<Source> {
  source: Source;
  scale: number;
}

/** What a query can use: metrics whose sum is a lower bound on its costs, or else landmarks. */
export interface PreparedCosts {
  metrics: readonly Scaled<HierarchyMetric>[];
  landmarks?: Scaled<GraphLandmarks>;
  /** Whether it is the query's own profile that is prepared. */
  isExact: boolean;
}

type Weights = Map<string, number>;

export function costsOf({ source }: Entry, scale: number, isExact: boolean): PreparedCosts {
  return source instanceof HierarchyMetric
    ? { metrics: [{ source, scale }], isExact }
    : { metrics: [], landmarks: { source, scale }, isExact };
}

/** Whether `asked` allows no mode and no speed that `known` does not. */
function isAsRestricted(asked: Profile | undefined, known: Profile | undefined): boolean {
  const modesAllowed = known?.modes === undefined || (asked?.modes !== undefined && (asked.modes & ~known.modes) === 0);
  return modesAllowed && (asked?.maxSpeed ?? Infinity) <= (known?.maxSpeed ?? Infinity);
}

/** The weights above 0. Where no edge has a cost of its own, cost and duration differ only by rounding. */
function weightsOf(profile: Profile | undefined, { columns }: GraphStore): Weights {
  const weights: Weights = new Map();
  for (const [given, weight] of Object.entries(profile?.weights ?? DEFAULT_WEIGHTS)) {
    const name = given === "duration" && columns.ownCostCount === 0 ? "cost" : given;
    if (weight > 0) weights.set(name, weight + (weights.get(name) ?? 0));
  }
  return weights;
}

/** The greatest factor that keeps each weight of `known` within that of `asked`; 0 if there is none. */
function scaleBetween(known: Weights, asked: Weights): number {
  let scale = Infinity;
  for (const [name, weight] of known) scale = Math.min(scale, (asked.get(name) ?? 0) / weight);
  return scale < Infinity ? scale : 0;
}

/** A prepared profile, and the share of the asked profile's costs that its own come to. */
interface Candidate {
  entry: Entry;
  weights: Weights;
  share: number;
}

/**
 * Takes the candidate that accounts for the most of the costs, then does the same with the weights that are left. With
 * `blendsFirst`, only those with the most columns compete. Landmarks do not mix.
 */
function mixGreedily(
  asked: Weights,
  candidates: readonly Candidate[],
  blendsFirst: boolean,
): { costs: PreparedCosts; share: number } {
  const left = new Map(asked);
  const metrics: Scaled<HierarchyMetric>[] = [];
  for (let share = 0; ;) {
    let [best, bestScale] = [candidates.at(0), 0];
    for (const candidate of candidates) {
      const scale = scaleBetween(candidate.weights, left);
      const moreColumns = blendsFirst ? candidate.weights.size - best!.weights.size : 0;
      if (scale > 0 && (bestScale === 0 || (moreColumns || scale * candidate.share - bestScale * best!.share) > 0))
        [best, bestScale] = [candidate, scale];
    }
    if (!best || bestScale === 0) return { costs: { metrics, isExact: false }, share };
    const costs = costsOf(best.entry, bestScale * (1 - ROUNDING), false);
    share += bestScale * best.share;
    if (costs.landmarks) return { costs, share };
    metrics.push(...costs.metrics);
    for (const [name, weight] of best.weights) {
      const rest = left.get(name)! - bestScale * weight;
      left.set(name, rest > ROUNDING * left.get(name)! ? rest : 0);
    }
    candidates = candidates.filter((candidate) => candidate !== best);
  }
}

/** `undefined` if the bound is not worth using. */
export function mixFor(
  profile: Profile | undefined,
  entries: readonly Entry[],
  store: GraphStore,
): PreparedCosts | undefined {
  const filter = store.filter.set({ ...DEFAULT_OPTIONS, profile });
  const asked = weightsOf(profile, store);
  const candidates = entries
    .filter((entry) => isAsRestricted(profile, entry.profile))
    .map((entry) => ({ entry, weights: weightsOf(entry.profile, store), share: shareOfCost(entry.filter, filter) }));
  // A blend is a tighter bound than its columns one by one, unless it leaves weights that nothing else can take.
  let mix = mixGreedily(asked, candidates, true);
  if (mix.share < NEARLY_ALL) {
    const other = mixGreedily(asked, candidates, false);
    if (other.share > mix.share) mix = other;
  }
  return mix.share > LEAST_SHARE ? mix.costs : undefined;
}
