import type { MapCore } from "../search/core.js";
import { Effect } from "../search/edit.js";
import { EditFeed, type Subscriber } from "./edit-feed.js";
import { HeldRoutes } from "./held-route.js";
import { InvalidationTracker } from "./invalidation.js";
import type { Request } from "./request.js";
import { Runner } from "./runner.js";
import { Upkeep } from "./upkeep.js";

/** All of a queue that a save holds, and how it follows its map. */
export class QueueState {
  readonly core: MapCore;
  /** In order of id. */
  readonly requests = new Map<number, Request>();
  /** Those that a load has made obsolete, which `onChange` has yet to hear of. */
  readonly unreported = new Set<Request>();
  readonly routes: HeldRoutes;
  readonly tracker: InvalidationTracker;
  readonly upkeep: Upkeep;
  readonly runner: Runner;
  nextId = 1;
  nextSequence = 0;
  readonly #subscriber: Subscriber;
  readonly #feed: EditFeed;
  /** How far it has read the feed. */
  #feedPosition: number;
  #prepareCount: number;

  constructor(core: MapCore, tolerance: number, subscriber: Subscriber) {
    const feed = (this.#feed = EditFeed.subscribe(core, subscriber));
    this.core = core;
    this.routes = new HeldRoutes(core);
    this.tracker = new InvalidationTracker(core, this.routes, this.requests, tolerance);
    this.upkeep = new Upkeep(core);
    this.runner = new Runner(core, this.routes.history, this.upkeep, feed.toFreeze);
    this.#subscriber = subscriber;
    this.#feedPosition = feed.history.position;
    this.#prepareCount = feed.prepareCount;
  }

  /** Takes in what has happened to the map. The result is the same however often this is called. */
  readFeed(): void {
    const { history, prepareCount, upkeepAt, upkeep } = this.#feed;
    const since = this.#feedPosition;
    if (prepareCount !== this.#prepareCount) this.runner.dropPrepared();
    this.#prepareCount = prepareCount;
    if (history.position === since) return;
    this.routes.history.append(history, since);
    if (upkeepAt > since) this.upkeep.debt = upkeep;
    if (history.effectsSince(since) & Effect.Closes) this.upkeep.failedExpansions = 0;
    this.#feedPosition = history.position;
  }

  dispose(): void {
    this.#feed.unsubscribe(this.#subscriber);
    for (const held of [this.requests, this.unreported, this.tracker, this.routes.index]) held.clear();
    this.runner.dispose();
  }
}
