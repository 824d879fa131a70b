import { timeJobs, type Job } from "../harness/jobs.js";
import { collectGarbage } from "../harness/memory.js";
import { overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";

/** Linear growth is 10, and the rest is room for caches and the collector. Quadratic growth would be 100. */
const TARGET = 15;

export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** A count, and a tenth of it. */
export const countsOf = ({ quick }: Settings): number[] => (quick ? [4000, 400] : [40_000, 4000]);

/** The time of a job against that of the same job at a tenth of the size. */
export function growthRow<Result>(
  work: string,
  settings: Settings,
  jobOf: (count: number) => Omit<Job<Result>, "name">,
): Row {
  const jobs = countsOf(settings).map((count) => ({
    reset: () => collectGarbage(),
    ...jobOf(count),
    name: formatCount(count),
  }));
  const [large, small] = timeJobs(jobs, 2 * settings.rounds);
  return overhead(`${large.name} ${work}`, large, small, { target: TARGET });
}

export function checkNumber(what: string, found: number, expected: number, tolerance = 0): void {
  if (!(Math.abs(found - expected) <= tolerance)) throw new Error(`${what} is ${found}: expected ${expected}`);
}
