import { Grid } from "wayfare";
import { gridCourse, queryOnEmpty } from "../harness/grids.js";
import { race, type Course } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { generateEmpty } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";
import { formatCount } from "./growth.js";

const SIZE = 32;
const CELLS = SIZE * SIZE;
const LINK = { from: 4 * SIZE + 4, to: 27 * SIZE + 27, cost: 2 };

function costOnEmpty(from: number, to: number): number {
  const [a, b] = [from, to].map((cell) => ({ x: cell % SIZE, y: Math.floor(cell / SIZE) }));
  return queryOnEmpty(SIZE, a, b).optimal;
}

/** Random pairs on an empty grid with the one link. */
function linkCourse(): Course {
  const random = seededRandom(1);
  const queries = Array.from({ length: LEAST_SAMPLE }, () => {
    const [from, to] = [below(random, CELLS), below(random, CELLS)];
    const byLink = costOnEmpty(from, LINK.from) + LINK.cost + costOnEmpty(LINK.to, to);
    return { from, to, optimal: Math.min(costOnEmpty(from, to), byLink) };
  });
  const course = gridCourse(`${SIZE}×${SIZE}`, generateEmpty(SIZE), queries);
  return {
    ...course,
    stepCost: (from, to, query) =>
      from === LINK.from && to === LINK.to ? LINK.cost : course.stepCost(from, to, query),
  };
}

/** Removed links cost a query nothing. They are cheap, so a search that still took one would answer wrongly. */
export function removedLinks({ quick, rounds }: Settings): Row[] {
  const count = quick ? 20_000 : 1_000_000;
  const grids = [count, 0].map((removed) => {
    const grid = new Grid(generateEmpty(SIZE));
    grid.addLink(LINK.from, LINK.to, LINK.cost);
    const random = seededRandom(2);
    for (let i = 0; i < removed; i++) {
      const from = below(random, CELLS);
      grid.removeLink(grid.addLink(from, (from + 1 + below(random, CELLS - 1)) % CELLS, 1));
    }
    return grid;
  });
  const sides = ["links removed", "none removed"].map((name, i) => ({ ...wayfareSide(grids[i], "auto"), name }));
  const [many, none] = race(linkCourse(), sides, quick ? rounds : 5 * rounds);
  for (const grid of grids) grid.dispose();
  return [overhead(`a query beside one link, after ${formatCount(count)} were removed`, many, none, { target: 2 })];
}
