import { WayfareError } from "../base/errors.js";
import type { Arena } from "../kernel/memory.js";
import type { Edit, Watcher } from "./edit.js";

/** Throws if the map that owns an arena has been disposed. */
export function checkLive(arena: Arena): void {
  if (arena.disposed) throw new WayfareError("disposed", "This map has been disposed");
}

/** A map from its making, through its edits, to its disposal; and those who watch it. */
export class MapLifetime {
  readonly arena: Arena;
  revision = 0;
  #watchers: WeakRef<Watcher>[] = [];

  constructor(arena: Arena) {
    this.arena = arena;
  }

  /** Tells a watcher of every edit, for as long as something else keeps it alive. */
  watch(watcher: Watcher): void {
    this.#watchers.push(new WeakRef(watcher));
  }

  /** `undefined` stands for all that have been collected. */
  unwatch(watcher: Watcher | undefined): void {
    this.#watchers = this.#watchers.filter((held) => held.deref() !== watcher);
  }

  get isWatched(): boolean {
    return this.#watchers.length > 0;
  }

  /** Comes before every edit. */
  beginEdit(): this {
    for (const held of this.checkLive().#watchers) held.deref()?.beforeEdit?.();
    return this;
  }

  /** Notes an edit that has been made. `describe` is called only if somebody is watching. */
  edited(describe: () => Edit): void {
    this.revision++;
    this.announce(describe);
  }

  announce(describe: () => Edit): void {
    if (!this.isWatched) return;
    const edit = describe();
    let hasCollected = false;
    for (const held of this.#watchers) {
      const watcher = held.deref();
      if (watcher) watcher.notice?.(edit);
      else hasCollected = true;
    }
    if (hasCollected) this.unwatch(undefined);
  }

  dispose(): void {
    if (this.arena.disposed) return;
    this.arena.dispose();
    for (const held of this.#watchers) held.deref()?.noticeDisposal?.();
  }

  checkLive(): this {
    checkLive(this.arena);
    return this;
  }
}
