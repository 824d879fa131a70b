// What `prepare` has built for a grid: landmarks for each profile, and clusters for each profile and unit size.
import { unless, type Work } from "../base/work.js";
import type { LandmarksStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../records/bytes.js";
import type { NodeCore, Preparation } from "../search/core.js";
import { buildLandmarks } from "../search/landmarks.js";
import { keyOfProfile, leastFactor } from "../search/profile.js";
import type { BuildOptions } from "../search/prepare.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { Profile } from "../search/types.js";
import { Baseline } from "./baseline.js";
import { CheapestContents } from "./cheapest.js";
import { Clusters } from "./clusters.js";
import { type Contents, copyContents } from "./contents.js";
import { fillCells, fillMoves } from "./fill.js";
import type { Agent, Layers } from "./layers.js";
import { GridStore } from "./store.js";
import { writePreparation } from "./write.js";

/** Landmarks, and the factor that makes their costs lower bounds for a query's profile. */
export interface ScaledLandmarks {
  landmarks: LandmarksStruct;
  scale: number;
}

type PreparedGrid = NodeCore & { readonly store: GridStore; readonly layers: Layers };

const keyOfAgent = ({ profile, unitSize }: Agent): string => `${unitSize} ${keyOfProfile(profile)}`;

export class GridPreparation implements Preparation {
  readonly #core: PreparedGrid;
  readonly #landmarks = new Map<string, { baseline: Baseline; landmarks: LandmarksStruct }>();
  readonly #clusters = new Map<string, Clusters>();
  /** For each call of `prepare`, what its tries on a copy have seen of the grid. */
  readonly #cheapest = new WeakMap<Options, CheapestContents>();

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

  /** A slice of the work that `landmarksFor` would begin with. Returns true once none is left. */
  catchUpLandmarks(profile: Profile | undefined): boolean {
    return this.#landmarks.size === 0 || (this.#catchUpBaseline(keyOfProfile(profile)) && this.#catchUpBaseline(""));
  }

  #catchUpBaseline(key: string): boolean {
    return this.#landmarks.get(key)?.baseline.catchUp() ?? true;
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

  /**
   * Makes landmarks on `source`, which is this grid or a copy of what it once was. If something is cheaper by now, they
   * are dropped, unless `keepsInvalid` is set. They then serve once that edit is undone.
   */
  buildLandmarks(profile: Profile | undefined, source = this.#core, keepsInvalid = true): Work {
    const [core, entries, key] = [this.#core, this.#landmarks, keyOfProfile(profile)];
    const { grid, hasSpecialMoves } = source.store;
    const isSymmetric = !profile && !hasSpecialMoves && grid.leastCost === grid.greatestCost;
    const catchUpOld = (): boolean => this.#catchUpBaseline(key);
    return this.#inArena(function* (arena) {
      const landmarks = yield* buildLandmarks(source, arena, profile, isSymmetric);
      const contents = yield* copyContents(source.store);
      const baseline = new Baseline(core.store, profile, contents, source === core);
      while (!baseline.catchUp() || !catchUpOld()) yield 0;
      const old = entries.get(key);
      // Another call may have got there first.
      if (old?.baseline.isUnchanged) return false;
      if (!baseline.isAdmissible && (!keepsInvalid || old?.baseline.isAdmissible)) return false;
      old?.landmarks.arena.dispose();
      entries.set(key, { baseline, landmarks });
      return true;
    });
  }

  /** A grid with some contents, on which the searches for landmarks can start at once. */
  *#createCopy(arena: Arena, contents: Contents, profile: Profile | undefined): Work<PreparedGrid> {
    const store = new GridStore(arena, this.#core.store.shape);
    yield* fillCells(store, contents.costs, contents.terrain);
    yield* fillMoves(store, contents);
    const copy = new (this.#core.constructor as new (store: GridStore) => PreparedGrid)(store);
    while (!copy.engine.connectivity.catchUp(DEFAULT_OPTIONS)) yield 0;
    yield* copy.layers.plain.regions.findLargest();
    for (const agent = { profile, unitSize: 1 }; !copy.layers.catchUp(agent);) yield 0;
    return copy;
  }

  /** No edit can disturb this. Each try uses the lowest costs that the grid has had since the first. */
  *#buildOnCopy(options: Options, isLastTry: boolean): Work {
    const { profile } = options;
    const cheapest = this.#cheapest.get(options) ?? (yield* CheapestContents.of(this.#core.store, profile));
    this.#cheapest.set(options, cheapest);
    const arena = new Arena(this.#core.arena);
    try {
      const copy = yield* this.#createCopy(arena, yield* cheapest.read(), profile);
      for (const share of this.buildLandmarks(profile, copy, isLastTry)) {
        yield share;
        cheapest.catchUp();
      }
    } finally {
      arena.dispose();
    }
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

  *build(options: BuildOptions, isLastTry = false): Work<boolean> {
    if (options.algorithm === "hpa") {
      yield* this.clustersFor(options)?.build() ?? this.#buildClusters(options);
      return true;
    }
    const key = keyOfProfile(options.profile);
    while (!this.#catchUpBaseline(key)) yield 0;
    if (this.#landmarks.get(key)?.baseline.isUnchanged) return true;
    if (options.isAsync || isLastTry) {
      yield* this.#buildOnCopy(options, isLastTry);
      return isLastTry || this.has(options);
    }
    // Only `onProgress` can edit the grid meanwhile.
    const { revision } = this.#core;
    return yield* unless(() => this.#core.revision !== revision, this.buildLandmarks(options.profile));
  }

  /** All this is many times the size of the grid, so a save says only what to work out again on loading. */
  write(writer: ByteWriter): void {
    const baselines = Array.from(this.#landmarks.values(), ({ baseline }) => baseline);
    const agents = Array.from(this.#clusters.values(), ({ options }) => options);
    writePreparation(writer, this.#core.store, baselines, agents);
  }
}
