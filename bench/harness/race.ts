/** A question whose answer is known. */
export interface Query {
  from: number;
  to: number;
  optimal: number;
}

/** The questions that every side answers on one map, and how answers are judged. */
export interface Course {
  name: string;
  queries: Query[];
  /** How far a cost may be from `optimal`. */
  tolerance: number;
  /** Infinity if the map has no such step. */
  stepCost(from: number, to: number, query: Query): number;
}

/** One way to answer queries. Only `run` is timed. */
export interface Side<Answer = unknown> {
  name: string;
  /** A peer runs one round, and its dearer paths are counted. From any other side they end the benchmark. */
  peer?: boolean;
  /** Set-up before each round. */
  reset?(): void;
  /** Set-up before each call. */
  before?(): void;
  run(query: Query): Answer;
  /** The nodes from source to target, and the cost if the answer states one. */
  read(answer: Answer, query: Query): { nodes: ArrayLike<number>; cost?: number };
}

export interface Timing {
  name: string;
  /** The mean time of a query in the best round, in milliseconds. */
  value: number;
  unit: "ms";
  /** How many answers were not a cheapest path. */
  inexact: number;
  queries: number;
}

const WARM_UP_MS = 250;
const warmed = new Set<string>();

/**
 * Times the sides in turn, round after round, checks every answer, and returns a timing for each side.
 * Time passes only inside `run`, from the public call to its result.
 */
export function race(course: Course, sides: Side[], rounds: number): Timing[] {
  for (const side of sides) warmUp(course, side);
  const timings = sides.map(({ name }): Timing => ({
    name,
    value: Infinity,
    unit: "ms",
    inexact: 0,
    queries: course.queries.length,
  }));
  for (let round = 0; round < rounds; round++) {
    sides.forEach((side, i) => {
      if (side.peer && round > 0) return;
      side.reset?.();
      const { ms, answers } = runRound(course.queries, side);
      timings[i].value = Math.min(timings[i].value, ms / answers.length);
      timings[i].inexact = course.queries.filter((query, q) => !check(course, side, query, answers[q])).length;
    });
  }
  return timings;
}

/** As `race`, for sides that each have a course of their own. */
export function raceApart(entries: [Course, Side][], rounds: number): Timing[] {
  const turns = Array.from({ length: rounds }, () => entries.map(([course, side]) => race(course, [side], 1)[0]));
  return entries.map((_, i) => turns.map((timings) => timings[i]).sort((a, b) => a.value - b.value)[0]);
}

/** Whether a peer finds a cheapest path for every query. Stops at the first that it does not. */
export function isExact(course: Course, side: Side): boolean {
  return course.queries.every((query) => check(course, side, query, runRound([query], side).answers[0]));
}

/**
 * V8 swaps in optimized WebAssembly only between calls, so a side is called many times when first seen. On a later
 * map one call is enough, for whatever is built on first use.
 */
function warmUp({ queries }: Course, side: Side): void {
  let remaining = warmed.has(side.name) ? 0 : WARM_UP_MS;
  warmed.add(side.name);
  let call = 0;
  do remaining -= runRound([queries[call++ % queries.length]], side).ms;
  while (remaining > 0);
}

/** The clock is read only around set-up, since reading it is a fair share of a very short query. */
function runRound(queries: Query[], side: Side): { ms: number; answers: unknown[] } {
  const answers: unknown[] = [];
  let start = performance.now();
  for (const query of queries) {
    if (side.before) {
      const paused = performance.now();
      side.before();
      start += performance.now() - paused;
    }
    answers.push(side.run(query));
  }
  return { ms: performance.now() - start, answers };
}

/** Walks the answer on the map. False for a peer's dearer or missing path; throws for any other fault. */
export function check(course: Course, side: Side, query: Query, answer: unknown): boolean {
  const { nodes, cost } = side.read(answer, query);
  const walked = walk(course, query, nodes);
  const isDearer = walked > query.optimal + course.tolerance;
  if (side.peer && (nodes.length === 0 || (isDearer && walked < Infinity))) return false;
  for (const found of [walked, cost ?? walked]) {
    if (Math.abs(found - query.optimal) <= course.tolerance) continue;
    const fault = found === Infinity ? "gave no legal path" : `gave cost ${found}`;
    throw new Error(`${side.name} ${fault} on ${course.name}, ${query.from} to ${query.to}: expected ${query.optimal}`);
  }
  return true;
}

function walk(course: Course, query: Query, nodes: ArrayLike<number>): number {
  if (nodes[0] !== query.from || nodes[nodes.length - 1] !== query.to) return Infinity;
  let cost = 0;
  for (let i = 1; i < nodes.length; i++) cost += course.stepCost(nodes[i - 1], nodes[i], query);
  return cost;
}
