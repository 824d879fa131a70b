// The clusters of "hpa" for one profile and unit size. An edit leaves a few of them to be rebuilt by the next query.
import type { Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { CLUSTER_SIZE, ClustersStruct, GridFilterStruct } from "../kernel/generated/bindings.js";
import type { Arena, KernelArray } from "../kernel/memory.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import { GridFilter } from "./filter.js";
import type { Agent, Layers } from "./layers.js";
import type { GridStore } from "./store.js";

/** Clusters between two yields. */
const SLICE = 128;

const paddedCountOf = (portalCount: number): number => 4 * Math.ceil(portalCount / 4);

export class Clusters {
  readonly struct: ClustersStruct;
  readonly options: Options;
  readonly #store: GridStore;
  readonly #filter: GridFilter;
  readonly #blocks: KernelArray<Int32Array>[] = [];
  readonly #legBlocks: KernelArray<Uint16Array>[] = [];
  /** The numbers of the clusters that are to be rebuilt. */
  readonly #stale = new Set<number>();
  #editCount = -Infinity;

  constructor(arena: Arena, store: GridStore, layers: Layers, { profile, unitSize }: Agent) {
    const struct = (this.struct = new ClustersStruct(arena));
    this.options = { ...DEFAULT_OPTIONS, profile, unitSize };
    this.#store = store;
    this.#filter = new GridFilter(new GridFilterStruct(arena), store, layers);
    struct.across = Math.ceil((store.shape.width - 1) / CLUSTER_SIZE) || 1;
    struct.down = Math.ceil((store.shape.height - 1) / CLUSTER_SIZE) || 1;
    for (const blocks of [struct.blocks, struct.legBlocks]) blocks.resize(struct.across * struct.down);
  }

  /** An edit changes where the unit fits, and a cluster holds the cells on the first line of the next one too. */
  #findStale(): void {
    const { across, down } = this.struct;
    const { edits } = this.#store;
    const firstAt = (coordinate: number): number =>
      Math.floor(Math.max(coordinate - this.options.unitSize, 0) / CLUSTER_SIZE);
    edits.replay(this.#editCount, (x, y, width, height) => {
      for (let row = firstAt(y); row < down && row * CLUSTER_SIZE < y + height; row++) {
        for (let column = firstAt(x); column < across && column * CLUSTER_SIZE < x + width; column++) {
          this.#stale.add(row * across + column);
        }
      }
    });
    this.#editCount = edits.count;
  }

  /**
   * Lists a cluster's portals and makes room for them, as the kernel's `Cluster` lays them out. Returns their count.
   */
  #findPortals(index: number): number {
    const { blocks, across } = this.struct;
    const count = kernel.findPortals(this.#filter.struct, index % across, Math.floor(index / across));
    (this.#blocks[index] ??= blocks.pointee(index, Int32Array)).reserve(4 + (1 + count) * paddedCountOf(count));
    return count;
  }

  /** Rebuilds up to `most` of the clusters that are out of date. Returns true once none is left. */
  refresh(most = Infinity): boolean {
    const { struct } = this;
    const stale = this.#stale;
    if (this.#editCount !== this.#store.edits.count) this.#findStale();
    if (stale.size === 0) return true;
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
    return stale.size === 0;
  }

  *build(): Work {
    while (!this.refresh(SLICE)) yield 1 - this.#stale.size / this.struct.blocks.length;
  }
}
