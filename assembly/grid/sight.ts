// Straight lines between the centres of cells.
import { directionOf, EAST, hasDirection, NORTH, SOUTH, WEST } from "./directions";
import { GridFilter } from "./filter";
import { Grid, Layout } from "./grid";

export function canStep(filter: GridFilter, x: i32, y: i32, dx: i32, dy: i32): bool {
  return hasDirection(filter.movesOf(filter.grid.cellAt(x, y), false), directionOf(dx, dy));
}

/** Whether a line may pass exactly through the corner between two cells. Four moves know no diagonal, but lines do. */
export function passesCorner(filter: GridFilter, x: i32, y: i32, dx: i32, dy: i32): bool {
  const grid = filter.grid;
  if (!grid.contains(x + dx, y + dy) || !filter.canEnter(x + dx, y + dy)) return false;
  const walls = <i32>!filter.canEnter(x + dx, y) + <i32>!filter.canEnter(x, y + dy);
  if (walls > grid.corners) return false;
  if (grid.layout == Layout.Eight) return canStep(filter, x, y, dx, dy);
  // Then it must get by a thin wall as it would by a thick one.
  const across = canStep(filter, x, y, dx, 0) && canStep(filter, x + dx, y, 0, dy);
  const down = canStep(filter, x, y, 0, dy) && canStep(filter, x, y + dy, dx, 0);
  return <i32>!across + <i32>!down <= grid.corners;
}

/**
 * On square cells: the cost of the cells along a line, each by the length of line in it; Infinity if the line is
 * blocked. It visits every cell that the line enters (Amanatides and Woo, 1987), in whole numbers.
 */
export function costOfLine(filter: GridFilter, from: i32, to: i32): f64 {
  const width = filter.grid.width;
  let x = from % width;
  let y = from / width;
  if (!filter.layer.isOpen(x, y)) return Infinity;
  const spanX = abs((to % width) - x);
  const spanY = abs(to / width - y);
  const dx = to % width < x ? -1 : 1;
  const dy = to / width < y ? -1 : 1;
  const alongX = dx < 0 ? WEST : EAST;
  const alongY = dy < 0 ? NORTH : SOUTH;
  // The sum is brought up to date only where the cost changes. `entered` is the share of the line that it covers.
  let sum: f64 = 0;
  let entered: f64 = 0;
  let rate = filter.entryCost(from);
  for (let doneX = 0, doneY = 0; doneX < spanX || doneY < spanY;) {
    // The line meets the next column at (2 doneX + 1) / (2 spanX) of its length, and the next row likewise.
    const order = (2 * doneX + 1) * spanY - (2 * doneY + 1) * spanX;
    const byX = <i32>(order <= 0);
    const byY = <i32>(order >= 0);
    const passes = order
      ? hasDirection(filter.movesOf(y * width + x, false), select(alongX, alongY, byX))
      : passesCorner(filter, x, y, dx, dy);
    if (!passes) return Infinity;
    x += byX * dx;
    y += byY * dy;
    const nextRate = filter.entryCost(y * width + x);
    if (nextRate != rate) {
      const left = byX ? <f64>(2 * doneX + 1) / <f64>(2 * spanX) : <f64>(2 * doneY + 1) / <f64>(2 * spanY);
      sum += (left - entered) * rate;
      entered = left;
      rate = nextRate;
    }
    doneX += byX;
    doneY += byY;
  }
  return (sum + (1 - entered) * rate) * sqrt(<f64>spanX * <f64>spanX + <f64>spanY * <f64>spanY);
}

/** The hex that holds a point in cube coordinates; -1 outside the grid. */
function hexAt(grid: Grid, q: f64, r: f64): i32 {
  const s = -q - r;
  const offS = abs(nearest(s) - s);
  const offQ = abs(nearest(q) - q);
  const offR = abs(nearest(r) - r);
  let x = <i32>nearest(q);
  let y = <i32>nearest(r);
  if (offQ > offR && offQ > offS) x = -y - <i32>nearest(s);
  else if (offR > offS) y = -x - <i32>nearest(s);
  if (grid.layout == Layout.HexRows) x += (y + 1 - grid.shiftedParity) >> 1;
  else y += (x + 1 - grid.shiftedParity) >> 1;
  return grid.contains(x, y) ? y * grid.width + x : -1;
}

/** Whether the hexes along a line can be walked. The `nudge` picks a side where it runs between two. */
function isHexLineOpen(filter: GridFilter, from: i32, to: i32, nudge: f64): bool {
  const grid = filter.grid;
  const start = grid.positionOf(from);
  const q = start.x;
  const r = start.y;
  const end = grid.positionOf(to);
  const dq = end.x - q;
  const dr = end.y - r;
  const steps = max(max(abs(dq), abs(dr)), abs(dq + dr));
  for (let step: f64 = 1, cell = from; step <= steps; step++) {
    const next = hexAt(grid, q + (dq * step) / steps + nudge, r + (dr * step) / steps + 2 * nudge);
    const x = grid.xOf(cell);
    const y = grid.yOf(cell);
    if (next < 0 || !canStep(filter, x, y, grid.xOf(next) - x, grid.yOf(next) - y)) return false;
    cell = next;
  }
  return true;
}

export function isInSight(filter: GridFilter, from: i32, to: i32): bool {
  const grid = filter.grid;
  if (!grid.isHex) return costOfLine(filter, from, to) < Infinity;
  if (!filter.layer.isOpen(grid.xOf(from), grid.yOf(from))) return false;
  return isHexLineOpen(filter, from, to, 1e-7) || isHexLineOpen(filter, from, to, -1e-7);
}
