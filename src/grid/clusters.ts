// The clusters of "hpa" for one profile and unit size. An edit leaves a few of them to be rebuilt by the next query.
import type { Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { CLUSTER_SIZE, ClustersStruct, GridFilterStruct } from "../kernel/generated/bindings.js";
import type { Arena, KernelArray } from "../kernel/memory.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { AreaVisitor } from "./edit-log.js";
import { GridFilter } from "./filter.js";
import type { Agent, Layers } from "./layers.js";
import { StaleAreas } from "./stale-areas.js";
import { StarvationGuard } from "./starvation.js";
import type { GridStore } from "./store.js";

/** The clusters that `build` builds between two yields. */
const BATCH = 64;
/** The clusters that a slice of `catchUp` rebuilds. */
const SLICE = 3;
/** A slice finds the clusters in a square of cells with this side. */
const SEARCHED_SIDE = 256;

const paddedCountOf = (portalCount: number): number => 4 * Math.ceil(portalCount / 4);

export class Clusters {
  readonly struct: ClustersStruct;
  readonly options: Options;
  readonly #layers: Layers;
  readonly #filter: GridFilter;
  readonly #blocks: KernelArray<Int32Array>[] = [];
  readonly #legBlocks: KernelArray<Uint16Array>[] = [];
  /** The numbers of the clusters that are to be rebuilt. */
  readonly #staleClusters = new Set<number>();
  /** The areas whose clusters are not yet among those. */
  readonly #staleAreas: StaleAreas;
  /** Counts in clusters. */
  readonly #guard: StarvationGuard;

  constructor(arena: Arena, store: GridStore, layers: Layers, { profile, unitSize }: Agent) {
    const struct = (this.struct = new ClustersStruct(arena));
    this.options = { ...DEFAULT_OPTIONS, profile, unitSize };
    this.#layers = layers;
    this.#staleAreas = new StaleAreas(store, SEARCHED_SIDE);
    this.#filter = new GridFilter(new GridFilterStruct(arena), store, layers);
    struct.across = Math.ceil((store.shape.width - 1) / CLUSTER_SIZE) || 1;
    struct.down = Math.ceil((store.shape.height - 1) / CLUSTER_SIZE) || 1;
    for (const blocks of [struct.blocks, struct.legBlocks]) blocks.resize(struct.across * struct.down);
    this.#guard = new StarvationGuard(store, struct.blocks.length);
  }

  /** An edit changes where the unit fits, and a cluster holds the cells on the first line of the next one too. */
  readonly #markStale: AreaVisitor = (x, y, width, height) => {
    const { across, down } = this.struct;
    const firstAt = (coordinate: number): number =>
      Math.floor(Math.max(coordinate - this.options.unitSize, 0) / CLUSTER_SIZE);
    for (let row = firstAt(y); row < down && row * CLUSTER_SIZE < y + height; row++) {
      for (let column = firstAt(x); column < across && column * CLUSTER_SIZE < x + width; column++) {
        this.#staleClusters.add(row * across + column);
      }
    }
  };

  /**
   * Lists a cluster's portals and makes room for them, as the kernel's `Cluster` lays them out. Returns their count.
   */
  #findPortals(index: number): number {
    const { blocks, across } = this.struct;
    const count = kernel.findPortals(this.#filter.struct, index % across, Math.floor(index / across));
    (this.#blocks[index] ??= blocks.pointee(index, Int32Array)).reserve(4 + (1 + count) * paddedCountOf(count));
    return count;
  }

  /** Rebuilds up to `most` of the stale clusters, the oldest first. */
  #rebuild(most: number): void {
    const { struct } = this;
    const stale = this.#staleClusters;
    if (stale.size === 0) return;
    const filter = this.#filter.set(this.options);
    const batch: number[] = [];
    for (const index of stale) if (batch.push(index) === most) break;
    // New blocks are allocated before any legs, so that they lie together in memory.
    for (const index of batch) if (!this.#blocks[index]) this.#findPortals(index);
    for (const index of batch) {
      const count = this.#findPortals(index);
      (this.#legBlocks[index] ??= struct.legBlocks.pointee(index, Uint16Array)).reserve(
        (CLUSTER_SIZE + 1) ** 2 * paddedCountOf(count),
      );
      kernel.buildCluster(struct, filter, index % struct.across, Math.floor(index / struct.across), count);
      stale.delete(index);
    }
  }

  refresh(): void {
    if (!this.#staleAreas.isEmpty) this.#staleAreas.finish(this.#markStale);
    this.#rebuild(Infinity);
    this.#guard.spent = 0;
  }

  /** A slice of `refresh`. The layer must be up to date. Returns true once none is left. */
  catchUp(): boolean {
    if (this.#guard.allowsSlice()) {
      if (!this.#staleAreas.isEmpty) this.#staleAreas.slice(this.#markStale);
      this.#rebuild(SLICE);
      this.#guard.spent += SLICE;
      if (!this.#staleAreas.isEmpty || this.#staleClusters.size > 0) return false;
    }
    this.refresh();
    return true;
  }

  /** Builds the clusters that are out of date now. Those that are edited meanwhile are left to the next query. */
  *build(): Work {
    this.#staleAreas.finish(this.#markStale);
    const count = this.#staleClusters.size;
    for (let built = 0; built < count; built += BATCH) {
      do yield built / count;
      while (!this.#layers.catchUp(this.options));
      this.#rebuild(BATCH);
    }
  }
}
