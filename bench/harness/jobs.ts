import { SKIPPED, type Measure, type Sample } from "./rows.js";
import { inTurn, pauseTurn } from "./turns.js";

/** Work that is timed as a whole: a large job such as a load, or a batch of queries. Only `run` is timed. */
export interface Job<Result = unknown> {
  name: string;
  /** What one run holds. By default, one large job. */
  sample?: Omit<Sample, "rounds">;
  /** Set-up before each round. */
  reset?(): void;
  run(): Result;
  /** Checks the result, and frees what it holds. */
  finish?(result: Result): void;
}

/** Times the jobs in turn, round after round, and returns each one's best time. A missing job is skipped. */
export function timeJobs<Result>(jobs: (Job<Result> | undefined)[], rounds: number): Measure[] {
  const times = Array.from({ length: rounds }, () => inTurn(() => jobs.map((job) => (job ? timeOnce(job) : NaN))));
  return jobs.map((job, i): Measure => {
    if (!job) return SKIPPED;
    const value = Math.min(...times.map((round) => round[i]));
    return { name: job.name, value, unit: "ms", sample: { count: 1, of: "jobs", ...job.sample, rounds } };
  });
}

function timeOnce<Result>(job: Job<Result>): number {
  job.reset?.();
  pauseTurn();
  const start = performance.now();
  const result = job.run();
  const ms = performance.now() - start;
  pauseTurn();
  job.finish?.(result);
  return ms;
}
