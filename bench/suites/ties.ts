import { Grid } from "wayfare";
import { gridCourse, queryOnEmpty } from "../harness/grids.js";
import { check } from "../harness/race.js";
import { overhead, type Row } from "../harness/rows.js";
import { generateEmpty } from "../maps/tiles.js";
import { wayfareSide } from "../sides/wayfare.js";

const SIZE = 512;
const LAST = SIZE - 1;
/** Between the diagonal and the axes, a great many paths are equally short. */
const CROSSINGS = [
  [0, 0, LAST, LAST],
  [0, 0, LAST, 256],
  [LAST, 400, 0, 30],
  [100, LAST, 300, 0],
  [450, 0, 60, LAST],
  [0, 256, LAST, 256],
];

/** A* must follow one of the equal paths across an empty grid. The row shows the worst crossing. */
export default function ties(): Row[] {
  const course = gridCourse(`empty ${SIZE}×${SIZE}`, generateEmpty(SIZE), []);
  const grid = new Grid(course.tiles);
  const side = wayfareSide(grid, "astar");
  const details = CROSSINGS.map(([fromX, fromY, toX, toY]) => {
    const query = queryOnEmpty(SIZE, { x: fromX, y: fromY }, { x: toX, y: toY });
    const path = side.run(query);
    check(course, side, query, path);
    return overhead(
      `(${fromX}, ${fromY}) to (${toX}, ${toY})`,
      { name: "expanded", value: path.expanded, unit: "cells" },
      { name: "on the path", value: path.nodes.length, unit: "cells" },
    );
  });
  grid.dispose();
  const [worst] = [...details].sort((a, b) => b.ratio - a.ratio);
  return [{ ...worst, work: `expanded by astar, ${course.name}`, target: 2, details }];
}
