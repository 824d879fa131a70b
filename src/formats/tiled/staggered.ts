// The steps of a staggered isometric map, whose cells are diamonds in rows that are half a cell apart.
//
//       N          A diamond shares a side with a, b, c and d, and a corner with N, E, S and W. As a hex in the same
//     a   b        rows, its neighbours would be a, b, c, d, W and E. So the grid is one of hexes, with the steps to
//   W   *   E      W and E barred, and a link for each diagonal step that the corners allow. A map in columns is the
//     c   d        same with x and y swapped.
//       S
import type { Grid, Point } from "../../index.js";

const MOST_WALLS_BESIDE = { never: 0, "one-wall": 1, always: 2 };

/** `grid` has the hex layout with the same stagger. */
export function joinDiamonds(grid: Grid, hasDiagonals: boolean): void {
  const layout = String(grid.moves);
  const [inRows, parity] = [layout.endsWith("r"), Number(layout.includes("odd"))];
  const [length, lineCount] = inRows ? [grid.width, grid.height] : [grid.height, grid.width];
  const cellAt = (place: number, line: number): Point => (inRows ? { x: place, y: line } : { x: line, y: place });
  const costAt = ({ x, y }: Point): number =>
    x >= 0 && x < grid.width && y >= 0 && y < grid.height ? grid.getCost(x, y) : Infinity;

  function link(ends: Point[], beside: Point[]): void {
    const wallCount = beside.filter((cell) => costAt(cell) === Infinity).length;
    if (wallCount > MOST_WALLS_BESIDE[grid.corners] || ends.some((cell) => costAt(cell) === Infinity)) return;
    for (const [from, to] of [ends, [ends[1], ends[0]]]) {
      grid.addLink(from, to, Math.SQRT2 * costAt(to), { terrain: grid.getTerrain(to.x, to.y) });
    }
  }

  for (let line = 0; line < lineCount; line++) {
    for (let place = 0; place < length; place++) {
      const [cell, east] = [cellAt(place, line), cellAt(place + 1, line)];
      if (place + 1 < length) {
        grid.allowStep(cell, east, false);
        grid.allowStep(east, cell, false);
      }
      if (!hasDiagonals) continue;
      const right = place + Number((line & 1) === parity);
      link([cell, east], [cellAt(right, line - 1), cellAt(right, line + 1)]);
      link([cell, cellAt(place, line + 2)], [cellAt(right - 1, line + 1), cellAt(right, line + 1)]);
    }
  }
}
