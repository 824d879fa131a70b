import * as kernel from "../kernel/generated/bindings.js";
import { LayerStruct, TerrainKind } from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { AtNode } from "../search/space.js";
import { hasDirection } from "./directions.js";
import type { AreaVisitor } from "./edit-log.js";
import { buildRegionGraph, type RegionGraph } from "./region-graph.js";
import type { GridStore } from "./store.js";

export const TERRAIN_COUNT = 256;
const TILE_SIZE = 8;
const MIN_FLOOD_BUDGET = 64;

/** The terrains that are not plain to an agent. */
export type TerrainKinds = readonly (readonly [id: number, kind: TerrainKind])[];

/** Where a query makes jumps stop: around the cells that it avoids, and at these targets. */
export interface Stops {
  avoid: Options["avoid"];
  targets: readonly AtNode[];
}

export const NO_STOPS: Stops = { avoid: DEFAULT_OPTIONS.avoid, targets: [] };

/** A grid as one kind of agent sees it. `refresh` brings it up to date. */
export class Layer {
  readonly struct: LayerStruct;
  kinds: TerrainKinds = [];
  /** The share of the open cells that are irregular, not counting those at which a query makes jumps stop. */
  irregularShare = 0;
  readonly #store: GridStore;
  readonly #tileCount: number;
  /** The counts of the grid's edits that it has followed. */
  #editCount = -Infinity;
  #moveEditCount = 0;
  #graph: RegionGraph | undefined;
  #stops = NO_STOPS;

  constructor(arena: Arena, store: GridStore, unitSize: number) {
    const { grid, nodeCount, shape } = (this.#store = store);
    const layer = (this.struct = new LayerStruct(arena));
    const { bitmap, regions } = layer;
    layer.grid = regions.grid = grid;
    layer.unitSize = unitSize;
    layer.moves.resize(nodeCount);
    bitmap.layouts.resize(kernel.BIT_LAYOUT_SLOTS);
    bitmap.bytes.resize(kernel.layOutBitmap(bitmap, shape.width, shape.height), 0);
    regions.tilesAcross = Math.ceil(shape.width / TILE_SIZE);
    const tileCount = (this.#tileCount = 1 + regions.tilesAcross * Math.ceil(shape.height / TILE_SIZE));
    regions.steps.resize(8 * tileCount, 0n);
    regions.labels.resize(nodeCount);
    regions.needsDiagonals = typeof shape.moves === "string" || shape.corners === "always";
    grid.floodScratch.reserve(kernel.FLOOD_TILE_BYTES * tileCount, 0);
    grid.rowScratch.reserve(shape.width);
  }

  /** Makes a new layer the same as another with its unit size. That is far quicker than building it. */
  copy(source: Layer): void {
    source.refresh().forceStops(NO_STOPS);
    const [from, to] = [source.struct, this.struct];
    if (from.barred.exists) to.barred.resize(from.barred.length).view.set(from.barred.view);
    if (from.kinds.exists) to.kinds.resize(TERRAIN_COUNT).view.set(from.kinds.view);
    to.moves.view.set(from.moves.view);
    to.bitmap.bytes.view.set(from.bitmap.bytes.view);
    to.regions.steps.view.set(from.regions.steps.view);
    to.regions.labels.view.set(from.regions.labels.view);
    to.regions.nextLabel = from.regions.nextLabel;
    to.regions.needsDiagonals = from.regions.needsDiagonals;
    to.openCount = from.openCount;
    to.irregularCount = from.irregularCount;
    this.#editCount = source.#editCount;
  }

  /** Runs kernel updates, and finds the labels anew unless `isLocal`, or if mending them costs about as much. */
  #update(isLocal: boolean, update: () => void): void {
    const layer = this.struct;
    const { regions } = layer;
    this.forceStops(NO_STOPS);
    regions.budget = isLocal ? MIN_FLOOD_BUDGET + 2 * this.#tileCount : 0;
    update();
    if (regions.budget <= 0) kernel.labelRegions(regions);
    if (regions.areJoinsStale) this.#graph = undefined;
    this.irregularShare = layer.irregularCount / (layer.openCount || 1);
  }

  /** Makes it the layer of another agent, and updates the cells whose terrain is of another kind for that agent. */
  setKinds(kinds: TerrainKinds): void {
    const { terrains, grid, nodeCount } = this.#store;
    const layer = this.struct;
    Arena.scoped((arena) => {
      const isChanged = new KernelArray(arena, Uint8Array).resize(TERRAIN_COUNT, 0);
      const table = layer.kinds.reserve(TERRAIN_COUNT, TerrainKind.Plain);
      const isBuilt = this.#editCount >= 0;
      if (isBuilt) this.refresh();
      const before = table.view.slice();
      table.view.fill(TerrainKind.Plain);
      for (const [id, kind] of kinds) table.view[id] = kind;
      this.kinds = kinds;
      this.#graph = undefined;
      let count = 0;
      for (const [id, cells] of terrains) count += cells * (isChanged.view[id] = Number(before[id] !== table.view[id]));
      if (count * (layer.unitSize + 3) ** 2 > nodeCount || !isBuilt) this.#editCount = -Infinity;
      else this.#update(true, () => grid.terrain.exists && kernel.updateTerrains(layer, isChanged));
    });
  }

  refresh(): this {
    const { edits, grid, nodeCount, moveEditCount } = this.#store;
    if (this.#editCount === edits.count) return this;
    const layer = this.struct;
    if (grid.barred.exists && !layer.barred.exists) {
      layer.barred.resize(nodeCount, 0);
      layer.regions.needsDiagonals = true;
      this.#editCount = -Infinity;
    }
    const visit: AreaVisitor = (x, y, width, height) => kernel.updateLayer(layer, x, y, width, height);
    this.#update(edits.isWorthReplaying(this.#editCount, layer.unitSize), () =>
      edits.replay(this.#editCount, visit, layer.unitSize),
    );
    if (this.#moveEditCount !== moveEditCount) this.#graph = undefined;
    this.#editCount = edits.count;
    this.#moveEditCount = moveEditCount;
    return this;
  }

  /** Makes jumps stop where a query needs that. It lasts until another search or an edit needs the layer. */
  forceStops(stops: Stops): void {
    const before = this.#stops;
    if (stops.avoid === before.avoid && stops.targets === before.targets) return;
    for (const [{ avoid, targets }, isForced] of [
      [before, false],
      [stops, true],
    ] as const) {
      for (const cell of avoid) kernel.forceStops(this.struct, cell, true, isForced);
      for (const { node } of targets) kernel.forceStops(this.struct, node, false, isForced);
    }
    this.#stops = stops;
  }

  fits(cell: number): boolean {
    return kernel.fitsAt(this.struct, cell);
  }

  /** Equal for cells between which the unit can walk both ways. A cell where it does not fit has one of its own. */
  regionOf(cell: number): number {
    return this.struct.regions.labels.view[cell];
  }

  /** The cells that one step leads to, even from a cell where the unit does not fit. */
  stepsFrom(cell: number): number[] {
    const mask = kernel.stepsFrom(this.struct, cell);
    const cells = Array.from(this.#store.grid.offsets.view, (offset) => cell + offset);
    return cells.filter((_, direction) => hasDirection(mask, direction));
  }

  /** The one-way moves between regions; `undefined` if the grid has no links and no one-way steps. */
  get regionGraph(): RegionGraph | undefined {
    const { links, barred } = this.#store;
    return links.openCount > 0 || barred.hasOneWay
      ? (this.#graph ??= buildRegionGraph(this.#store, this.struct))
      : undefined;
  }
}
