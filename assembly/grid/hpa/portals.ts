// Picks a cluster's portals. An entrance is a stretch of an outer line that can be walked both ways. Both clusters
// beside it give it the same portals. So a path through portals exists whenever any path does.
import { Values } from "../../search/values";
import { EAST, hasDirection, SOUTH } from "../directions";
import { GridFilter } from "../filter";
import { areaOfCluster, CLUSTER_SIZE, SIDE } from "./clusters";

/** The portals of one entrance lie at least this many cells apart. */
const LEAST_GAP = 3;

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

/**
 * Gives an entrance a portal in the middle of each stretch that is cheaper than the cells at both its ends, such as a
 * road. Of two that lie close together, only the cheaper one gets it. Returns the new count.
 */
function addEntrance(filter: GridFilter, count: i32, first: i32, offset: i32, length: i32): i32 {
  let best = -1;
  let bestCost: f64 = 0;
  let before: f64 = Infinity;
  for (let start = 0, end = 1; start < length; start = end++) {
    const cost = filter.entryCost(first + start * offset);
    while (end < length && filter.entryCost(first + end * offset) == cost) end++;
    const isLowest = cost < before && (end == length || cost < filter.entryCost(first + end * offset));
    const middle = (start + end - 1) >> 1;
    before = cost;
    if (!isLowest) continue;
    const isApart = best >= 0 && middle - best >= LEAST_GAP;
    if (isApart) count = addPortal(count, first + best * offset);
    if (best >= 0 && !isApart && cost >= bestCost) continue;
    best = middle;
    bestCost = cost;
  }
  return addPortal(count, first + best * offset);
}

/** Adds the portals of the line of `length` cells from (x, y) on. Returns the new count. */
function addLine(filter: GridFilter, count: i32, x: i32, y: i32, direction: i32, length: i32): i32 {
  const layer = filter.layer;
  const offset = filter.grid.offsets[direction];
  const first = filter.grid.cellAt(x, y);
  for (let start = 0, i = 0; i < length; i++) {
    const cell = first + i * offset;
    if (i < length - 1 && hasDirection(layer.twoWaySteps(cell), direction)) continue;
    if (filter.allows(cell, false)) count = addEntrance(filter, count, first + start * offset, offset, i + 1 - start);
    start = i + 1;
  }
  return count;
}

/** Lists a cluster's portals, and returns their count. The grid's own rim needs none. */
export function findPortals(filter: GridFilter, column: i32, row: i32): i32 {
  const grid = filter.grid;
  const links = grid.links;
  const area = areaOfCluster(grid, column, row);
  const left = area.left;
  const top = area.top;
  const width = area.width;
  const height = area.height;
  let count = 0;
  for (let far = 0; far <= CLUSTER_SIZE; far += CLUSTER_SIZE) {
    if (top + far > 0 && top + far < grid.height - 1) count = addLine(filter, count, left, top + far, EAST, width);
    if (left + far > 0 && left + far < grid.width - 1) count = addLine(filter, count, left + far, top, SOUTH, height);
  }
  for (let y = top; y < top + height && links.openCount > 0; y++) {
    for (let cell = grid.cellAt(left, y), end = cell + width; cell < end; cell++) {
      if (links.touches(cell) && filter.allows(cell, false)) count = addPortal(count, cell);
    }
  }
  return count;
}
