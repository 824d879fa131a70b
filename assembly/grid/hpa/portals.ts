// Picks a cluster's portals. An entrance is a stretch of an outer line that can be walked both ways. Both clusters beside
// it give it the same portal. So a path through portals exists whenever any path does.
import { Values } from "../../search/values";
import { EAST, hasDirection, SOUTH } from "../directions";
import { GridFilter } from "../filter";
import { CLUSTER_SHIFT, CLUSTER_SIZE, SIDE } from "./clusters";

const PORTALS = memory.data((SIDE * SIDE) << 2);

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
function bestOfEntrance(filter: GridFilter, first: i32, offset: i32, length: i32): i32 {
  let best = 0;
  let least = filter.entryCost(first);
  for (let i = 1; i < length; i++) {
    const cost = filter.entryCost(first + i * offset);
    if (cost > least || (cost == least && best + i >= length - 1)) continue;
    best = i;
    least = cost;
  }
  return first + best * offset;
}

/** Adds the portals of the line of `length` cells from (x, y) on. Returns the new count. */
function addLine(filter: GridFilter, count: i32, x: i32, y: i32, direction: i32, length: i32): i32 {
  const layer = filter.layer;
  const offset = filter.grid.offsets[direction];
  const first = filter.grid.cellAt(x, y);
  for (let start = 0, i = 0; i < length; i++) {
    const cell = first + i * offset;
    if (i < length - 1 && hasDirection(layer.twoWaySteps(cell), direction)) continue;
    if (filter.allows(cell, false))
      count = addPortal(count, bestOfEntrance(filter, first + start * offset, offset, i + 1 - start));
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
