import { Grid, type Algorithm, type Path } from "wayfare";
import { gridCourse } from "../harness/grids.js";
import { race, type Query, type Side } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom, type Random } from "../maps/random.js";
import { generateScatter, type Tiles } from "../maps/tiles.js";
import { RivalGrid } from "../rival/grid.js";
import { wayfareSide } from "../sides/wayfare.js";

/** Each square of this side has one toggled cell, in its middle. */
const PLOT = 32;
const MIDDLE = PLOT / 2;
/** Ends lie this near the middle and paths cost no more than LONGEST, so none leaves its plot. */
const REACH = 5;
const LONGEST = 16;

/** A cell, and a pair whose least cost depends on it, so that a stale answer is a wrong one. */
interface Site {
  x: number;
  y: number;
  from: number;
  to: number;
  open: number;
  walled: number;
}

function findSite({ width, costs }: Tiles, left: number, top: number, random: Random): Site | undefined {
  const cellOf = (local: number): number => (top + Math.floor(local / PLOT)) * width + left + (local % PLOT);
  const middle = MIDDLE * PLOT + MIDDLE;
  const rivals = [1, Infinity].map((cost) => {
    const plot = new Float32Array(PLOT * PLOT).map((_, local) => (local === middle ? cost : costs[cellOf(local)]));
    return new RivalGrid({ width: PLOT, height: PLOT, costs: plot });
  });
  for (let attempt = 0; attempt < 10; attempt++) {
    const [along, aside] = [random() < 0.5 ? REACH : -REACH, below(random, 2 * REACH + 1) - REACH];
    const offset = random() < 0.5 ? along * PLOT + aside : aside * PLOT + along;
    const [from, to] = [middle - offset, middle + offset];
    const [open, walled] = rivals.map((rival) => rival.findPath(from, to, "astar").cost);
    if (open >= walled || walled > LONGEST) continue;
    return { x: left + MIDDLE, y: top + MIDDLE, from: cellOf(from), to: cellOf(to), open, walled };
  }
  return undefined;
}

/** Both sides answer on the same contents: one finds each cell at `after` already, the other sets it from `before`. */
function sidesOf(grid: Grid, algorithm: Algorithm, queries: (Query & Site)[], before: number, after: number): Side[] {
  const plain = wayfareSide(grid, algorithm);
  function settle(cost: number): void {
    for (const { x, y } of queries) grid.setCost(x, y, cost);
    // Work that these edits put off is done here, untimed.
    for (const query of queries) plain.run(query);
  }
  function editAndRun(query: Query & Site): Path {
    grid.setCost(query.x, query.y, after);
    return plain.run(query);
  }
  return [
    { ...plain, name: `${algorithm} after an edit`, reset: () => settle(before), run: editAndRun },
    { ...plain, name: `${algorithm} alone`, reset: () => settle(after) },
  ];
}

/** An edit costs what it changes, not the size of the map. */
export default function edits({ quick, rounds }: Settings): Row[] {
  const size = quick ? 256 : 1024;
  const tiles = generateScatter(size, 0.2);
  const random = seededRandom(2);
  const sites: Site[] = [];
  for (let top = 0; top < size; top += PLOT) {
    for (let left = 0; left < size; left += PLOT) {
      const site = findSite(tiles, left, top, random);
      if (site) sites.push(site);
    }
  }
  const grid = new Grid(tiles);
  const rows = (["auto", "astar"] as const).flatMap((algorithm) =>
    (["walled", "open"] as const).map((state) => {
      const [edit, before, after] = state === "walled" ? ["add", 1, Infinity] : ["remove", Infinity, 1];
      for (const { x, y } of sites) tiles.costs[y * size + x] = after;
      const queries = sites.map((site) => ({ ...site, optimal: site[state] }));
      const course = gridCourse(`${size}×${size}`, tiles, queries);
      const [edited, alone] = race(course, sidesOf(grid, algorithm, queries, before, after), 10 * rounds);
      return overhead(`${edit} a wall, then ${algorithm}, ${course.name}`, edited, alone, { target: 2 });
    }),
  );
  grid.dispose();
  return rows;
}
