/** What a time rests on. */
export interface Sample {
  /** How many are timed in each round. */
  count: number;
  of: "queries" | "edits" | "frames" | "jobs";
  rounds: number;
}

/** What was measured on one side. */
export interface Measure {
  name: string;
  value: number;
  /** "ms" and "bytes" are scaled for print. */
  unit: string;
  /** Every time has one. */
  sample?: Sample;
  /** How many of the answers were not a cheapest path. */
  inexact?: number;
  /** How many of those were no path at all. They are left out of `excess`. */
  failed?: number;
  /** The mean share by which the paths cost more than the cheapest. */
  excess?: number;
}

/** Stands for a side that did not run. */
export const SKIPPED: Measure = { name: "skipped", value: NaN, unit: "ms" };

/** A row without a target only informs. */
export interface Goal {
  target?: number;
  aim?: number;
}

export interface Row extends Goal {
  work: string;
  ours: Measure;
  theirs: Measure;
  ratio: number;
  /** Which side of its target the ratio must be on. */
  bound: "at least" | "at most";
  /** The rows that this one sums up, or the alternatives that it was chosen from. */
  details?: Row[];
}

/** How many times less `ours` takes than `theirs`. */
export function advantage(work: string, ours: Measure, theirs: Measure, goal: Goal = {}): Row {
  return { work, ours, theirs, ratio: theirs.value / ours.value, bound: "at least", ...goal };
}

/** How many times `theirs` it takes to make `ours`. */
export function overhead(work: string, ours: Measure, theirs: Measure, goal: Goal = {}): Row {
  return { work, ours, theirs, ratio: ours.value / theirs.value, bound: "at most", ...goal };
}

/** The advantage over many maps, as a geometric mean. */
export function meanAdvantage(work: string, details: Row[], goal: Goal = {}): Row {
  const ours = geometricMean(details.map((row) => row.ours));
  const theirs = geometricMean(details.map((row) => row.theirs));
  return { ...advantage(work, ours, theirs, goal), details };
}

/** The overhead over many maps, as a geometric mean. */
export function meanOverhead(work: string, details: Row[], goal: Goal = {}): Row {
  const { ours, theirs } = meanAdvantage(work, details);
  return { ...overhead(work, ours, theirs, goal), details };
}

function geometricMean(measures: Measure[]): Measure {
  const sum = (term: (measure: Measure) => number): number => measures.reduce((total, one) => total + term(one), 0);
  const { unit, sample } = measures[0];
  return {
    name: [...new Set(measures.map(({ name }) => name))].join(" or "),
    value: Math.exp(sum(({ value }) => Math.log(value)) / measures.length),
    unit,
    sample: sample && { ...sample, count: sum((measure) => measure.sample!.count) },
    inexact: sum(({ inexact }) => inexact ?? 0),
    failed: sum(({ failed }) => failed ?? 0),
    // An arithmetic mean, since the excess is 0 on a map where all paths are exact.
    excess: sum(({ excess }) => excess ?? 0) / measures.length,
  };
}

/** The fastest of the timings that had no inexact answer. */
export function fastestExact(timings: Measure[]): Measure {
  const [fastest] = timings.filter(({ inexact }) => !inexact).sort((a, b) => a.value - b.value);
  if (!fastest) throw new Error(`None of ${timings.map(({ name }) => name).join(", ")} was exact`);
  return fastest;
}

export function verdictOf({ ratio, bound, target, aim }: Row): "aim met" | "met" | "missed" | undefined {
  const reaches = (goal: number): boolean => (bound === "at least" ? ratio >= goal : ratio <= goal);
  if (target === undefined) return undefined;
  if (!reaches(target)) return "missed";
  return aim !== undefined && reaches(aim) ? "aim met" : "met";
}
