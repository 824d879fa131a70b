// A crowd on a graph. An agent on a segment is its end, its velocity and the time at which it is due there. So a frame
// needs no more than that to place it, and no error builds up.
import { GraphFilter } from "../../graph/filter";
import { Graph } from "../../graph/graph";
import { Values } from "../../search/values";
import { Agents } from "../agents";
import { Exits, RoadRoute } from "./route";

@shared export enum DriverFlag {
  /** It counts in the load of its edge. */
  Counted = 1,
  /** It waits out the delay of a turn, at the end of its edge. */
  Turning = 2,
  /** Its last edges are the beginning of a turn sequence. */
  InSequence = 4,
  /** It stands at a point that it was given, so it may set out on any edge there, such as the far side of a street. */
  Parked = 8,
}

/** An agent's progress. A share runs from 0 to 1 along an edge's shape, in the direction of travel. */
@unmanaged
@final
export class Driver {
  /** Where it will be when it is due, or else where it stands. */
  share: f64;
  /** Where its segment starts. */
  segmentStart: f32;
  /** How much of a turn's delay it has waited out at the end of this edge, or is due to. A new route keeps that. */
  waited: f32;
  /** The seconds that all of its edge takes it. */
  pace: f32;
  shapeLength: f32;
  segment: i32;
  /** The next bit of its route, and the steps after this edge. */
  cursor: u32;
  stepsLeft: i32;
  flags: i32;
}

/** float64 slots in a `Driver`. */
@shared export const DRIVER_SLOTS = 5;

@shared
@unmanaged
@final
export class Traffic {
  agents: Agents;
  graph: Graph;
  exits: Exits;
  /** The address of each kind's filter. */
  filters: Values<u32>;
  hasTurns: bool;
  clock: f64;

  /** For each agent: its directed edge, or its node inverted. */
  places: Values<i32>;
  drivers: Values<f64>;
  /** Infinity unless it is moving. */
  dueTimes: Values<f64>;
  /** x and y at its `share`. */
  anchors: Values<f32>;
  edgeLoads: Values<i32>;

  /** The directed edges of a route that is being packed or unpacked. */
  steps: Values<i32>;
  /** The next agent whose route is to be checked against edits, and how many are left. */
  checkAt: i32;
  uncheckedCount: i32;

  @inline driver(id: i32): Driver {
    return this.drivers.record<Driver>(id);
  }

  @inline routeOf(id: i32): RoadRoute {
    return changetype<RoadRoute>(this.agents.routes[id]);
  }

  @inline filterOf(id: i32): GraphFilter {
    return changetype<GraphFilter>(this.filters[this.agents.kinds[id]]);
  }
}
