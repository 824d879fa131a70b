// The clusters that a search steps through cell by cell: those that hold an end or an avoided cell.
import { Endpoints } from "../../search/query";
import { SPACE_FLAG } from "../../search/state";
import { Area } from "../area";
import { GridSearch } from "../search";
import { firstClusterAt, lastClusterAt } from "./clusters";

/** It is kept in the state whose id is the cluster's number, so that it is cleared with the search. */
const STEPWISE: u32 = SPACE_FLAG;

@inline export function isStepwise(search: GridSearch, column: i32, row: i32): bool {
  return (search.main.state(row * search.clusters.across + column).marks & STEPWISE) != 0;
}

function markArea(search: GridSearch, area: Area): void {
  const clusters = search.clusters;
  for (let row = firstClusterAt(area.top); row <= lastClusterAt(area.bottom, clusters.down); row++) {
    for (let column = firstClusterAt(area.left); column <= lastClusterAt(area.right, clusters.across); column++) {
      search.main.mark(row * clusters.across + column, STEPWISE);
    }
  }
}

function markEnds(search: GridSearch, ends: Endpoints): void {
  for (let i = 0; i < ends.count; i++) markArea(search, search.grid.areaOf(ends.nodes[i]));
}

export function markStepwise(search: GridSearch): void {
  markEnds(search, search.query.sources);
  markEnds(search, search.query.targets);
  for (let i = 0; i < search.filter.avoidedCount; i++) markArea(search, search.filter.areaOfAvoided(i, 0));
}
