// A crowd on a grid or a mesh. The code that moves it is generic over a ground, which has these members:
//
//   isUniform                          whether a shorter way is always a cheaper one
//   costAt(body)                       what a unit of length costs where a body stands
//   walk(body, x, y, height, reach)    straight to a point, for a cost of at most `reach`; returns what is left of that
//   sees(body, x, y, height)           whether it could walk straight there; a height of NaN stands for any floor
//   slide(body, dx, dy)                a short move that walls may turn aside; returns whether none did
//   addWalls(body, program, seconds)   keeps a velocity from leading into a wall
//   costOfLink(from, to)               between two waypoints; Infinity if it may not be taken
//   land(body, waypoint)               puts a body at the end of a link
import { Values } from "../../search/values";
import { Agents } from "../agents";
import { Body, GroundRoute } from "./body";
import { SpatialHash } from "./spatial-hash";

/** Which coordinates users see. */
@shared export enum Axes {
  Flat,
  YUp,
  ZUp,
}

@shared
@unmanaged
@final
export class Pedestrians {
  agents: Agents;
  hash: SpatialHash;
  bodies: Values<f64>;
  axes: Axes;
  avoids: bool;
  /** The ids in use, with those of one kind in a row. */
  members: Values<i32>;
  memberCount: i32;
  greatestSpeed: f64;
  /** About the farthest that one moves in the step under way. */
  longestStride: f64;
  /** For each goal, how many have settled at it. */
  settledCounts: Values<i32>;
  /** Counts the steps of avoidance, and the levels that have been given out. */
  stepCount: i32;
  levelCount: i32;
  /** The least and greatest x and y of each area that has been edited. The first is around all the others. */
  editedBoxes: Values<f64>;
  editedCount: i32;
  /** For each agent, 1 if its route is yet to be checked against edits. */
  isSuspect: Values<u8>;

  @inline body(id: i32): Body {
    return this.bodies.record<Body>(id);
  }

  @inline routeOf(id: i32): GroundRoute {
    return changetype<GroundRoute>(this.agents.routes[id]);
  }

  /** Writes a position or a velocity as users see it. */
  @inline write(into: Values<f32>, id: i32, x: f64, y: f64, height: f64): void {
    if (this.axes == Axes.Flat) {
      into[2 * id] = <f32>x;
      into[2 * id + 1] = <f32>y;
    } else {
      const isYUp = this.axes == Axes.YUp;
      into[3 * id] = <f32>(isYUp ? y : x);
      into[3 * id + 1] = <f32>(isYUp ? height : y);
      into[3 * id + 2] = <f32>(isYUp ? x : height);
    }
  }
}

export function showBody(crowd: Pedestrians, id: i32): void {
  const body = crowd.body(id);
  crowd.write(crowd.agents.positions, id, body.x + body.linkX, body.y + body.linkY, body.height + body.linkHeight);
}
