import { SKIPPED, type Measure } from "./rows.js";
import { inTurn, pauseTurn } from "./turns.js";

/** A query whose answer is known. */
export interface Query {
  from: number;
  to: number;
  optimal: number;
}

/** The queries that every side answers on one map, and how answers are judged. */
export interface Course {
  name: string;
  queries: Query[];
  /** How far a cost may be from `optimal`. */
  tolerance: number;
  /** Infinity if the map has no such step. */
  stepCost(from: number, to: number, query: Query): number;
  /** If given, a path may end on any of these, since several can be as near as a query's `to`. */
  targets?: ReadonlySet<number>;
}

/** One way to answer queries. Only `run` is timed. */
export interface Side<Answer = unknown> {
  name: string;
  /** A peer's paths that are not the cheapest are counted. From any other side they end the benchmark. */
  peer?: boolean;
  /** Its more expensive paths are counted as a peer's are, but a missing one ends the benchmark. */
  approximate?: boolean;
  /** Set-up before each round. */
  reset?(): void;
  /** Set-up before each call. */
  before?(): void;
  run(query: Query): Answer;
  /**
   * The nodes from source to target, and the cost if the answer states one. A path on a mesh has no nodes but its ends,
   * so it comes with the length that was `walked` along its points.
   */
  read(answer: Answer, query: Query): { nodes: ArrayLike<number>; cost?: number; walked?: number };
}

/** A side and the course that it runs. */
export type Entry = [course: Course, side: Side];

/** A round offers its turn to another process after about this long. */
const TURN_MS = 50;
/** The clock is read once for this many queries, since reading it is a fair share of a very short query. */
const QUERIES_PER_READING = 16;

let warmUpMs = 250;
const warmed = new Set<string>();

/** For runs whose times do not matter. */
export function skipWarmUps(): void {
  warmUpMs = 0;
}

/**
 * Times the sides in turn, round after round, and checks every answer. Returns for each side the mean time of a query
 * in its best round, from the public call to its result. A missing side is skipped.
 */
export function race(course: Course, sides: (Side | undefined)[], rounds: number): Measure[] {
  return raceApart(
    sides.map((side) => side && [course, side]),
    rounds,
  );
}

/** As `race`, for sides that each have a course of their own. */
export function raceApart(entries: (Entry | undefined)[], rounds: number): Measure[] {
  for (const entry of entries) if (entry) warmUp(...entry);
  const results = Array.from({ length: rounds }, () =>
    inTurn(() => entries.map((entry) => entry && runRound(...entry))),
  );
  return entries.map((entry, i): Measure => {
    if (!entry) return SKIPPED;
    const [{ queries }, { name }] = entry;
    const [{ ms, ...faults }] = results.map((round) => round[i]!).sort((a, b) => a.ms - b.ms);
    const count = queries.length;
    return { name, value: ms / count, unit: "ms", sample: { count, of: "queries", rounds }, ...faults };
  });
}

/**
 * V8 swaps in optimized WebAssembly only between calls, so a side is called many times when first seen. On a later
 * map one call is enough, for whatever is built on first use.
 */
function warmUp({ queries }: Course, side: Side): void {
  let remaining = warmed.has(side.name) ? 0 : warmUpMs;
  warmed.add(side.name);
  let call = 0;
  do remaining -= timeQueries([queries[call++ % queries.length]], side, []);
  while (remaining > 0);
}

function runRound(course: Course, side: Side): { ms: number; inexact: number; failed: number; excess: number } {
  const { queries } = course;
  const answers: unknown[] = [];
  side.reset?.();
  let [ms, pausedAt] = [0, 0];
  for (let first = 0; first < queries.length; first += QUERIES_PER_READING) {
    ms += timeQueries(queries.slice(first, first + QUERIES_PER_READING), side, answers);
    if (ms - pausedAt < TURN_MS) continue;
    pausedAt = ms;
    pauseTurn();
  }
  const excesses = queries.map((query, i) => excessOf(course, side, query, answers[i]));
  const found = excesses.filter(Number.isFinite);
  pauseTurn();
  return {
    ms,
    inexact: excesses.filter((excess) => excess > 0).length,
    failed: excesses.length - found.length,
    excess: found.reduce((sum, excess) => sum + excess / found.length, 0),
  };
}

/** Adds the answers to `answers`, and returns the milliseconds that they took. */
function timeQueries(queries: Query[], side: Side, answers: unknown[]): number {
  let start = performance.now();
  for (const query of queries) {
    if (side.before) {
      const paused = performance.now();
      side.before();
      start += performance.now() - paused;
    }
    answers.push(side.run(query));
  }
  return performance.now() - start;
}

/** Walks the answer on the map. False for a peer's missing or more expensive path; throws for any other fault. */
export function check(course: Course, side: Side, query: Query, answer: unknown): boolean {
  return excessOf(course, side, query, answer) === 0;
}

/** The share by which the answer costs more than the cheapest path: Infinity for a peer's missing path. */
function excessOf(course: Course, side: Side, query: Query, answer: unknown): number {
  const { nodes, cost, walked = walk(course, query, nodes) } = side.read(answer, query);
  if (side.peer && nodes.length === 0) return Infinity;
  const costsMore = walked > query.optimal + course.tolerance && walked < Infinity;
  const isExcused = costsMore && (side.peer || side.approximate);
  const expected = isExcused ? walked : query.optimal;
  for (const found of [walked, cost ?? walked]) {
    if (Math.abs(found - expected) <= course.tolerance) continue;
    const fault = found === Infinity ? "gave no legal path" : `gave cost ${found}`;
    throw new Error(`${side.name} ${fault} on ${course.name}, ${query.from} to ${query.to}: expected ${expected}`);
  }
  return isExcused ? walked / query.optimal - 1 : 0;
}

function walk(course: Course, query: Query, nodes: ArrayLike<number>): number {
  const last = nodes[nodes.length - 1];
  if (nodes[0] !== query.from || (last !== query.to && !course.targets?.has(last))) return Infinity;
  let cost = 0;
  for (let i = 1; i < nodes.length; i++) cost += course.stepCost(nodes[i - 1], nodes[i], query);
  return cost;
}
