// Draws a search from its raw state array.
import { type Point, SearchState } from "wayfare";
import { COLOURS, type Size, type Stage } from "../stage.js";
import { MUD } from "./levels.js";
import type { Playback } from "./playback.js";

const [STATE_BYTES, STATUS_OFFSET] = [12, 8];

/** The side of a cluster of HPA*, in cells. */
const CLUSTER = 16;

const centreOf = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

function clusterBorders({ width, height }: Size): Point[][] {
  const lines: Point[][] = [];
  for (let x = CLUSTER; x < width; x += CLUSTER) lines.push([0, height].map((y) => ({ x, y })));
  for (let y = CLUSTER; y < height; y += CLUSTER) lines.push([0, width].map((x) => ({ x, y })));
  return lines;
}

export function drawSearch(stage: Stage, { level, search, algorithm }: Playback, cursor?: Point): void {
  const { grid, from, to } = level;
  const { context, scale, ratio } = stage;
  const gap = Math.max(1, Math.round(Math.min(ratio, scale / 10)));

  function fillCell({ x, y }: Point, colour: string, alpha = 1, inset = 0): void {
    const [left, top] = [Math.round(stage.left + x * scale), Math.round(stage.top + y * scale)];
    const [right, bottom] = [Math.round(stage.left + (x + 1) * scale), Math.round(stage.top + (y + 1) * scale)];
    context.globalAlpha = alpha;
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(
      left + inset,
      top + inset,
      right - left - gap - 2 * inset,
      bottom - top - gap - 2 * inset,
      scale / 8,
    );
    context.fill();
    context.globalAlpha = 1;
  }

  // The kernel's array is good only until the next call, so it is copied.
  const states = new DataView(search.states.bytes.slice().buffer);
  const statusOf = (node: number): number => states.getUint8(node * STATE_BYTES + STATUS_OFFSET);
  const gCostOf = (node: number): number => states.getFloat32(node * STATE_BYTES, true);
  let highestCost = 1;
  for (let node = 0; node < grid.nodeCount; node++) {
    if (statusOf(node) === SearchState.STATUS_CLOSED) highestCost = Math.max(highestCost, gCostOf(node));
  }

  stage.clear();
  for (let node = 0; node < grid.nodeCount; node++) {
    const cell = grid.pointOf(node);
    const cost = grid.getCost(cell.x, cell.y);
    const status = statusOf(node);
    fillCell(cell, cost === Infinity ? COLOURS.wall : COLOURS.cell);
    if (status === SearchState.STATUS_OPEN) fillCell(cell, COLOURS.mint, 0.9);
    if (status === SearchState.STATUS_CLOSED) fillCell(cell, COLOURS.blue, 0.2 + (0.45 * gCostOf(node)) / highestCost);
    // Mud that the search has reached keeps a rim in the colour of its status.
    if (cost === MUD) fillCell(cell, COLOURS.mud, 1, status ? Math.round(scale / 7) : 0);
  }

  if (algorithm === "hpa") stage.stroke(clusterBorders(grid), COLOURS.rose, 1);
  if (search.path) stage.route(search.path.points.map(centreOf));
  if (cursor) {
    const chain: Point[] = [];
    let node = cursor.y * grid.width + cursor.x;
    for (; node !== SearchState.NO_PARENT; node = search.states.get(node).parentId)
      chain.push(centreOf(grid.pointOf(node)));
    stage.stroke([chain], COLOURS.text, 1.5);
    const { x, y } = stage.pixelOf(cursor);
    context.strokeRect(x, y, scale - gap, scale - gap);
  }
  stage.pin(centreOf(from), "A", COLOURS.text);
  stage.pin(centreOf(to), "B", COLOURS.gold);
}
