// The clusters that a search treats in a special way. A cluster's marks are kept in the state whose id is its number,
// so that they are cleared with the search.
import { SPACE_FLAG } from "../../search/state";
import { Area } from "../area";
import { GridSearch } from "../search";
import { firstClusterAt, lastClusterAt } from "./clusters";

/** It is searched cell by cell, since its legs do not tell how to get past an avoided cell, or to or from an end. */
export const STEPWISE: u32 = SPACE_FLAG;
/** It holds the only target, which is reached by walking the target's legs backward, at about the same cost. */
export const HOLDS_TARGET: u32 = SPACE_FLAG << 1;

@inline export function marksOfCluster(search: GridSearch, column: i32, row: i32): u32 {
  return search.main.state(row * search.clusters.across + column).marks;
}

function markArea(search: GridSearch, area: Area, flag: u32): void {
  const clusters = search.clusters;
  for (let row = firstClusterAt(area.top); row <= lastClusterAt(area.bottom, clusters.down); row++) {
    for (let column = firstClusterAt(area.left); column <= lastClusterAt(area.right, clusters.across); column++) {
      search.main.mark(row * clusters.across + column, flag);
    }
  }
}

export function markClusters(search: GridSearch): void {
  const grid = search.grid;
  const filter = search.filter;
  const sources = search.query.sources;
  const targets = search.query.targets;
  // A path that is walked backward costs a little more or less, which `maxCost` would not allow for.
  const walksBack = targets.count == 1 && grid.barredCount == 0 && search.query.maxCost == Infinity;
  for (let i = 0; i < targets.count; i++)
    markArea(search, grid.areaOf(targets.nodes[i]), walksBack ? HOLDS_TARGET : STEPWISE);
  for (let i = 0; i < sources.count && filter.allowsBlockedStart; i++)
    markArea(search, grid.areaOf(sources.nodes[i]), STEPWISE);
  for (let i = 0; i < filter.avoidedCount; i++) markArea(search, filter.areaOfAvoided(i), STEPWISE);
}
