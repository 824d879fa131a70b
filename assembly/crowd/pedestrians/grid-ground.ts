// A grid as ground to walk on. A cell is the unit square around its x and y.
import { directionOf, hasDirection } from "../../grid/directions";
import { GridFilter } from "../../grid/filter";
import { scratchStep, writeMoveCost } from "../../grid/path";
import { canStep, passesCorner } from "../../grid/sight";
import { lengthOf } from "../../navmesh/mesh";
import { greater, lesser } from "../../search/values";
import { BLOCKED, Body, OUT_OF_REACH, probeOf, Waypoint } from "./body";
import { VelocityProgram } from "./velocity-program";

/** A line that comes this near to the corner of a cell goes through it. */
const AT_CORNER: f64 = 1e-7;
/** A body keeps its radius from walls, within these bounds. So it fits any corridor, and float32 shows it outside. */
const LEAST_CLEARANCE: f64 = 0.01;
const MOST_CLEARANCE: f64 = 0.45;

/** Whether a diagonal step could be taken as two straight ones, by way of one side, or of both. */
@inline function sidesOpen(filter: GridFilter, x: i32, y: i32, dx: i32, dy: i32): i32 {
  const across = canStep(filter, x, y, dx, 0) && canStep(filter, x + dx, y, 0, dy);
  const down = canStep(filter, x, y, 0, dy) && canStep(filter, x, y + dy, dx, 0);
  return <i32>across + <i32>down;
}

@shared
@unmanaged
@final
export class GridGround {
  filter: GridFilter;
  /** Whether bodies have a size, so that none passes where walls touch. */
  hasBodies: bool;

  @inline get isUniform(): bool {
    return this.filter.grid.isUniform && !this.filter.hasFactors;
  }

  @inline cellOf(waypoint: Waypoint): i32 {
    return this.filter.grid.cellAt(<i32>waypoint.x, <i32>waypoint.y);
  }

  @inline costAt(body: Body): f64 {
    return this.filter.entryCost(body.place);
  }

  /** Whether a diagonal step leads between walls that touch, and bodies cannot walk it. */
  isSqueeze(x: i32, y: i32, dx: i32, dy: i32): bool {
    return this.hasBodies && sidesOpen(this.filter, x, y, dx, dy) == 0;
  }

  /** It pays for each cell by the length of line in it (Amanatides and Woo, 1987). */
  walk(body: Body, toX: f64, toY: f64, _height: f64, reach: f64): f64 {
    const filter = this.filter;
    const grid = filter.grid;
    const length = lengthOf(toX - body.x, toY - body.y);
    if (length == 0) return reach;
    const unitX = (toX - body.x) / length;
    const unitY = (toY - body.y) / length;
    const dx = unitX < 0 ? -1 : 1;
    const dy = unitY < 0 ? -1 : 1;
    let y = grid.yOf(body.place);
    let x = body.place - y * grid.width;
    let done: f64 = 0;
    let result = OUT_OF_REACH;
    while (true) {
      const toColumn = unitX == 0 ? Infinity : (<f64>x + 0.5 * dx - body.x) / unitX;
      const toRow = unitY == 0 ? Infinity : (<f64>y + 0.5 * dy - body.y) / unitY;
      const end = greater(lesser(lesser(toColumn, toRow), length), done);
      const rate = this.costAt(body);
      if ((end - done) * rate > reach) {
        done += reach / rate;
        break;
      }
      if (reach < Infinity && end > done) reach -= (end - done) * rate;
      done = end;
      if (done == length) {
        body.x = toX;
        body.y = toY;
        return reach;
      }
      const stepX = toColumn < toRow + AT_CORNER ? dx : 0;
      const stepY = toRow < toColumn + AT_CORNER ? dy : 0;
      const passes =
        stepX && stepY
          ? passesCorner(filter, x, y, dx, dy) && !this.isSqueeze(x, y, dx, dy)
          : hasDirection(filter.movesOf(body.place, false), directionOf(stepX, stepY));
      if (!passes) {
        result = BLOCKED;
        break;
      }
      body.place = grid.cellAt((x += stepX), (y += stepY));
    }
    const inside = result == BLOCKED ? 0.5 - LEAST_CLEARANCE : 1;
    body.x = <f64>x + lesser(greater(body.x + done * unitX - <f64>x, -inside), inside);
    body.y = <f64>y + lesser(greater(body.y + done * unitY - <f64>y, -inside), inside);
    return result;
  }

  sees(body: Body, x: f64, y: f64, _height: f64): bool {
    return this.walk(probeOf(body), x, y, 0, Infinity) >= 0;
  }

  @inline slide(body: Body, dx: f64, dy: f64): bool {
    return this.walk(body, body.x + dx, body.y + dy, 0, Infinity) >= 0;
  }

  /** The two sides of its cell that it is nearer to, or else the corner between those. */
  addWalls(body: Body, program: VelocityProgram, seconds: f64): void {
    const filter = this.filter;
    const moves = filter.movesOf(body.place, false);
    if (moves == 0xff && !filter.layer.barred.exists) return;
    const y = filter.grid.yOf(body.place);
    const x = body.place - y * filter.grid.width;
    const clearance = lesser(greater(<f64>(body.radius - body.offset), LEAST_CLEARANCE), MOST_CLEARANCE);
    for (let side = -1; side <= 1; side += 2) {
      if (!hasDirection(moves, directionOf(side, 0)))
        program.addWall(side, 0, 0.5 - side * (body.x - <f64>x) - clearance, seconds);
      if (!hasDirection(moves, directionOf(0, side)))
        program.addWall(0, side, 0.5 - side * (body.y - <f64>y) - clearance, seconds);
    }
    const dx = body.x < <f64>x ? -1 : 1;
    const dy = body.y < <f64>y ? -1 : 1;
    if (!hasDirection(moves, directionOf(dx, 0)) || !hasDirection(moves, directionOf(0, dy))) return;
    const cornerX = <f64>x + 0.5 * dx - body.x;
    const cornerY = <f64>y + 0.5 * dy - body.y;
    const distance = lengthOf(cornerX, cornerY);
    if (distance > 0 && sidesOpen(filter, x, y, dx, dy) < 2)
      program.addWall(cornerX / distance, cornerY / distance, distance - clearance, seconds);
  }

  costOfLink(from: Waypoint, to: Waypoint): f64 {
    const step = scratchStep();
    const bits = this.filter.headingBits;
    this.filter.headingBits = 0;
    writeMoveCost(this.filter, this.cellOf(from), this.cellOf(to), false, step);
    this.filter.headingBits = bits;
    return step.cost;
  }

  land(body: Body, waypoint: Waypoint): void {
    body.place = this.cellOf(waypoint);
  }
}
