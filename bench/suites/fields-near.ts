import { Grid, type Field } from "wayfare";
import { checkField } from "../harness/fields.js";
import { gridCourse, queryOnEmpty } from "../harness/grids.js";
import { raceApart, type Course, type Side } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { generateEmpty, type Tiles } from "../maps/tiles.js";

const MAX_COST = 10;

/** The same fields at any size, about the middle of an empty grid and clear of its border. */
function entryOf(grid: Grid, tiles: Tiles): [Course, Side<Field>] {
  const size = tiles.width;
  const random = seededRandom(1);
  const queries = Array.from({ length: LEAST_SAMPLE }, () => {
    const from = { x: size / 2 - 20 + below(random, 40), y: size / 2 - 20 + below(random, 40) };
    return queryOnEmpty(size, from, { x: from.x + 7, y: from.y - 7 });
  });
  const course = gridCourse(`${size}×${size}`, tiles, queries);
  function leastCost(from: number, to: number): number {
    const [a, b] = [from, to].map((cell) => ({ x: cell % size, y: Math.floor(cell / size) }));
    const { optimal } = queryOnEmpty(size, a, b);
    return optimal <= MAX_COST ? optimal : Infinity;
  }
  let count = 0;
  for (let dy = -MAX_COST; dy <= MAX_COST; dy++) {
    for (let dx = -MAX_COST; dx <= MAX_COST; dx++) {
      if (leastCost(queries[0].from, queries[0].from + dy * size + dx) < Infinity) count++;
    }
  }
  const side: Side<Field> = {
    name: `fieldFrom on ${course.name}`,
    run: ({ from }) => grid.fieldFrom(from, { maxCost: MAX_COST }),
    read(field, { from, to }) {
      checkField(course, field, count, (cell) => leastCost(from, cell));
      return field.path(to);
    },
  };
  return [course, side];
}

/** A field costs what it reaches, not the size of the map. */
export default function fieldsNear({ quick, rounds }: Settings): Row[] {
  const maps = [quick ? 512 : 4096, 64].map(generateEmpty);
  const grids = maps.map((tiles) => new Grid(tiles));
  const entries = grids.map((grid, i) => entryOf(grid, maps[i]));
  const [large, small] = raceApart(entries, 10 * rounds);
  for (const grid of grids) grid.dispose();
  return [overhead(`fieldFrom, maxCost ${MAX_COST} on ${entries[0][0].name}`, large, small, { target: 2 })];
}
