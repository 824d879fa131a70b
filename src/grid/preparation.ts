// What `prepare` has built for a grid: landmarks for each profile, which last until the next edit.
import { unless, type Work } from "../base/work.js";
import type { LandmarksStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../records/bytes.js";
import type { MapCore, Preparation } from "../search/core.js";
import { buildLandmarks } from "../search/landmarks.js";
import { keyOfProfile } from "../search/profile.js";
import { writeProfile } from "../search/saved-query.js";
import type { Profile } from "../search/types.js";
import type { GridStore } from "./store.js";

/** Landmarks, and the factor that makes their costs lower bounds for a query's profile. */
export interface ScaledLandmarks {
  landmarks: LandmarksStruct;
  scale: number;
}

export class GridPreparation implements Preparation {
  readonly #core: MapCore;
  readonly #store: GridStore;
  readonly #entries = new Map<string, { profile: Profile | undefined; landmarks: LandmarksStruct }>();

  constructor(core: MapCore, store: GridStore) {
    this.#store = store;
    this.#core = core;
  }

  has(profile: Profile | undefined): boolean {
    return this.#entries.has(keyOfProfile(profile));
  }

  landmarksFor(profile: Profile | undefined): ScaledLandmarks | undefined {
    if (this.#entries.size === 0) return undefined;
    const own = this.#entries.get(keyOfProfile(profile));
    const { landmarks } = own ?? this.#entries.get("") ?? {};
    // A link costs the same to everyone, so no factor above 1 holds for all paths.
    const scale = own ? 1 : Math.min(this.#store.leastFactor(profile), 1);
    return landmarks && scale > 0 ? { landmarks, scale } : undefined;
  }

  drop(): void {
    if (this.#entries.size === 0) return;
    for (const { landmarks } of this.#entries.values()) landmarks.arena.dispose();
    this.#entries.clear();
  }

  *#buildEntry(profile: Profile | undefined): Work {
    const core = this.#core;
    const { grid, irregularity } = this.#store;
    const isSymmetric = !profile && !irregularity && grid.leastCost === grid.greatestCost;
    const arena = new Arena(core.arena);
    let kept = false;
    try {
      const landmarks = yield* buildLandmarks(core, arena, profile, isSymmetric);
      // Another call may have got there first.
      kept = !this.has(profile);
      if (kept) this.#entries.set(keyOfProfile(profile), { profile, landmarks });
    } finally {
      if (!kept) arena.dispose();
    }
  }

  *build(profile: Profile | undefined): Work<boolean> {
    const { revision } = this.#core;
    return this.has(profile) || (yield* unless(() => this.#core.revision !== revision, this.#buildEntry(profile)));
  }

  /** Landmarks are many times the size of the grid, so they are worked out again on loading. */
  write(writer: ByteWriter): void {
    writer.list([...this.#entries.values()], ({ profile }) => writeProfile(writer, profile));
  }
}
