// Pulls a path taut along straight lines.
import { PathBuffer } from "../search/path";
import { Values } from "../search/values";
import { GridFilter } from "./filter";
import { fitsAt } from "./layer";
import { costOfLine } from "./sight";

/** Rounding must not make a line seem more expensive than the steps that it lies on. */
const TOLERANCE_FACTOR: f64 = 1 + 1e-9;

/** A cell at which a path starts, turns or ends, with what the path has cost so far. */
@unmanaged
@final
class Bend {
  /** As the steps count it, by the cell that each enters. */
  stepped: f64;
  /** As a line counts it, by its length in each cell. */
  drawn: f64;
  cell: i64;

  @inline set(cell: i64, stepped: f64, drawn: f64): void {
    this.cell = cell;
    this.stepped = stepped;
    this.drawn = drawn;
  }
}

function serves(filter: GridFilter, bends: Values<f64>, from: i32, to: i32): bool {
  const a = bends.record<Bend>(from);
  const b = bends.record<Bend>(to);
  const limit = TOLERANCE_FACTOR * min(b.stepped - a.stepped, b.drawn - a.drawn);
  return costOfLine(filter, <i32>a.cell, <i32>b.cell) <= limit;
}

/** Goes from bend to bend, each time to about the farthest that a straight line serves as well. Returns the new last. */
function pull(filter: GridFilter, bends: Values<f64>, last: i32): i32 {
  let kept = 0;
  for (let at = 0; at < last;) {
    let reached = serves(filter, bends, at, last) ? last : at + 1;
    // Strides double while they succeed and halve once they fail.
    for (let stride = 1, grows = true; stride >= 1; stride = grows ? 2 * stride : stride >> 1) {
      if (reached + stride < last && serves(filter, bends, at, reached + stride)) reached += stride;
      else grows = false;
    }
    const bend = bends.record<Bend>((at = reached));
    bends.record<Bend>(++kept).set(bend.cell, bend.stepped, bend.drawn);
  }
  return kept;
}

/** Whether a move may be part of a line: no link joins its cells, and it does not leave a blocked start. */
function isWalked(filter: GridFilter, from: i32, to: i32): bool {
  const links = filter.grid.links;
  for (let link = links.first(from, false); link >= 0; link = links.next(link, false)) {
    if (links.far(link, false) == to) return false;
  }
  return !filter.allowsBlockedStart || fitsAt(filter.layer, from);
}

/** Replaces the cells of a legal path over square cells by those at which its lines end. */
export function smoothPath(filter: GridFilter, path: PathBuffer): void {
  const grid = filter.grid;
  const cells = path.nodes;
  const bends = path.stepCosts;
  let length = 0;
  for (let index = 0; index < path.length; index++) {
    let last = 0;
    let stepped: f64 = 0;
    let drawn: f64 = 0;
    bends.record<Bend>(0).set(cells[index], 0, 0);
    for (let heading = 0; index + 1 < path.length && isWalked(filter, cells[index], cells[index + 1]); index++) {
      const from = cells[index];
      const to = cells[index + 1];
      const dy = grid.yOf(to) - grid.yOf(from);
      const dx = to - from - dy * grid.width;
      const distance = dx && dy ? Math.SQRT2 : 1;
      stepped += distance * filter.entryCost(to);
      drawn += (distance * (filter.entryCost(from) + filter.entryCost(to))) / 2;
      last += <i32>(3 * dy + dx != heading);
      heading = 3 * dy + dx;
      bends.record<Bend>(last).set(to, stepped, drawn);
    }
    // The second pull drops the bends that the first had to keep until it knew the next one.
    last = pull(filter, bends, pull(filter, bends, last));
    for (let i = 0; i <= last; i++) cells[length++] = <i32>bends.record<Bend>(i).cell;
  }
  path.length = length;
}
