// The velocity nearest to a preferred one, within a disc and some half-planes. They are added one at a time, as in
// Seidel's linear programming (1991), the most important first.
import { greater, lesser } from "../../search/values";

/** There is room for the walls, and a limit for every neighbour. */
const MAX_PLANES = 160;
/** Lines whose angle has a smaller sine count as parallel. */
const PARALLEL: f64 = 1e-9;

/** The velocities whose component along a unit normal is at least `least`. */
@unmanaged
@final
class HalfPlane {
  x: f64;
  y: f64;
  least: f64;
}

@unmanaged
@final
export class VelocityProgram {
  /** The best velocity so far. */
  x: f64;
  y: f64;
  preferredX: f64;
  preferredY: f64;
  maxSpeed: f64;
  count: i32;
  /** Whether a wall has ruled out the preferred velocity. */
  isAtWall: bool;

  /** The only program. The preferred velocity must lie within the disc. */
  @inline static start(preferredX: f64, preferredY: f64, maxSpeed: f64): VelocityProgram {
    const program = changetype<VelocityProgram>(PROGRAM);
    program.x = program.preferredX = preferredX;
    program.y = program.preferredY = preferredY;
    program.maxSpeed = maxSpeed;
    program.count = 0;
    program.isAtWall = false;
    return program;
  }

  @inline private plane(index: i32): HalfPlane {
    return changetype<HalfPlane>(PLANES + index * offsetof<HalfPlane>());
  }

  /** Moves to the best velocity on the rim of a half-plane. Returns false if none is allowed. */
  private solveOnRim(x: f64, y: f64, least: f64): bool {
    const room = this.maxSpeed * this.maxSpeed - least * least;
    if (room < 0) return false;
    let high = sqrt(room);
    let low = -high;
    for (let i = 0; i < this.count; i++) {
      const other = this.plane(i);
      const rate = other.y * x - other.x * y;
      const lack = other.least - least * (other.x * x + other.y * y);
      if (rate > PARALLEL) low = greater(low, lack / rate);
      else if (rate < -PARALLEL) high = lesser(high, lack / rate);
      else if (lack > PARALLEL * this.maxSpeed) return false;
    }
    if (low > high + PARALLEL * this.maxSpeed) return false;
    const along = lesser(greater(this.preferredY * x - this.preferredX * y, low), high);
    this.x = least * x - along * y;
    this.y = least * y + along * x;
    return true;
  }

  /** A half-plane that leaves no velocity is eased by half, and left out if that does not help. */
  @inline add(x: f64, y: f64, least: f64): void {
    if (least <= -this.maxSpeed || this.count == MAX_PLANES) return;
    const now = this.x * x + this.y * y;
    if (now < least && !this.solveOnRim(x, y, least)) {
      least = (lesser(least, this.maxSpeed) + now) / 2;
      if (!this.solveOnRim(x, y, least)) least = now;
    }
    const plane = this.plane(this.count++);
    plane.x = x;
    plane.y = y;
    plane.least = least;
  }

  /** Something lies at a gap in a unit direction. Standing still is always allowed. */
  addLimit(x: f64, y: f64, gap: f64, seconds: f64): void {
    this.add(-x, -y, -greater(gap, 0.0) / seconds);
  }

  addWall(x: f64, y: f64, gap: f64, seconds: f64): void {
    if ((this.preferredX * x + this.preferredY * y) * seconds > gap) this.isAtWall = true;
    this.addLimit(x, y, gap, seconds);
  }
}

const PROGRAM = memory.data(offsetof<VelocityProgram>(), 8);
const PLANES = memory.data(MAX_PLANES * offsetof<HalfPlane>(), 8);
