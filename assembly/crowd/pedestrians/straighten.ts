// Turns the cells of a path over a grid into waypoints.
import { fitsAt } from "../../grid/layer";
import { scratchStep, writeMoveCost } from "../../grid/path";
import { smoothPath } from "../../grid/smooth";
import { PathBuffer } from "../../search/path";
import { Values } from "../../search/values";
import { NO_LINK, Waypoint } from "./body";
import { GridGround } from "./grid-ground";

/** Whether a move is taken as a link is: from one cell to the other, in the time that its cost says. */
function isTakenAsLink(ground: GridGround, from: i32, to: i32): bool {
  const filter = ground.filter;
  const grid = filter.grid;
  if (grid.isHex || (filter.allowsBlockedStart && !fitsAt(filter.layer, from))) return true;
  if (grid.links.first(from, false) >= 0 && writeMoveCost(filter, from, to, false, scratchStep())) return true;
  if (!ground.hasBodies) return false;
  const dx = grid.xOf(to) - grid.xOf(from);
  const dy = grid.yOf(to) - grid.yOf(from);
  return dx != 0 && dy != 0 && ground.isSqueeze(grid.xOf(from), grid.yOf(from), dx, dy);
}

/** Smooths a legal path between its links. There must be room for a waypoint at each cell. Returns their count. */
export function straighten(ground: GridGround, path: PathBuffer, into: Values<f64>): i32 {
  const filter = ground.filter;
  const grid = filter.grid;
  const cells = path.nodes;
  const length = path.length;
  const corners = grid.corners;
  const headingBits = filter.headingBits;
  filter.headingBits = 0;
  let count = 0;
  for (let first = 0, end = 1; first < length; first = end++) {
    while (end < length && !isTakenAsLink(ground, cells[end - 1], cells[end])) end++;
    path.nodes = cells.from(first);
    path.length = end - first;
    // No line may find a squeeze of its own.
    if (ground.hasBodies) grid.corners = min(corners, 1);
    smoothPath(filter, path);
    grid.corners = corners;
    for (let i = 0; i < path.length; i++) {
      const waypoint = into.record<Waypoint>(count++);
      waypoint.x = grid.xOf(path.nodes[i]);
      waypoint.y = grid.yOf(path.nodes[i]);
      waypoint.height = 0;
      waypoint.link = i == 0 && first > 0 ? 0 : NO_LINK;
    }
  }
  path.nodes = cells;
  filter.headingBits = headingBits;
  return count;
}
