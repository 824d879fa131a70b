// Draws a grid as one shape a colour, with each run of like cells merged. Hexes in columns are drawn as rows, mirrored
// in the diagonal.
import type { Field, Grid, Point } from "../../index.js";
import { bandOf, BANDS, highestCostOf, polyline, type Scene } from "./scene.js";

const GROUND = ["#f1f5f9", "#eee9dd", "#e0d6bf", "#cfc09e", "#bba87f"];
const COLOURS = /* @__PURE__ */ GROUND.concat("#334155", BANDS);
const [WALL, FIRST_BAND] = [5, 6];
const LARGEST_CELL = 40;
/** Below this many pixels a hex cannot be told from a brick, which takes far less to draw. */
const SMALLEST_HEX = 5;
const HEX_PITCH = 0.8660254;

/** Each cell's place in `COLOURS`. Ground darkens with the logarithm of its cost. */
function coloursOf(grid: Grid, field: Field | undefined): Uint8Array {
  const { width, nodeCount } = grid;
  const costs = new Float32Array(nodeCount);
  let [least, most] = [Infinity, 0];
  for (let cell = 0; cell < nodeCount; cell++) {
    const cost = (costs[cell] = grid.getCost(cell % width, Math.floor(cell / width)));
    if (cost < least) least = cost;
    if (cost > most && cost < Infinity) most = cost;
  }
  const colours = new Uint8Array(nodeCount);
  const scale = (GROUND.length - 1) / Math.log1p(most - least);
  costs.forEach((cost, cell) => {
    if (cost === Infinity) colours[cell] = WALL;
    else if (cost > least) colours[cell] = Math.max(Math.round(Math.log1p(cost - least) * scale), 1);
  });
  const highestCost = field ? highestCostOf(field) : 0;
  field?.nodes.forEach((cell, i) => (colours[cell] = FIRST_BAND + bandOf(field.costs[i], highestCost)));
  return colours;
}

export function gridScene(grid: Grid, field: Field | undefined, size: number): Scene {
  const moves = String(grid.moves);
  const [isHex, inColumns] = [moves.startsWith("hex"), moves.endsWith("q")];
  const [along, across] = inColumns ? [grid.height, grid.width] : [grid.width, grid.height];
  const shiftOf = (row: number): number => (isHex && row % 2 === (moves.includes("odd") ? 1 : 0) ? 0.5 : 0);
  const [pitch, rim] = isHex ? [HEX_PITCH, 1 / 3] : [1, 0];
  const [long, wide] = [along + (isHex ? 0.5 : 0), (across + rim) * pitch];
  const cell = Math.min(size / Math.max(long, wide), LARGEST_CELL);
  const isOutlined = isHex && cell >= SMALLEST_HEX;

  // A hex is 2 units wide and its rows are 3 apart, which keeps every coordinate whole.
  const [unitsAlong, unitsAcross] = isHex ? [2, 3] : [1, 1];
  const colours = coloursOf(grid, field);
  const pens = COLOURS.map(() => ({ data: "", x: 0, y: 0 }));
  for (let row = 0; row < across; row++) {
    const colourAt = (i: number): number => colours[inColumns ? i * grid.width + row : row * grid.width + i];
    for (let start = 0, end = 1; start < along; start = end++) {
      const colour = colourAt(start);
      while (end < along && colourAt(end) === colour) end++;
      if (colour === 0 && !isOutlined) continue;
      const [pen, count] = [pens[colour], end - start];
      const [x, y] = [(start + shiftOf(row)) * unitsAlong, row * unitsAcross];
      const run = isOutlined ? `${"l1-1 1 1".repeat(count)}v2${"l-1 1-1-1".repeat(count)}z` : `h${count * unitsAlong}`;
      pen.data += `m${x - pen.x} ${y - pen.y}${run}`;
      [pen.x, pen.y] = [isOutlined ? x : x + count * unitsAlong, y];
    }
  }

  const turn = (x: number, y: number): Point => (inColumns ? { x: y, y: x } : { x, y });
  const { x: width, y: height } = turn(long * cell, wide * cell);
  const [a, b] = [cell / unitsAlong, (cell * pitch) / unitsAcross];
  const matrix = (inColumns ? [0, a, b, 0] : [a, 0, 0, b]).map((value) => Number(value.toPrecision(7))).join(" ");
  const offset = isOutlined ? 1 : isHex ? 2 : 0.5;
  const style = isOutlined ? "" : ` fill="none" stroke-width="${unitsAcross}" shape-rendering="crispEdges"`;
  const paint = isOutlined ? "fill" : "stroke";
  const pixelOf = ({ x, y }: Point): Point => {
    const { x: i, y: row } = turn(x, y);
    return turn((i + 0.5 + shiftOf(row)) * cell, (row + 0.5 + rim / 2) * pitch * cell);
  };
  const shapes = [
    ...(isOutlined ? [] : [`<rect width="${width.toFixed(1)}" height="${height.toFixed(1)}" fill="${GROUND[0]}"/>`]),
    `<g transform="matrix(${matrix} 0 0) translate(0 ${offset})"${style}>`,
    ...pens.flatMap(({ data }, colour) => (data ? [`<path ${paint}="${COLOURS[colour]}" d="${data}"/>`] : [])),
    "</g>",
  ];
  const stroke = Math.min(Math.max(cell / 5, 2.5), 6);
  return { width, height, shapes, stroke, pixelOf, trace: (points) => polyline(points.map(pixelOf)) };
}
