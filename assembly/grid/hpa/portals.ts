// Picks a cluster's portals. Both clusters beside a line pick the same ones on it, and every open cell of the line can
// walk along it to one of them and back. So a path through portals exists whenever any path does.
import { Values } from "../../search/values";
import { EAST, hasDirection, SOUTH } from "../directions";
import { GridFilter } from "../filter";
import { CLUSTER_SHIFT, CLUSTER_SIZE, SIDE } from "./clusters";

/** An entrance is cut into pieces of at most this many cells, and each piece gets a portal. */
const LONGEST_PIECE = 9;

const PORTALS = memory.data((SIDE * SIDE + 3) << 2);

/** The cells that `findPortals` has listed. */
@inline export function portals(): Values<i32> {
  return changetype<Values<i32>>(PORTALS);
}

function addPortal(count: i32, cell: i32): i32 {
  for (let i = 0; i < count; i++) if (portals()[i] == cell) return count;
  portals()[count] = cell;
  return count + 1;
}

/** The cheapest of `length` cells in a line, and of those the nearest to the middle. */
function bestOfPiece(filter: GridFilter, first: i32, offset: i32, length: i32): i32 {
  let best = first;
  for (let i = 1; i < length; i++) {
    const cell = first + i * offset;
    const gain = filter.entryCost(best) - filter.entryCost(cell);
    const isMoreCentral = abs(2 * i - length + 1) < abs((2 * (best - first)) / offset - length + 1);
    if (gain > 0 || (gain == 0 && isMoreCentral)) best = cell;
  }
  return best;
}

/** Adds the portals of the line of `length` cells from (x, y) on. Returns the new count. */
function addLine(filter: GridFilter, count: i32, x: i32, y: i32, direction: i32, length: i32): i32 {
  const layer = filter.layer;
  const offset = filter.grid.offsets[direction];
  const first = filter.grid.cellAt(x, y);
  for (let start = 0, i = 0; i < length; i++) {
    const cell = first + i * offset;
    if (i < length - 1 && hasDirection(layer.twoWaySteps(cell), direction)) continue;
    const entrance = i + 1 - start;
    const pieces = filter.allows(cell, false) ? (entrance + LONGEST_PIECE - 1) / LONGEST_PIECE : 0;
    for (let piece = 0; piece < pieces; piece++) {
      const from = (piece * entrance) / pieces;
      const to = ((piece + 1) * entrance) / pieces;
      count = addPortal(count, bestOfPiece(filter, first + (start + from) * offset, offset, to - from));
    }
    start = i + 1;
  }
  return count;
}

/** Lists a cluster's portals, and returns their count. The grid's own rim needs none. */
export function findPortals(filter: GridFilter, column: i32, row: i32): i32 {
  const grid = filter.grid;
  const links = grid.links;
  const left = column << CLUSTER_SHIFT;
  const top = row << CLUSTER_SHIFT;
  const width = min(SIDE, grid.width - left);
  const height = min(SIDE, grid.height - top);
  let count = 0;
  for (let far = 0; far <= CLUSTER_SIZE; far += CLUSTER_SIZE) {
    if (top + far > 0 && top + far < grid.height - 1) count = addLine(filter, count, left, top + far, EAST, width);
    if (left + far > 0 && left + far < grid.width - 1) count = addLine(filter, count, left + far, top, SOUTH, height);
  }
  for (let y = top; y < top + height && links.openCount > 0; y++) {
    for (let cell = grid.cellAt(left, y), end = cell + width; cell < end; cell++) {
      const hasLink = links.first(cell, false) >= 0 || links.first(cell, true) >= 0;
      if (hasLink && filter.allows(cell, false)) count = addPortal(count, cell);
    }
  }
  return count;
}
