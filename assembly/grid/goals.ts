// Spares a search the flood that would prove what a look at its targets shows.
import { flagSources, nearnessToAim } from "../search/ends";
import { Search } from "../search/search";
import { fits } from "./rules";

/** How far from a target that is out of reach to look for the nearest cell that may not be. */
const LOOK_AROUND = 32;

/** Whether the unit could end on some target. It may stay on a source that it could not enter. */
export function fitsSomeTarget(search: Search): bool {
  const targets = search.targets, width = search.grid.width;
  for (let i = 0; i < targets.count; i++) {
    const cell = targets.nodes[i];
    if (fits(search, cell % width, cell / width) || search.sources.costOf(cell) < Infinity) return true;
  }
  return false;
}

/** How near to the only aim, at `cell`, the sources' components come; -1 if they are not close by. */
export function nearestApproach(search: Search, cell: i32): f64 {
  const grid = search.grid, aimX = cell % grid.width, aimY = cell / grid.width;
  let least: f64 = Infinity;
  flagSources(search, true);
  for (let ring = 1; ring <= LOOK_AROUND && <f64>ring < least; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
        const x = aimX + dx, y = aimY + dy;
        if (!grid.contains(x, y) || !grid.isOpen(y * grid.width + x) || !search.components.isFlagged(y * grid.width + x)) continue;
        least = min(least, nearnessToAim(search, grid.positionAt(x, y), 0));
      }
    }
  }
  flagSources(search, false);
  return least <= LOOK_AROUND ? least : -1;
}
