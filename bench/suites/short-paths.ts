import { Grid } from "wayfare";
import { gridCourse, queryOnEmpty, type GridCourse } from "../harness/grids.js";
import { raceApart } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { generateEmpty } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

/** The same five-step paths at any size, about the middle of an empty grid, where nothing stops a scan. */
function shortCourse(size: number): GridCourse {
  const random = seededRandom(1);
  const queries = Array.from({ length: 1000 }, () => {
    const from = { x: size / 2 - 24 + below(random, 48), y: size / 2 - 24 + below(random, 48) };
    const [along, aside] = [random() < 0.5 ? 5 : -5, below(random, 11) - 5];
    const [dx, dy] = random() < 0.5 ? [along, aside] : [aside, along];
    return queryOnEmpty(size, from, { x: from.x + dx, y: from.y + dy });
  });
  return gridCourse(`${size}×${size}`, generateEmpty(size), queries);
}

/** A query costs what it touches, not the size of the map. */
export default function shortPaths({ quick, rounds }: Settings): Row[] {
  const courses = [shortCourse(quick ? 512 : 4096), shortCourse(64)];
  const grids = courses.map(({ tiles }) => new Grid(tiles));
  const rows = (["auto", "astar"] as const).map((algorithm) => {
    const sides = grids.map((grid, i) => ({
      ...wayfareSide(grid, algorithm),
      name: `${algorithm} on ${courses[i].name}`,
    }));
    const [large, small] = raceApart(
      courses.map((course, i) => [course, sides[i]]),
      10 * rounds,
    );
    return overhead(`${algorithm}, 5 steps on ${courses[0].name}`, large, small, { target: 2 });
  });
  for (const grid of grids) grid.dispose();
  return rows;
}
