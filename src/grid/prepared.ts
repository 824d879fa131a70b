// What `prepare` has built for a grid: landmarks for each profile, which last until the next edit.
import type { LandmarksStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { buildLandmarks } from "../prepare/landmarks.js";
import { keyOfProfile, type Preparation } from "../prepare/preparation.js";
import { unless, type Work } from "../prepare/work.js";
import type { ByteWriter } from "../saves/bytes.js";
import { writeProfile } from "../saves/question.js";
import type { Profile } from "../search/types.js";
import type { GridCore } from "./core.js";

export class GridPreparation implements Preparation {
  readonly #core: GridCore;
  readonly #entries = new Map<string, { profile: Profile | undefined; landmarks: LandmarksStruct }>();

  constructor(core: GridCore) {
    this.#core = core;
  }

  has(profile: Profile | undefined): boolean {
    return this.#entries.has(keyOfProfile(profile));
  }

  /** The landmarks that bound a profile's costs, and the factor that keeps them bounds. */
  guideFor(profile: Profile | undefined): { landmarks: LandmarksStruct; scale: number } | undefined {
    if (this.#entries.size === 0) return undefined;
    const own = this.#entries.get(keyOfProfile(profile));
    const { landmarks } = own ?? this.#entries.get("") ?? {};
    // A link costs the same to everyone, so no factor above 1 holds for all ways.
    const scale = own ? 1 : Math.min(this.#core.leastFactor(profile), 1);
    return landmarks && scale > 0 ? { landmarks, scale } : undefined;
  }

  drop(): void {
    if (this.#entries.size === 0) return;
    for (const { landmarks } of this.#entries.values()) landmarks.arena.dispose();
    this.#entries.clear();
  }

  *#buildEntry(profile: Profile | undefined): Work {
    const core = this.#core;
    const { grid } = core;
    const symmetric = !profile && core.isPlain && grid.leastCost === grid.greatestCost;
    const arena = new Arena(core.arena);
    let kept = false;
    try {
      const landmarks = yield* buildLandmarks(core, arena, profile, symmetric);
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
