import type { Grid, Path, PathQueue } from "wayfare";
import { below, type Random } from "../maps/random.js";
import { check, type Course, type Side } from "./race.js";

export type Request = ReturnType<PathQueue["request"]>;

/** Two cells of a grid that are at most `reach` apart each way. */
export function nearPair({ width, height }: Grid, reach: number, random: Random): [from: number, to: number] {
  const [left, top] = [below(random, width - reach), below(random, height - reach)];
  const cell = (): number => (top + below(random, reach + 1)) * width + left + below(random, reach + 1);
  return [cell(), cell()];
}

/** Walks paths that answer the course's queries in order, round and round. */
export function checkPaths(course: Course, name: string, paths: (Path | undefined)[]): void {
  const side: Side<Path | undefined> = { name, run: () => undefined, read: (path) => path ?? { nodes: [] } };
  paths.forEach((path, i) => check(course, side, course.queries[i % course.queries.length], path));
}
