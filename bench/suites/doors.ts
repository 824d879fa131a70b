// A query without a path must not search the whole map, even right after an edit.
import { Grid, type Path, type Query as Options } from "wayfare";
import { hasReachability } from "../harness/features.js";
import { gridCourse, queryOnEmpty } from "../harness/grids.js";
import { timeJobs, type Job } from "../harness/jobs.js";
import { edgesOfTiles, leastCosts } from "../harness/reference.js";
import { checkPaths } from "../harness/requests.js";
import { overhead, type Measure, type Row } from "../harness/rows.js";
import { baseline, ifSupported, type Settings } from "../harness/suite.js";
import { below, oneOf, seededRandom } from "../maps/random.js";
import { pointOf } from "../maps/tiles.js";
import { generateYard, type Yard } from "../maps/yard.js";

/** Even, so that a round undoes each of its edits. */
const QUERIES = 1000;
const SAMPLE = { count: QUERIES, of: "queries" } as const;
const SMALL = 128;
/** The start is this far outside the door, and the goal this far inside. */
const DEPTH = 3;
const DOOR_TERRAIN = 1;
const LOCKED_OUT: Options = { profile: { terrain: { [DOOR_TERRAIN]: Infinity } } };

function timeEach<Result>(jobs: (Job<Result> | undefined)[], { rounds }: Settings): Measure[] {
  return timeJobs(jobs, 10 * rounds).map((measure) => ({ ...measure, value: measure.value / QUERIES }));
}

/** Random cells beyond the yard that have a path to it. */
function cellsOutside({ tiles, doors, contains }: Yard, count: number): number[] {
  const random = seededRandom(3);
  const costs = leastCosts(edgesOfTiles(tiles, 8), doors[0]);
  const cells: number[] = [];
  while (cells.length < count) {
    const cell = below(random, costs.length);
    if (costs[cell] < Infinity && !contains(cell)) cells.push(cell);
  }
  return cells;
}

/** Each edit builds a wall somewhere beyond the yard, or removes the wall that the edit before it built. */
function lockedDoor(yard: Yard, settings: Settings): Row[] {
  const { tiles, doors } = yard;
  const { width } = tiles;
  const random = seededRandom(4);
  const grid = new Grid(tiles);
  for (const door of doors) {
    const { x, y } = pointOf(tiles, door);
    grid.setTerrain(x, y, DOOR_TERRAIN);
    const cost = grid.findCost(door + DEPTH * width, door - DEPTH * width);
    if (cost !== 2 * DEPTH) throw new Error(`The path through door ${door} costs ${cost} without the profile`);
  }
  const starts = Array.from({ length: QUERIES }, () => oneOf(random, doors) + DEPTH * width);
  const walks = starts.map((start) => {
    const from = pointOf(tiles, start);
    return queryOnEmpty(width, from, { x: from.x + below(random, 11) - 5, y: from.y + 5 });
  });
  const course = gridCourse(`${width}×${width}`, tiles, walks);
  const sites = cellsOutside(yard, QUERIES / 2).map((cell) => pointOf(tiles, cell));
  const edit = (i: number): void => grid.setCost(sites[i >> 1].x, sites[i >> 1].y, i % 2 === 0 ? Infinity : 1);
  // Work that another job's edits put off is done here, untimed.
  const settle = (): void => void grid.isReachable(starts[0], starts[0] - 2 * DEPTH * width, LOCKED_OUT);

  const refusal: Job<Path[]> = {
    name: "an edit and a refusal",
    sample: SAMPLE,
    reset: settle,
    run: () =>
      starts.map((from, i) => {
        edit(i);
        return grid.findPath(from, from - 2 * DEPTH * width, LOCKED_OUT);
      }),
    finish(paths) {
      const wrong = paths.find(({ status, reason }) => status !== "unreachable" || reason !== "disconnected");
      if (wrong) throw new Error(`A path through a locked door is "${wrong.status}", with reason ${wrong.reason}`);
    },
  };
  const walkJob = (name: string, edits: boolean): Job<Path[]> => ({
    name,
    sample: SAMPLE,
    reset: settle,
    run: () =>
      walks.map(({ from, to }, i) => {
        if (edits) edit(i);
        return grid.findPath(from, to, LOCKED_OUT);
      }),
    finish: (paths) => checkPaths(course, name, paths),
  });
  const [refused, walked, editedAndWalked] = timeEach(
    [
      ifSupported(settings, hasReachability, () => refusal),
      baseline(settings, () => walkJob("a 5-step path", false)),
      baseline(settings, () => walkJob("an edit and a 5-step path", true)),
    ],
    settings,
  );
  grid.dispose();
  const work = `an edit, then a path through a locked door, ${course.name}`;
  return [overhead(work, refused, walked, { target: 10, aim: 2 }), overhead(work, refused, editedAndWalked)];
}

/** Closes a door or opens it again, and asks whether a cell from anywhere on the map can reach that room. */
function toggleJob(grid: Grid, yard: Yard): Job<boolean[]> {
  const { tiles, doors } = yard;
  const name = `${tiles.width}×${tiles.height}`;
  const queries = cellsOutside(yard, QUERIES).map((from, i) => {
    const door = doors[(i >> 1) % doors.length];
    return { ...pointOf(tiles, door), isOpen: i % 2 === 1, from, to: door - DEPTH * tiles.width };
  });
  return {
    name,
    sample: SAMPLE,
    run: () =>
      queries.map(({ x, y, isOpen, from, to }) => {
        grid.setCost(x, y, isOpen ? 1 : Infinity);
        return grid.isReachable(from, to);
      }),
    finish(answers) {
      const wrong = queries.find(({ isOpen }, i) => answers[i] !== isOpen);
      if (wrong) throw new Error(`isReachable on ${name}, ${wrong.from} to ${wrong.to}: expected ${wrong.isOpen}`);
    },
  };
}

function toggledDoor(large: Yard, settings: Settings): Row {
  const small = generateYard(SMALL);
  const grids = [large, small].map(({ tiles }) => new Grid(tiles));
  const jobs = [
    ifSupported(settings, hasReachability, () => toggleJob(grids[0], large)),
    baseline(settings, () => toggleJob(grids[1], small)),
  ];
  const [ours, theirs] = timeEach(jobs, settings);
  for (const grid of grids) grid.dispose();
  const { width, height } = large.tiles;
  const work = `toggle a room's only door, then isReachable, ${width}×${height}`;
  return overhead(work, ours, theirs, { target: 3, aim: 1.5 });
}

export default function doors(settings: Settings): Row[] {
  const yard = generateYard(settings.quick ? 256 : 1024);
  return [...lockedDoor(yard, settings), toggledDoor(yard, settings)];
}
