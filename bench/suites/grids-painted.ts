import { Grid } from "wayfare";
import { gridCourses, type GridCourse } from "../harness/grids.js";
import { preparedSide } from "../harness/prepared.js";
import { race, type Side } from "../harness/race.js";
import { advantage, meanAdvantage, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { variantOf, withRandomWalls } from "../harness/variants.js";
import { noisy, painted } from "../maps/painted.js";
import { pointOf } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

const QUERIES_PER_MAP = 20;
/** Each is one random open cell. */
const WALLS = 20;

/** A* has a grid of its own, which is never prepared. */
function againstAstar(settings: Settings, course: GridCourse, side: Side): Row {
  const grid = new Grid(course.tiles);
  const [ours, theirs] = race(course, [side, baseline(settings, () => wayfareSide(grid, "astar"))], settings.rounds);
  grid.dispose();
  return advantage(course.name, ours, theirs);
}

function unprepared(settings: Settings, course: GridCourse): Row {
  const grid = new Grid(course.tiles);
  const row = againstAstar(settings, course, wayfareSide(grid, "auto"));
  grid.dispose();
  return row;
}

function preparedThenWalled(settings: Settings, course: GridCourse): Row {
  const walled = withRandomWalls(course, WALLS);
  const grid = new Grid(course.tiles);
  grid.prepare();
  for (const { x, y } of walled.walls.map((cell) => pointOf(course.tiles, cell))) grid.setCost(x, y, Infinity);
  const row = againstAstar(settings, walled, preparedSide(grid));
  grid.dispose();
  return row;
}

/** Jumps must gain on painted maps. On noise they cannot, and `auto` should match A*. */
export default function gridsPainted(settings: Settings): Row[] {
  const plain = [...gridCourses(settings, QUERIES_PER_MAP)];
  const courses = plain.map((course) => variantOf(course, painted(course.tiles)));
  const alone = courses.map((course) => unprepared(settings, course));
  const walled = courses.map((course) => preparedThenWalled(settings, course));
  const noise = plain.map((course) => unprepared(settings, variantOf(course, noisy(course.tiles))));
  const maps = `${plain.length} grids`;
  return [
    meanAdvantage(`auto, painted, ${maps}`, alone, { target: 2.5, aim: 5 }),
    meanAdvantage(`auto, painted, prepared, then ${WALLS} walls, ${maps}`, walled, { target: 6, aim: 20 }),
    meanAdvantage(`auto, every cell a random cost, ${maps}`, noise),
  ];
}
