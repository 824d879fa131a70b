import * as kernel from "../kernel/generated/bindings.js";
import { LayerStruct, TerrainKind } from "../kernel/generated/bindings.js";
import { type Arena, KernelArray } from "../kernel/memory.js";
import { hasDirection } from "./directions.js";
import type { AreaVisitor } from "./edit-log.js";
import { copyLayerCells, copyLayerFields, layOutLayer } from "./layer-copy.js";
import { Regions } from "./regions.js";
import { StaleAreas } from "./stale-areas.js";
import { NO_STOPS, replaceStops, type Stops } from "./stops.js";
import { type GridStore, TERRAIN_COUNT } from "./store.js";
import { Zeroing } from "./zeroing.js";

/** A slice updates a square of cells with this side. */
const UPDATED_SIDE = 32;
/** A slice copies a square of cells with this side. */
const COPIED_SIDE = 128;

/** The terrains that are not plain to an agent. */
export type TerrainKinds = readonly (readonly [id: number, kind: TerrainKind])[];

/** A copy that is under way: its source, the source's kinds and the count of edits at its start, and what is left. */
interface Copying {
  source: Layer;
  kinds: TerrainKinds;
  editCount: number;
  staleAreas: StaleAreas;
}

/** A grid as one kind of agent sees it. `refresh` brings it up to date, and `catchUp` does that in slices. */
export class Layer {
  readonly struct: LayerStruct;
  readonly regions: Regions;
  kinds: TerrainKinds = [];
  /** The share of the open cells that are irregular, not counting those at which a query makes jumps stop. */
  irregularShare = 0;
  /** Whether `catchUp` has begun work that is not finished. */
  isCatchingUp = false;
  readonly #store: GridStore;
  /** The count of the grid's edits at which it was up to date. */
  #editCount = -Infinity;
  #stops = NO_STOPS;

  // What is left to do, in this order.
  readonly #zeroing = new Zeroing();
  #copying: Copying | undefined;
  #hasNewKinds = false;
  /** 1 for each terrain whose kind has changed, and the first cell that has not been updated for that. */
  readonly #isKindChanged: KernelArray<Uint8Array>;
  #nextTerrainCell = Infinity;
  readonly #staleAreas: StaleAreas;

  /** It starts as a copy of `source`, which has the same unit size. That is far quicker than building it. */
  constructor(arena: Arena, store: GridStore, unitSize: number, source?: Layer) {
    const { grid, shape, edits } = (this.#store = store);
    const layer = (this.struct = new LayerStruct(arena));
    layer.grid = grid;
    layer.unitSize = unitSize;
    layOutLayer(layer, store);
    grid.rowScratch.reserve(shape.width);
    this.regions = new Regions(store, layer, () =>
      !source || source.struct.arena.disposed ? undefined : source.refresh().regions.refresh(),
    );
    this.#isKindChanged = new KernelArray(arena, Uint8Array).resize(TERRAIN_COUNT);
    this.#staleAreas = new StaleAreas(store, UPDATED_SIDE, unitSize);
    this.#zeroing.add(layer.bitmap.bytes);
    if (!source) return;
    const staleAreas = new StaleAreas(store, COPIED_SIDE, unitSize);
    this.#copying = { source, kinds: source.kinds, editCount: edits.count, staleAreas };
  }

  /** Makes it the layer of another agent. */
  setKinds(kinds: TerrainKinds): void {
    this.kinds = kinds;
    this.#hasNewKinds = true;
    this.#editCount = -Infinity;
  }

  /** Each piece is copied while the source is up to date, and copied again if it is edited. */
  #copy({ source, kinds, editCount, staleAreas }: Copying, isSliced: boolean): boolean {
    const [to, from] = [this.struct, source.struct];
    if (from.arena.disposed || source.kinds !== kinds || !this.#store.edits.isWorthReplaying(editCount)) {
      this.#copying = undefined;
      this.#zeroing.add(to.bitmap.bytes);
      return false;
    }
    if (!isSliced) source.refresh();
    if (!source.catchUp()) return false;
    source.forceStops(NO_STOPS);
    if (!isSliced) copyLayerCells(to, from);
    else if (!staleAreas.slice((x, y, width, height) => kernel.copyLayerArea(to, from, x, y, width, height)))
      return false;
    copyLayerFields(to, from);
    this.#staleAreas.clear();
    this.#copying = undefined;
    return true;
  }

  /** Writes the table of kinds, and notes the cells whose terrain is now of another kind. */
  #writeKinds(): void {
    const { terrains, grid, nodeCount } = this.#store;
    const { kinds, unitSize, regions } = this.struct;
    const table = kinds.reserve(TERRAIN_COUNT, TerrainKind.Plain).view;
    const isChanged = this.#isKindChanged.view;
    if (this.#nextTerrainCell >= nodeCount) isChanged.fill(0);
    const before = table.slice();
    table.fill(TerrainKind.Plain);
    for (const [id, kind] of this.kinds) table[id] = kind;
    let count = 0;
    for (const [id, cells] of terrains) count += cells * (isChanged[id] |= Number(before[id] !== table[id]));
    if (count * (unitSize + 3) ** 2 > nodeCount) this.#staleAreas.addAll();
    this.#nextTerrainCell = count > 0 && grid.terrain.exists && !this.#staleAreas.isWhole ? 0 : Infinity;
    regions.areJoinsStale = true;
    this.#hasNewKinds = false;
  }

  readonly #update: AreaVisitor = (x, y, width, height) => kernel.updateLayer(this.struct, x, y, width, height);

  /** Returns true once it is up to date. */
  #advance(isSliced: boolean): boolean {
    const { edits, grid, nodeCount } = this.#store;
    const layer = this.struct;
    this.forceStops(NO_STOPS);
    if (grid.barred.exists && !layer.barred.exists) this.#zeroing.add(layer.barred.resize(nodeCount));
    if (!this.#zeroing.advance(isSliced)) return false;
    if (this.#copying && !this.#copy(this.#copying, isSliced)) return false;
    if (this.#hasNewKinds) this.#writeKinds();
    if (this.#nextTerrainCell < nodeCount) {
      const budget = isSliced ? UPDATED_SIDE ** 2 : Infinity;
      this.#nextTerrainCell = kernel.updateTerrains(layer, this.#isKindChanged, this.#nextTerrainCell, budget);
      if (this.#nextTerrainCell < nodeCount) return false;
    }
    if (!(isSliced ? this.#staleAreas.slice(this.#update) : this.#staleAreas.finish(this.#update))) return false;
    this.irregularShare = layer.irregularCount / (layer.openCount || 1);
    this.regions.noteChange();
    this.#editCount = edits.count;
    this.isCatchingUp = false;
    return true;
  }

  /** About how many cells `refresh` would work out, at most. */
  get staleCount(): number {
    return this.#store.edits.cellsSince(this.#editCount, this.struct.unitSize);
  }

  refresh(): this {
    while (this.#editCount !== this.#store.edits.count) this.#advance(false);
    return this;
  }

  /** A slice of `refresh`. Returns true once none is left. */
  catchUp(): boolean {
    if (this.#editCount === this.#store.edits.count) return true;
    this.isCatchingUp = true;
    return this.#advance(true);
  }

  /** Makes jumps stop where a query needs that. It lasts until another search or an edit needs the layer. */
  forceStops(stops: Stops): void {
    this.#stops = replaceStops(this.struct, this.#stops, stops);
  }

  fits(cell: number): boolean {
    return kernel.fitsAt(this.struct, cell);
  }

  /** The cells that one step leads to, even from a cell where the unit does not fit. */
  stepsFrom(cell: number): number[] {
    const mask = kernel.stepsFrom(this.struct, cell);
    const cells = Array.from(this.#store.grid.offsets.view, (offset) => cell + offset);
    return cells.filter((_, direction) => hasDirection(mask, direction));
  }
}
