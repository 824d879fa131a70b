// What a grid knows of a search's goals before it starts.
import { Goal } from "../search/query";
import { GridSearch } from "./search";

/** How far from a target that cannot be reached to look for the nearest cell that may be. */
const LOOK_AROUND = 32;

/** Whether a path could end on a cell. The unit may stay on a source that it could not enter. */
export function canEndAt(search: GridSearch, cell: i32): bool {
  const filter = search.filter;
  if (search.staysInRegion && filter.layer.regions.labels[cell] != search.region) return false;
  return filter.allows(cell, false) || (filter.allows(cell, true) && search.query.sources.costOf(cell) < Infinity);
}

/** How near to a goal a path could end at best; Infinity if not within `farthest`. It looks at ring after ring. */
function nearestApproach(search: GridSearch, goal: Goal, farthest: f64): f64 {
  const grid = search.grid;
  const query = search.query;
  const goalX = grid.xOf(<i32>goal.node);
  const goalY = grid.yOf(<i32>goal.node);
  let least: f64 = Infinity;
  for (let radius = 0; <f64>radius <= farthest && <f64>radius < least; radius++) {
    const before = <i32>query.extent + radius;
    for (let y = max(goalY - before, 0); y <= min(goalY + radius, grid.height - 1); y++) {
      const isWholeRow = radius == 0 || y == goalY - before || y == goalY + radius;
      const first = isWholeRow ? max(goalX - before, 0) : goalX - before;
      for (let x = first; x <= goalX + radius; x += isWholeRow ? 1 : before + radius) {
        if (!grid.contains(x, y) || !canEndAt(search, grid.cellAt(x, y))) continue;
        least = min(least, query.distanceTo(goal, grid.norm, grid.positionAt(x, y)));
      }
    }
  }
  return least <= farthest ? least : Infinity;
}

function mayArrive(search: GridSearch): bool {
  const query = search.query;
  if (query.within > LOOK_AROUND) return true;
  for (let i = 0; i < query.targets.count; i++) if (canEndAt(search, query.targets.nodes[i])) return true;
  for (let i = 0; i < query.goalCount && query.within >= 0; i++) {
    if (nearestApproach(search, query.goal(i), query.within) < Infinity) return true;
  }
  return false;
}

/** Spares a search the work of proving that it cannot end anywhere. */
export function inspectTargets(search: GridSearch): void {
  const query = search.query;
  if (query.isOneToAll || (!search.isProvedUnreachable && mayArrive(search))) return;
  search.isProvedUnreachable = true;
  if (!query.closest || query.goalCount != 1) return;
  // Nothing can be closer than the nearest cell that may be reached, so the search may stop at one of those. That path
  // is partial, and does not pay the target's own cost.
  const nearest = nearestApproach(search, query.goal(0), LOOK_AROUND);
  if (nearest < Infinity) query.within = nearest;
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
  let farthest: f64 = 0;
  for (let i = 0; i < links.openCount; i++) {
    const link = links.open[i];
    least = min(least, search.filter.linkCost(link) + heuristic.at(grid.positionOf(links.far(link, false))));
    farthest = max(farthest, heuristic.at(grid.positionOf(links.far(link, true))));
  }
  // Then no link leads nearer to a goal than its own entrance is.
  if (least >= farthest) return;
  for (let i = 0; i < links.openCount; i++) {
    heuristic.add(grid.positionOf(links.far(links.open[i], true)), 0, least, i, links.openCount);
  }
}

/** Picks the target that is nearest to the first source. */
export function chooseJumpTarget(search: GridSearch): void {
  const grid = search.grid;
  const targets = search.query.targets;
  const source = search.query.sources.nodes[0];
  let least = i32.MAX_VALUE;
  for (let i = 0; i < targets.count; i++) {
    const x = grid.xOf(targets.nodes[i]);
    const y = grid.yOf(targets.nodes[i]);
    const distance = abs(x - grid.xOf(source)) + abs(y - grid.yOf(source));
    if (distance >= least) continue;
    least = distance;
    search.targetX = x;
    search.targetY = y;
  }
}
