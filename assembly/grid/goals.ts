// What a grid knows of a search's goals before it starts.
import { straightLine } from "../search/position";
import { Goal } from "../search/query";
import { GridSearch } from "./search";

/** How far from a target that cannot be entered to look for the nearest cell that can. */
const LOOK_AROUND = 32;

/** Whether a path could end on a cell. The unit may stay on a source that it could not enter. */
export function canEndAt(search: GridSearch, cell: i32): bool {
  return search.filter.allows(cell, false) || search.query.sources.costOf(cell) < Infinity;
}

/** How near to a goal a path could end at best; -1 if that is not close by. */
function nearestApproach(search: GridSearch, goal: Goal): f64 {
  const grid = search.grid;
  const goalX = grid.xOf(<i32>goal.node);
  const goalY = grid.yOf(<i32>goal.node);
  let least: f64 = Infinity;
  for (let radius = 0; radius <= LOOK_AROUND && <f64>radius < least; radius++) {
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx += abs(dy) == radius ? 1 : 2 * radius) {
        const x = goalX + dx;
        const y = goalY + dy;
        if (!grid.contains(x, y) || !canEndAt(search, grid.cellAt(x, y))) continue;
        least = min(least, straightLine(grid.norm, grid.positionAt(x, y), goal));
      }
    }
  }
  return least <= LOOK_AROUND ? least : -1;
}

/**
 * Spares a search the work of proving that no target can be entered. The components play no part, so a path never
 * depends on how fresh they are.
 */
export function inspectTargets(search: GridSearch): void {
  const query = search.query;
  if (query.isOneToAll || query.within >= 0) return;
  for (let i = 0; i < query.targets.count; i++) if (canEndAt(search, query.targets.nodes[i])) return;
  search.isProvedUnreachable = true;
  if (!query.closest || query.goalCount != 1) return;
  // Nothing can be closer than the nearest cell that may be entered, so the search may stop at one of those. That path
  // is partial, and does not pay the target's own cost.
  query.within = nearestApproach(search, query.goal(0));
  query.goal(0).cost = 0;
  query.maxCost = query.maxCostToNode;
}

/** Makes the entrance of every link a goal of the heuristic, at the least that any link and the walk on can cost. */
export function addLinkGoals(search: GridSearch): void {
  const grid = search.grid;
  const links = grid.links;
  const heuristic = search.main.heuristic;
  if (heuristic.boxCount == 0) return;
  let least: f64 = Infinity;
  for (let i = 0; i < links.openCount; i++) {
    const link = links.open[i];
    least = min(least, <f64>links.costs[link] + heuristic.at(grid.positionOf(links.far(link, false))));
  }
  for (let i = 0; i < links.openCount; i++) {
    heuristic.add(grid.positionOf(links.far(links.open[i], true)), 0, least, i, links.openCount);
  }
}
