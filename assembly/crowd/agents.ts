// What every agent of a crowd has, whatever the map: one column for each field, by id.
import { Values } from "../search/values";

@shared export enum Phase {
  /** The id is not in use. */
  Free,
  Idle,
  /** It has come to the end of its route, and stands there. */
  Settled,
  /** It waits for a route. */
  Waiting,
  Moving,
}

/** The start of a route's block of memory. */
@unmanaged
export class RouteHeader {
  byteCount: u32;
  /** Of steps on a graph, and of waypoints elsewhere. */
  count: i32;
}

@shared
@unmanaged
@final
export class Agents {
  /** All ids are below this. The columns have room for a multiple of four. */
  count: i32;
  /** What users read. */
  positions: Values<f32>;
  velocities: Values<f32>;
  states: Values<u16>;
  /** The rest of each `PathInformation`: origin and destination; distance, duration and cost; methods. */
  ends: Values<i32>;
  totals: Values<f32>;
  methods: Values<u16>;

  phases: Values<u8>;
  speeds: Values<f32>;
  /** The facade's numbers for its query and its goal. */
  kinds: Values<i32>;
  goals: Values<i32>;
  /** The address of its route, or 0. */
  routes: Values<u32>;

  /** Those that the kernel has made `Settled` or `Waiting`. None is listed twice before the facade reads it. */
  halted: Values<i32>;
  haltedCount: i32;

  @inline isMoving(id: i32): bool {
    return this.phases[id] == Phase.Moving;
  }

  @inline halt(id: i32, phase: Phase): void {
    this.phases[id] = <u8>phase;
    this.halted[this.haltedCount++] = id;
  }
}
