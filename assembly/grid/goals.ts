// Spares a search the flood that would prove what a look at its targets shows.
import { nearnessToAim } from "../search/ends";
import { Search, Space } from "../search/search";
import { admits, markAvoided } from "./rules";

/** How far from a target that cannot be entered to look for the nearest cell that can. */
const LOOK_AROUND = 32;

/**
 * Whether a path could end on a cell, or if `reversed` start on it. The unit may stay on a source that it could not
 * enter.
 */
export function canEndAt(search: Search, cell: i32, reversed: bool): bool {
  if (search.space != Space.RuledGrid) return search.grid.isOpen(cell);
  return admits(search, cell, reversed) || (!reversed && search.sources.costOf(cell) < Infinity);
}

function canEndAtSomeTarget(search: Search): bool {
  for (let i = 0; i < search.targets.count; i++) if (canEndAt(search, search.targets.nodes[i], false)) return true;
  return false;
}

/** How near to the only aim, at `cell`, a path could end at best; -1 if that is not close by. */
function nearestApproach(search: Search, cell: i32): f64 {
  const grid = search.grid;
  const aimX = cell % grid.width;
  const aimY = cell / grid.width;
  let least: f64 = Infinity;
  for (let ring = 0; ring <= LOOK_AROUND && <f64>ring < least; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
        const x = aimX + dx;
        const y = aimY + dy;
        if (!grid.contains(x, y) || !canEndAt(search, y * grid.width + x, false)) continue;
        least = min(least, nearnessToAim(search, grid.positionAt(x, y), 0));
      }
    }
  }
  return least <= LOOK_AROUND ? least : -1;
}

/**
 * Starts a search on a cleared frontier. The components play no part, so a path never depends on how fresh they are.
 */
export function lookAtTargets(search: Search): void {
  if (search.space == Space.RuledGrid) markAvoided(search);
  if (search.floods || search.within >= 0 || canEndAtSomeTarget(search)) return;
  search.separated = true;
  if (!search.closest || search.aimCount != 1) return;
  // Nothing can be closer than the nearest cell that may be entered, so the search may stop at one of those.
  search.within = nearestApproach(search, search.aimedNode);
  search.aims[3] = 0;
}
