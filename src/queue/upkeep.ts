// Brings up to date what a search is faster with but can do without: the map's preparation and its connectivity.
//
// With a time limit that is done in slices. With a count of expansions, nothing may depend on what other queries have
// done already. So an edit has a price, which the queue pays whether or not any work is left.
import type { MapCore } from "../search/core.js";
import type { Options } from "../search/query.js";
import { Without } from "../search/searcher.js";
import type { Budget } from "./budget.js";

/** Searches wait for so many updates. From then on they go without, and get half of each budget. */
const MAX_WAITED_UPDATES = 16;
/** A slice takes about as long as so many expansions. */
const SLICE_PRICE = 512;

export class Upkeep {
  /** The expansions that are yet to be paid. */
  debt = 0;
  /** How many updates have ended without having caught up. */
  waited = 0;
  /** The expansions of searches that have failed since an edit closed something. */
  failedExpansions = Infinity;
  readonly #core: MapCore;
  #isBehind = false;
  /** When this update must let searches go on without. */
  #yieldAt = 0;

  constructor(core: MapCore) {
    this.#core = core;
  }

  /** Whether searches are waiting for it, so that other work should stand back. */
  get isAwaited(): boolean {
    return this.waited > 0 && this.waited < MAX_WAITED_UPDATES;
  }

  /** Comes before the searches of an update. */
  pay(budget: Budget): void {
    if (this.debt === 0 || budget.isTimed) return;
    const paid = Math.min(
      this.debt,
      this.waited < MAX_WAITED_UPDATES ? budget.expansions : Math.floor(budget.expansions / 2),
    );
    const slices = Math.ceil(this.debt / SLICE_PRICE) - Math.ceil((this.debt - paid) / SLICE_PRICE);
    for (let i = 0; i < slices && budget.expansions < Infinity; i++) if (this.#core.preparation.catchUp?.()) break;
    budget.spend(paid);
    this.debt -= paid;
    this.waited = this.debt > 0 ? this.waited + 1 : 0;
  }

  /** Comes after them, and uses what time is left, if the searches are this thread's. */
  finish(budget: Budget, searchesHere: boolean): void {
    const { preparation } = this.#core;
    const hasTime = searchesHere && budget.isTimed && budget.remains;
    if (hasTime && budget.repeat(() => preparation.catchUp?.() ?? true)) this.debt = 0;
    if (this.#isBehind) this.waited++;
    this.#isBehind = false;
  }

  #catchUp(options: Options, budget: Budget): Without | undefined {
    const { preparation, engine } = this.#core;
    for (;;) {
      const isPrepared = preparation.catchUp?.(options) ?? true;
      if (isPrepared && engine.connectivity.catchUp(options)) break;
      if (!this.#isBehind) this.#yieldAt = budget.halfTime;
      this.#isBehind = true;
      if (this.waited >= MAX_WAITED_UPDATES && performance.now() >= this.#yieldAt)
        return isPrepared ? Without.Connectivity : Without.Connectivity | Without.Speedups;
      if (!budget.hasTime()) return undefined;
    }
    this.#isBehind = false;
    this.waited = 0;
    return Without.Nothing;
  }

  /** What a search that starts now must do without; `undefined` if it must wait for a later update. */
  allow(options: Options, budget: Budget): Without | undefined {
    if (budget.isTimed) return this.#catchUp(options, budget);
    const { priceOfExactness = 0 } = this.#core.engine.connectivity;
    const isWorthIt = this.failedExpansions >= priceOfExactness;
    return (this.debt > 0 ? Without.Speedups : 0) | (isWorthIt ? 0 : Without.Connectivity);
  }
}
