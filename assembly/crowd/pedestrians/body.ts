// An agent on a grid or a mesh, and its route. Both are seen from above.
import { RouteHeader } from "../agents";

@shared export enum BodyFlag {
  /** A wall was in its way in the last step. */
  AtWall = 1,
  /** It has lost sight of its waypoint, and heads back to its path. */
  Astray = 2,
  /** It gives way to an agent of higher rank. */
  Pushed = 4,
  /** It is pushed against a wall, and tries to get out to one side or the other. */
  DodgesLeft = 8,
  DodgesRight = 16,
}

@shared
@unmanaged
@final
export class Body {
  x: f64;
  y: f64;
  height: f64;
  /** The point that it steers for. */
  targetX: f64;
  targetY: f64;
  /** What is left of the cost of the link that it is on. It counts as being at the link's end already. */
  linkLeft: f64;
  /** How far from that end it is shown. */
  linkX: f32;
  linkY: f32;
  linkHeight: f32;
  /** Its cell, or its live polygon and that one's base. */
  place: i32;
  base: i32;
  /** On a mesh: it can move this far without leaving its polygon. */
  room: f32;
  /** The waypoint that it is heading for. */
  cursor: i32;
  flags: i32;

  radius: f32;
  /** From its position to its centre, along both axes. It is 0 unless it covers several cells. */
  offset: f32;
  velocityX: f32;
  velocityY: f32;
  /** The unit direction in which it wants to go, or zeros. */
  headingX: f32;
  headingY: f32;
  /** How far it looks for neighbours. */
  range: f32;
  /** The share of its speed that it has lately lost, from 0 to 2. */
  frustration: f32;
  /** `right-of-way.ts` explains these. */
  level: i32;
  rank: i32;
  patience: f32;
  /** How often its patience has run out since it last made headway. */
  setbacks: i32;

  @inline get isAtRest(): bool {
    return this.headingX == 0 && this.headingY == 0;
  }

  @inline get isDodging(): bool {
    return (this.flags & (BodyFlag.DodgesLeft | BodyFlag.DodgesRight)) != 0;
  }

  @inline standAt(other: Body): void {
    this.x = other.x;
    this.y = other.y;
    this.height = other.height;
    this.place = other.place;
    this.base = other.base;
    this.room = other.room;
  }
}

/** float64 slots in a `Body`. */
@shared export const BODY_SLOTS = 16;

/** The `link` of a waypoint that is walked to. */
@shared export const NO_LINK = -1;

@unmanaged
@final
export class Waypoint {
  x: f64;
  y: f64;
  height: f64;
  /** On a mesh, the id of the link that leads to it. On a grid, 0 for any move that is not along a line. */
  link: f64;

  @inline get isWalkedTo(): bool {
    return this.link == NO_LINK;
  }
}

/** The waypoints follow it. What comes after those is the facade's. */
@unmanaged
@final
export class GroundRoute extends RouteHeader {
  @inline waypoint(index: i32): Waypoint {
    return changetype<Waypoint>(changetype<usize>(this) + offsetof<GroundRoute>() + index * offsetof<Waypoint>());
  }
}

/** What a walk returns if it has not got to its end. */
export const OUT_OF_REACH: f64 = -1;
export const BLOCKED: f64 = -2;

/** A copy of a body that may be moved to see how far it gets. Good until the next call. */
export function probeOf(body: Body): Body {
  const probe = changetype<Body>(memory.data(offsetof<Body>(), 8));
  probe.standAt(body);
  return probe;
}
