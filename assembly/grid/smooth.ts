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
class Waypoint {
  /** As the steps count it, by the cell that each enters. */
  stepCost: f64;
  /** As a line counts it, by its length in each cell. */
  lineCost: f64;
  cell: i64;

  @inline set(cell: i64, stepCost: f64, lineCost: f64): void {
    this.cell = cell;
    this.stepCost = stepCost;
    this.lineCost = lineCost;
  }
}

function isLineAsCheap(filter: GridFilter, waypoints: Values<f64>, from: i32, to: i32): bool {
  const a = waypoints.record<Waypoint>(from);
  const b = waypoints.record<Waypoint>(to);
  const limit = TOLERANCE_FACTOR * min(b.stepCost - a.stepCost, b.lineCost - a.lineCost);
  return costOfLine(filter, <i32>a.cell, <i32>b.cell) <= limit;
}

/**
 * Goes from waypoint to waypoint, each time to about the farthest that a straight line reaches as cheaply. Returns the
 * new last.
 */
function pullString(filter: GridFilter, waypoints: Values<f64>, last: i32): i32 {
  let kept = 0;
  for (let at = 0; at < last;) {
    let reached = isLineAsCheap(filter, waypoints, at, last) ? last : at + 1;
    // Spans double while they succeed and halve once they fail.
    for (let span = 1, grows = true; span >= 1; span = grows ? 2 * span : span >> 1) {
      if (reached + span < last && isLineAsCheap(filter, waypoints, at, reached + span)) reached += span;
      else grows = false;
    }
    const waypoint = waypoints.record<Waypoint>((at = reached));
    waypoints.record<Waypoint>(++kept).set(waypoint.cell, waypoint.stepCost, waypoint.lineCost);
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
  const waypoints = path.stepCosts;
  let length = 0;
  for (let index = 0; index < path.length; index++) {
    let last = 0;
    let stepCost: f64 = 0;
    let lineCost: f64 = 0;
    waypoints.record<Waypoint>(0).set(cells[index], 0, 0);
    for (let heading = 0; index + 1 < path.length && isWalked(filter, cells[index], cells[index + 1]); index++) {
      const from = cells[index];
      const to = cells[index + 1];
      const dy = grid.yOf(to) - grid.yOf(from);
      const dx = to - from - dy * grid.width;
      const distance = dx && dy ? Math.SQRT2 : 1;
      stepCost += distance * filter.entryCost(to);
      lineCost += (distance * (filter.entryCost(from) + filter.entryCost(to))) / 2;
      last += <i32>(3 * dy + dx != heading);
      heading = 3 * dy + dx;
      waypoints.record<Waypoint>(last).set(to, stepCost, lineCost);
    }
    // The second pass drops the waypoints that the first had to keep until it knew the next one.
    last = pullString(filter, waypoints, pullString(filter, waypoints, last));
    for (let i = 0; i <= last; i++) cells[length++] = <i32>waypoints.record<Waypoint>(i).cell;
  }
  path.length = length;
}
