import type { MapCore } from "../search/core.js";
import type { Effect } from "../search/edit.js";
import { HeldRoutes } from "./held-route.js";
import { InvalidationTracker } from "./invalidation.js";
import type { Request } from "./request.js";
import { Runner } from "./runner.js";
import { Upkeep } from "./upkeep.js";

/** All of a queue that a save holds. */
export class QueueState {
  readonly core: MapCore;
  /** In order of id. */
  readonly requests = new Map<number, Request>();
  /** Those that a load has made obsolete, which `onChange` has yet to hear of. */
  readonly unheard = new Set<Request>();
  readonly store: HeldRoutes;
  readonly tracker: InvalidationTracker;
  readonly upkeep: Upkeep;
  readonly runner: Runner;
  nextId = 1;
  nextSequence = 0;

  constructor(core: MapCore, tolerance: number) {
    this.core = core;
    this.store = new HeldRoutes(core);
    this.tracker = new InvalidationTracker(core, this.store, this.requests, tolerance);
    this.upkeep = new Upkeep(core);
    this.runner = new Runner(core, this.store.history, this.upkeep);
  }

  /** Notes that the map has changed in a way that is not known. */
  assumeEdit(effect: Effect): void {
    this.store.history.add({ effect });
    this.upkeep.notice({ effect });
  }
}
