import type { MapCore } from "../search/core.js";
import { type Edit, Effect, type Watcher } from "../search/edit.js";
import { KEPT_EDITS } from "./history.js";
import type { QueueState } from "./state.js";

/**
 * Tells a queue's parts of edits. It stops listening once the history is full of edits that no update has looked at, so
 * that a queue which has been dropped, and not yet collected, slows no edit down.
 */
export class MapWatch implements Watcher {
  readonly #core: MapCore;
  readonly #state: QueueState;
  /** While it is not listening, the map's revision when it stopped. */
  #stoppedAt: number | undefined;

  constructor(core: MapCore, state: QueueState) {
    this.#core = core;
    this.#state = state;
    core.watch(this);
  }

  noticeComing(): void {
    this.#state.runner.freeze();
  }

  notice(edit: Edit): void {
    const { store, upkeep, runner, tracker } = this.#state;
    store.history.add(edit);
    upkeep.notice(edit);
    const isFull = store.history.position - tracker.checkedAt > KEPT_EDITS;
    if (edit.call === "reload" || isFull) runner.dropPrepared();
    if (!isFull) return;
    this.stop();
    this.#stoppedAt = this.#core.revision;
  }

  /** Listens again, if it had stopped, and takes it that the edits meanwhile may have changed anything. */
  catchUp(): void {
    if (this.#stoppedAt === undefined) return;
    if (this.#stoppedAt !== this.#core.revision) this.#state.assumeEdit(Effect.Any);
    this.#stoppedAt = undefined;
    this.#core.watch(this);
  }

  stop(): void {
    this.#core.unwatch(this);
  }
}
