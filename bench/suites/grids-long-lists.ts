// Short searches with long lists of cells. The baseline does without the list, which shows what reading it costs.
import { Grid, type Path } from "wayfare";
import { gridCourse, gridCourses, type GridCourse } from "../harness/grids.js";
import { raceApart, type Entry, type Query, type Side } from "../harness/race.js";
import { meanOverhead, overhead, type Measure, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { randomCells } from "../harness/variants.js";
import { below, seededRandom } from "../maps/random.js";
import { isOpen, pointOf, withCost, type Tiles } from "../maps/tiles.js";
import { RivalGrid } from "../rival/grid.js";
import { wayfareSide } from "../sides/wayfare.js";

const QUERIES_PER_MAP = 30;
const TARGETS = 5000;
const AVOIDED = 2000;
/** A short path's ends are this many cells apart, and it costs no more than LONGEST. */
const REACH = 5;
const LONGEST = 16;

const FORMS = ["ids", "points", "an Int32Array", "ids that change with each query"];

/** For each of FORMS, what gives a query its list. A grid checks a list more quickly if it equals the last one. */
function formsOf(tiles: Tiles, cells: number[]): (() => number[] | { x: number; y: number }[] | Int32Array)[] {
  const [points, typed] = [cells.map((cell) => pointOf(tiles, cell)), Int32Array.from(cells)];
  const orders = [cells, [...cells].reverse()];
  return [() => cells, () => points, () => typed, () => orders.reverse()[0]];
}

/** An entry for each of FORMS, and then the baseline. */
type Entries = (grid: Grid, plain: GridCourse, settings: Settings) => (Entry | undefined)[];

/** From each scenario's start to the nearest of the same random open cells. */
const nearestEntries: Entries = (grid, plain, settings) => {
  const { name, tiles } = plain;
  const cells = randomCells(plain, TARGETS, seededRandom(6));
  const rival = new RivalGrid(tiles);
  const queries = plain.queries.map(({ from }) => {
    const to = grid.findPath(from, cells, { algorithm: "dijkstra" }).nodes.at(-1)!;
    return { from, to, optimal: rival.findPath(from, to, "astar").cost };
  });
  const course = { ...gridCourse(name, tiles, queries), targets: new Set(cells) };
  const entries = formsOf(tiles, cells).map((targets, form): Entry => {
    const side: Side<Path> = {
      name: `targets as ${FORMS[form]}`,
      run: ({ from }) => grid.findPath(from, targets()),
      read: (path) => path,
    };
    return [course, side];
  });
  return [...entries, baseline(settings, () => [course, { ...wayfareSide(grid, "auto"), name: "that target alone" }])];
};

/** Short trips between random open cells. */
function shortTrips(tiles: Tiles, count: number): Query[] {
  const random = seededRandom(7);
  const rival = new RivalGrid(tiles);
  const trips: Query[] = [];
  while (trips.length < count) {
    const from = below(random, tiles.costs.length);
    const { x, y } = pointOf(tiles, from);
    const [along, aside] = [random() < 0.5 ? REACH : -REACH, below(random, 2 * REACH + 1) - REACH];
    const [dx, dy] = random() < 0.5 ? [along, aside] : [aside, along];
    if (!isOpen(tiles, x, y) || !isOpen(tiles, x + dx, y + dy)) continue;
    const to = from + dy * tiles.width + dx;
    const optimal = rival.findPath(from, to, "astar").cost;
    if (optimal <= LONGEST) trips.push({ from, to, optimal });
  }
  return trips;
}

/** Short trips that all avoid the same random open cells. */
const avoidEntries: Entries = (grid, plain, settings) => {
  const { name, tiles } = plain;
  const cells = randomCells(plain, AVOIDED, seededRandom(6));
  const walled = withCost(tiles, cells, Infinity);
  const course = gridCourse(name, walled, shortTrips(walled, plain.queries.length));
  const entries = formsOf(tiles, cells).map((avoid, form): Entry => [
    course,
    {
      ...wayfareSide(grid, "auto"),
      name: `avoid as ${FORMS[form]}`,
      run: ({ from, to }) => grid.findPath(from, to, { avoid: avoid() }),
    },
  ]);
  const direct = baseline(settings, (): Entry => {
    const rival = new RivalGrid(tiles);
    const queries = course.queries.map(({ from, to }) => ({
      from,
      to,
      optimal: rival.findPath(from, to, "astar").cost,
    }));
    return [gridCourse(name, tiles, queries), { ...wayfareSide(grid, "auto"), name: "avoiding nothing" }];
  });
  return [...entries, direct];
};

export default function gridsLongLists(settings: Settings): Row[] {
  const courses = [...gridCourses(settings, QUERIES_PER_MAP)];
  function rowsOf(work: string, entriesOf: Entries): Row[] {
    const timings = courses.map((plain): Measure[] => {
      const grid = new Grid(plain.tiles);
      const measures = raceApart(entriesOf(grid, plain, settings), settings.rounds);
      grid.dispose();
      return measures;
    });
    return FORMS.map((form, i) => {
      const details = timings.map((measures, map) => overhead(courses[map].name, measures[i], measures.at(-1)!));
      return meanOverhead(`${work}, as ${form}, ${details.length} grids`, details);
    });
  }
  return [
    ...rowsOf(`nearest of ${TARGETS.toLocaleString("en-US")} targets`, nearestEntries),
    ...rowsOf(`a short path avoiding ${AVOIDED.toLocaleString("en-US")} cells`, avoidEntries),
  ];
}
