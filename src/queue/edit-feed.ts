// What all the queues of a map hear of it. Each reads this when it is next used, so an edit takes the same time however
// many queues there are, and one that has been dropped costs it nothing.
import type { MapCore } from "../search/core.js";
import type { Edit, Watcher } from "../search/edit.js";
import { EditHistory } from "./history.js";

/** A queue, as the feed sees it. */
export interface Subscriber {
  noticeDisposal(): void;
}

/** Only its subscribers keep a feed alive. */
const feedOf = /* @__PURE__ */ new WeakMap<MapCore, WeakRef<EditFeed>>();

export class EditFeed implements Watcher {
  readonly history = new EditHistory();
  /** How often the map has been prepared. */
  prepareCount = 0;
  /** The last edit that had an upkeep: the position after it, and that upkeep. */
  upkeepAt = 0;
  upkeep = 0;
  /** Those with paused searches, which the next edit freezes. */
  readonly toFreeze = new Set<{ freeze(): void }>();
  readonly #core: MapCore;
  #subscribers: WeakRef<Subscriber>[] = [];
  #pruneAt = 0;

  private constructor(core: MapCore) {
    this.#core = core;
    core.watch(this);
    feedOf.set(core, new WeakRef(this));
  }

  static subscribe(core: MapCore, subscriber: Subscriber): EditFeed {
    const feed = feedOf.get(core)?.deref() ?? new EditFeed(core);
    if (feed.#subscribers.push(new WeakRef(subscriber)) > feed.#pruneAt) feed.#prune();
    return feed;
  }

  /** Forgets those that have been collected, and one more if given. */
  #prune(leaving?: Subscriber): void {
    this.#subscribers = this.#subscribers.filter((held) => ![undefined, leaving].includes(held.deref()));
    this.#pruneAt = 2 * this.#subscribers.length;
  }

  unsubscribe(subscriber: Subscriber): void {
    this.#prune(subscriber);
    if (this.#subscribers.length > 0) return;
    this.#core.unwatch(this);
    feedOf.delete(this.#core);
  }

  beforeEdit(): void {
    if (this.toFreeze.size === 0) return;
    for (const searches of this.toFreeze) searches.freeze();
    this.toFreeze.clear();
  }

  notice(edit: Edit): void {
    this.history.add(edit);
    if (edit.upkeep) [this.upkeepAt, this.upkeep] = [this.history.position, edit.upkeep];
    if (edit.call === "reload") this.prepareCount++;
  }

  noticeDisposal(): void {
    for (const held of this.#subscribers) held.deref()?.noticeDisposal();
  }
}
