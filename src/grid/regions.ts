import { LargeMap } from "../base/large-map.js";
import { MAX_INT32 } from "../base/limits.js";
import { complete, type Work } from "../base/work.js";
import { FLOOD_TILE_BYTES, type LayerStruct, updateRegions } from "../kernel/generated/bindings.js";
import { buildRegionGraph, type RegionGraph } from "./region-graph.js";
import type { GridStore } from "./store.js";
import { Zeroing } from "./zeroing.js";

const TILE_SIZE = 8;
/** Tiles in a slice. */
const SLICE = 512;
/** Runs of a label between two yields. */
const RUN_SLICE = 2 ** 10;

/** A layer's regions, and the graph between them. They take no memory or time until they are asked for. */
export class Regions {
  readonly #store: GridStore;
  readonly #layer: LayerStruct;
  readonly #zeroing = new Zeroing();
  /** Gives the regions of a similar layer, which are quicker to update than new ones are to find. */
  #findSimilar: (() => Regions | undefined) | undefined;
  #isAllocated = false;
  #isCurrent = false;
  #moveEditCount = 0;
  #cellOfLargest: number | undefined;
  #graph: RegionGraph | undefined;
  #graphWork: Work<RegionGraph> | undefined;

  constructor(store: GridStore, layer: LayerStruct, findSimilar?: () => Regions | undefined) {
    const { regions } = (this.#layer = layer);
    const { grid, shape } = (this.#store = store);
    this.#findSimilar = findSimilar;
    regions.grid = grid;
    regions.tilesAcross = Math.ceil(shape.width / TILE_SIZE);
    regions.tileCount = regions.tilesAcross * Math.ceil(shape.height / TILE_SIZE);
    regions.needsDiagonals = typeof shape.moves === "string" || shape.corners === "always";
  }

  /** The layer has changed, and has marked where. */
  noteChange(): void {
    this.#isCurrent = false;
    this.#cellOfLargest = undefined;
  }

  #allocate(similar: Regions | undefined): void {
    const { regions } = this.#layer;
    // Tiles are numbered from 1.
    const count = regions.tileCount + 1;
    regions.labels.reserve(this.#store.nodeCount);
    regions.steps.reserve(8 * count);
    regions.floods.reserve(FLOOD_TILE_BYTES * count);
    regions.staleRows.reserve(count);
    regions.staleTiles.reserve(count);
    this.#isAllocated = true;
    this.#findSimilar = undefined;
    this.#zeroing.add(regions.floods);
    if (!similar) return this.#zeroing.add(regions.steps);
    const from = similar.#layer.regions;
    regions.labels.copyFrom(from.labels);
    regions.steps.copyFrom(from.steps);
    regions.nextLabel = from.nextLabel;
    regions.isIncremental = true;
  }

  #advance(isSliced: boolean): boolean {
    const layer = this.#layer;
    const { regions } = layer;
    if (!this.#isAllocated) this.#allocate(isSliced ? undefined : this.#findSimilar?.());
    if (!this.#zeroing.advance(isSliced)) return false;
    if (layer.barred.exists && !regions.needsDiagonals) {
      regions.needsDiagonals = true;
      regions.lastKnownTile = 0;
    }
    if (!updateRegions(layer, isSliced ? SLICE : MAX_INT32)) return false;
    const { moveEditCount } = this.#store;
    if (regions.areJoinsStale || this.#moveEditCount !== moveEditCount) this.#graph = this.#graphWork = undefined;
    this.#moveEditCount = moveEditCount;
    return (this.#isCurrent = true);
  }

  /** The layer must be up to date. */
  refresh(): this {
    while (!this.#isCurrent) this.#advance(false);
    return this;
  }

  /** A slice of `refresh`, or of building the graph. Returns true once none is left. */
  catchUp(): boolean {
    if (!this.#isCurrent && !this.#advance(true)) return false;
    if (this.#graph || !this.#hasGraph) return true;
    const { done, value } = this.#startGraph().next();
    if (done) this.#graph = value;
    return done === true;
  }

  /** Equal for cells between which the unit can walk both ways. A cell where it does not fit has one of its own. */
  of(cell: number): number {
    return this.#layer.regions.labels.view[cell];
  }

  /** Equal for cells that any moves join, ignoring direction. */
  componentOf(cell: number): number {
    return this.graph?.componentOf(this.of(cell)) ?? this.of(cell);
  }

  /** The first cell after `first` that has another label. */
  #endOfRun(first: number): number {
    const labels = this.#layer.regions.labels.view;
    let end = first + 1;
    while (labels[end] === labels[first]) end++;
    return end;
  }

  /** A cell of the largest component. The grid must not change meanwhile. */
  *findLargest(): Work<number> {
    if (this.#cellOfLargest !== undefined) return this.#cellOfLargest;
    const store = this.#store;
    const sizes = new LargeMap<number, number>();
    let [best, bestSize] = [0, 0];
    for (let first = 0, end: number, runs = 1; first < store.nodeCount; first = end, runs++) {
      if (runs % RUN_SLICE === 0) yield 0;
      end = this.#endOfRun(first);
      if (!store.isOpen(first)) continue;
      const component = this.componentOf(first);
      const size = (sizes.get(component) ?? 0) + end - first;
      sizes.set(component, size);
      if (size > bestSize) [best, bestSize] = [first, size];
    }
    return (this.#cellOfLargest = best);
  }

  get #hasGraph(): boolean {
    const { links, barred } = this.#store;
    return links.openCount > 0 || barred.hasOneWay;
  }

  #startGraph(): Work<RegionGraph> {
    this.#layer.regions.areJoinsStale = false;
    return (this.#graphWork ??= buildRegionGraph(this.#store, this.#layer));
  }

  /** The one-way moves between regions; `undefined` if the grid has no links and no one-way steps. */
  get graph(): RegionGraph | undefined {
    return this.#hasGraph ? (this.#graph ??= complete(this.#startGraph())) : undefined;
  }
}
