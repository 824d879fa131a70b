// The least cost of all but a few cells, so that one cell of road need not weaken the heuristic everywhere. It is read
// from the tree of least costs, in which costs are their bits.
import { Values } from "../search/values";
import { groupsOf } from "./extremes";
import { Grid } from "./grid";

/** How many of the cheapest costs may be ignored. */
const MAX_COSTS = 4;

/** Of the cells that `tally` has seen: how many cost no more than its bound, and the least cost of the others. */
let cheapCount = 0;
let nextCost = 0;

/** The costs, and then each level of the tree. */
@inline function levels(): Values<Values<i32>> {
  return changetype<Values<Values<i32>>>(memory.data(32));
}

function tally(levels: Values<Values<i32>>, level: i32, group: i32, bound: i32, most: i32): void {
  for (let index = group << 4; index < (group + 1) << 4 && cheapCount <= most; index++) {
    const cost = levels[level][index];
    if (cost > bound) nextCost = min(nextCost, cost);
    else if (level == 0) cheapCount++;
    else tally(levels, level - 1, index, bound, most);
  }
}

/** Sets a grid's `commonCost` and `shortfall`, ignoring up to `most` cells. */
export function findCommonCost(grid: Grid, most: i32): void {
  const all = levels();
  let top = 1;
  all[0] = changetype<Values<i32>>(grid.costs);
  all[1] = grid.leastTree;
  for (let count = groupsOf(grid.width * grid.height); count > 1; count = groupsOf(count), top++) {
    all[top + 1] = all[top].from(groupsOf(count) << 4);
  }
  grid.commonCost = grid.leastCost;
  grid.shortfall = 0;
  for (let round = 0; round < MAX_COSTS && grid.commonCost < grid.greatestCost; round++) {
    cheapCount = 0;
    nextCost = i32.MAX_VALUE;
    tally(all, top, 0, reinterpret<i32>(grid.commonCost), most);
    if (cheapCount > most) return;
    grid.shortfall += <f64>cheapCount * (<f64>reinterpret<f32>(nextCost) - <f64>grid.commonCost);
    grid.commonCost = reinterpret<f32>(nextCost);
  }
}
