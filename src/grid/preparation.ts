// What `prepare` has built for a grid: landmarks for each profile, and clusters for each profile and unit size.
import { unless, type Work } from "../base/work.js";
import type { LandmarksStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../records/bytes.js";
import type { MapCore, Preparation } from "../search/core.js";
import { buildLandmarks } from "../search/landmarks.js";
import { keyOfProfile, leastFactor } from "../search/profile.js";
import type { Options } from "../search/query.js";
import type { Profile } from "../search/types.js";
import { Baseline } from "./baseline.js";
import { Clusters } from "./clusters.js";
import { copyContents } from "./contents.js";
import type { Agent, Layers } from "./layers.js";
import type { GridStore } from "./store.js";
import { writePreparation } from "./write.js";

/** Landmarks, and the factor that makes their costs lower bounds for a query's profile. */
export interface ScaledLandmarks {
  landmarks: LandmarksStruct;
  scale: number;
}

type PreparedGrid = MapCore & { readonly store: GridStore; readonly layers: Layers };

const keyOfAgent = ({ profile, unitSize }: Agent): string => `${unitSize} ${keyOfProfile(profile)}`;

export class GridPreparation implements Preparation {
  readonly #core: PreparedGrid;
  readonly #landmarks = new Map<string, { baseline: Baseline; landmarks: LandmarksStruct }>();
  readonly #clusters = new Map<string, Clusters>();

  constructor(core: PreparedGrid) {
    this.#core = core;
  }

  #validLandmarks(key: string): LandmarksStruct | undefined {
    const entry = this.#landmarks.get(key);
    return entry?.baseline.isAdmissible ? entry.landmarks : undefined;
  }

  has(options: Options): boolean {
    const found =
      options.algorithm === "hpa" ? this.clustersFor(options) : this.#validLandmarks(keyOfProfile(options.profile));
    return found !== undefined;
  }

  landmarksFor(profile: Profile | undefined): ScaledLandmarks | undefined {
    if (this.#landmarks.size === 0) return undefined;
    const own = this.#validLandmarks(keyOfProfile(profile));
    if (own) return { landmarks: own, scale: 1 };
    const { terrains, links } = this.#core.store;
    const landmarks = this.#validLandmarks("");
    // A link without a terrain costs the same to everyone, so no factor above 1 holds for all paths.
    const scale = Math.min(leastFactor(profile, [...terrains.keys(), ...links.terrains.keys()]), 1);
    return landmarks && scale > 0 ? { landmarks, scale } : undefined;
  }

  clustersFor(agent: Agent): Clusters | undefined {
    return this.#clusters.get(keyOfAgent(agent));
  }

  /** Runs `work` with a new arena, which is disposed unless the work ends and returns true. */
  *#inArena(work: (arena: Arena) => Work<boolean>): Work {
    const arena = new Arena(this.#core.arena);
    let kept = false;
    try {
      kept = yield* work(arena);
    } finally {
      if (!kept) arena.dispose();
    }
  }

  /** Makes landmarks on `source`, which is this grid or a copy of what it once was. */
  buildLandmarks(profile: Profile | undefined, source = this.#core): Work {
    const [core, entries] = [this.#core, this.#landmarks];
    const { grid, hasSpecialMoves } = source.store;
    const isSymmetric = !profile && !hasSpecialMoves && grid.leastCost === grid.greatestCost;
    return this.#inArena(function* (arena) {
      const landmarks = yield* buildLandmarks(source, arena, profile, isSymmetric);
      const baseline = new Baseline(core.store, profile, copyContents(source.store), source === core);
      const old = entries.get(keyOfProfile(profile));
      // Another call may have got there first.
      if (old?.baseline.isUnchanged) return false;
      old?.landmarks.arena.dispose();
      entries.set(keyOfProfile(profile), { baseline, landmarks });
      return true;
    });
  }

  #buildClusters(agent: Agent): Work {
    const [{ store, layers }, entries] = [this.#core, this.#clusters];
    return this.#inArena(function* (arena) {
      const clusters = new Clusters(arena, store, layers, agent);
      yield* clusters.build();
      if (entries.has(keyOfAgent(agent))) return false;
      entries.set(keyOfAgent(agent), clusters);
      return true;
    });
  }

  *build(options: Options): Work<boolean> {
    const { revision } = this.#core;
    const { algorithm, profile } = options;
    if (algorithm !== "hpa" && this.#landmarks.get(keyOfProfile(profile))?.baseline.isUnchanged) return true;
    const work =
      algorithm === "hpa"
        ? (this.clustersFor(options)?.build() ?? this.#buildClusters(options))
        : this.buildLandmarks(profile);
    return yield* unless(() => this.#core.revision !== revision, work);
  }

  /** All this is many times the size of the grid, so a save says only what to work out again on loading. */
  write(writer: ByteWriter): void {
    const baselines = Array.from(this.#landmarks.values(), ({ baseline }) => baseline);
    const agents = Array.from(this.#clusters.values(), ({ options }) => options);
    writePreparation(writer, this.#core.store, baselines, agents);
  }
}
