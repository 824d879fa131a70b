// Makes a mesh of the open cells of a grid.
import { checkFields } from "../../base/checks.js";
import { invalid, unsupported } from "../../base/errors.js";
import type { GridCore } from "../../grid/core.js";
import type { Link } from "../../grid/links.js";
import { coreOf } from "../../search/base-map.js";
import type { Blueprint } from "../blueprint.js";
import type { Ring } from "../plane.js";
import type { MeshOptions } from "../types.js";
import { blueprintOfRings, checkRadius } from "./from-polygons.js";

/** The four directions, anticlockwise from +x, and the corner of a cell at which its side in each direction ends. */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const SIDE_ENDS = [
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
  [-0.5, -0.5],
];

/** Follows the walls with the open cells on the left. Where two touch at a corner, it turns back between them. */
function traceWalls(width: number, height: number, costs: Float32Array): Ring[] {
  const isOpen = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && costs[y * width + x] < Infinity;
  const isTraced = new Uint8Array(width * height);
  const rings: Ring[] = [];
  for (let cell = 0; cell < width * height; cell++) {
    if (costs[cell] === Infinity || isTraced[cell] || (cell >= width && costs[cell - width] < Infinity)) continue;
    let [x, y, direction] = [cell % width, Math.floor(cell / width), 0];
    const ring: number[] = [];
    do {
      if (direction === 0) isTraced[y * width + x] = 1;
      const [[dx, dy], [endX, endY]] = [STEPS[direction], SIDE_ENDS[direction]];
      const turn = !isOpen(x + dx, y + dy) ? 1 : isOpen(x + dx + dy, y + dy - dx) ? 3 : 0;
      if (turn !== 0) ring.push(x + endX, y + endY);
      if (turn !== 1) [x, y] = turn === 0 ? [x + dx, y + dy] : [x + dx + dy, y + dy - dx];
      direction = (direction + turn) % 4;
    } while (direction !== 0 || y * width + x !== cell);
    rings.push(ring);
  }
  return rings;
}

/** Also gives the grid's open links between open cells. */
export function blueprintOfGrid(grid: unknown, options: MeshOptions): Blueprint & { links: Link[] } {
  const core = coreOf(grid, "grid");
  if (core.saved.kind !== "grid") throw invalid("grid", "a Grid", `a ${core.saved.kind}`);
  const radius = checkRadius(checkFields(options, ["radius"], "fromGrid").radius);
  const { shape, grid: struct, links } = (core as GridCore).store;
  if (typeof shape.moves === "string") throw unsupported("A mesh can be made of a grid of squares, and not of hexes");
  if (struct.barredCount > 0)
    throw unsupported("A mesh cannot keep the steps that allowStep has blocked; make them walls");
  const costs = struct.costs.view;
  const open = Array.from(links.openIds.slice().sort(), (link) => links.at(link));
  const usable = open.filter(({ from, to }) => costs[from] < Infinity && costs[to] < Infinity);
  return { ...blueprintOfRings(traceWalls(shape.width, shape.height, costs), [], radius), links: usable };
}
