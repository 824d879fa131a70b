import { Grid, type Path, type Point } from "wayfare";
import { gridCourses, type GridCourse } from "../harness/grids.js";
import { race, type Query, type Side } from "../harness/race.js";
import { meanOverhead, overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { variantOf } from "../harness/variants.js";
import { painted } from "../maps/painted.js";
import { wayfareSide } from "../sides/wayfare.js";

const QUERIES_PER_MAP = 30;

/** Whether the points are cells of the path, in its order and with both its ends, and each can see the next. */
function isSmoothed(grid: Grid, { nodes }: Path, points: Point[]): boolean {
  const places = points.map(({ x, y }) => nodes.indexOf(y * grid.width + x));
  return (
    places[0] === 0 &&
    places.at(-1) === nodes.length - 1 &&
    points.every((point, i) => i === 0 || (places[i] > places[i - 1] && grid.lineOfSight(points[i - 1], point)))
  );
}

/** Each round has new paths, so nothing that a path keeps from an earlier call can help. */
function smoothSide(grid: Grid, { name, queries }: GridCourse): Side<Point[]> {
  const search = (): Map<Query, Path> => new Map(queries.map((query) => [query, grid.findPath(query.from, query.to)]));
  let paths = search();
  return {
    name: "smooth",
    reset: () => void (paths = search()),
    run: (query) => grid.smooth(paths.get(query)!),
    read(points, query) {
      const path = paths.get(query)!;
      if (!isSmoothed(grid, path, points)) throw new Error(`smooth is wrong on ${name}, ${query.from} to ${query.to}`);
      return path;
    },
  };
}

/** `smooth` alone, against the search that found its path. */
export default function gridsSmooth(settings: Settings): Row[] {
  const plain = [...gridCourses(settings, QUERIES_PER_MAP)];
  const kinds = { plain, painted: plain.map((course) => variantOf(course, painted(course.tiles))) };
  return Object.entries(kinds).map(([kind, courses]) => {
    const details = courses.map((course) => {
      const grid = new Grid(course.tiles);
      const sides = [smoothSide(grid, course), baseline(settings, () => wayfareSide(grid, "auto"))];
      const [ours, theirs] = race(course, sides, settings.rounds);
      grid.dispose();
      return overhead(course.name, ours, { ...theirs, name: "the search" });
    });
    return meanOverhead(`smooth, ${kind}, ${details.length} grids`, details, { target: 2, aim: 0.5 });
  });
}
