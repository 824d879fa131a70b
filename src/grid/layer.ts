import * as kernel from "../kernel/generated/bindings.js";
import { LayerStruct, TerrainKind } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { HALF_TURN, hasDirection } from "./directions.js";
import { RegionGraph } from "./region-graph.js";
import type { GridStore } from "./store.js";

export const TERRAIN_COUNT = 256;
const TILE_SIZE = 8;
const MIN_FLOOD_BUDGET = 64;

/** The terrains that are not plain to an agent. */
export type TerrainKinds = readonly (readonly [id: number, kind: TerrainKind])[];

/** A grid as one kind of agent sees it. `refresh` brings it up to date. */
export class Layer {
  readonly struct: LayerStruct;
  readonly kinds: TerrainKinds;
  readonly #store: GridStore;
  readonly #tileCount: number;
  /** The count of the grid's edits that it has followed. */
  #editCount = -Infinity;
  #moveEditCount = 0;
  #graph: RegionGraph | undefined;

  constructor(arena: Arena, store: GridStore, kinds: TerrainKinds, unitSize: number) {
    const { grid, nodeCount, shape } = (this.#store = store);
    const layer = (this.struct = new LayerStruct(arena));
    const { bitmap, regions } = layer;
    this.kinds = kinds;
    layer.grid = regions.grid = grid;
    layer.unitSize = unitSize;
    for (const [id, kind] of kinds) layer.kinds.reserve(TERRAIN_COUNT, TerrainKind.Plain).view[id] = kind;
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

  refresh(): this {
    const { edits, grid, nodeCount, moveEditCount } = this.#store;
    if (this.#editCount === edits.count) return this;
    const layer = this.struct;
    const { regions } = layer;
    if (grid.barred.exists && !layer.barred.exists) {
      layer.barred.resize(nodeCount);
      regions.needsDiagonals = true;
      this.#editCount = -Infinity;
    }
    // Mending the labels may cost about as much as finding them anew.
    regions.budget = edits.reachesBackTo(this.#editCount) ? MIN_FLOOD_BUDGET + 2 * this.#tileCount : 0;
    edits.replay(this.#editCount, (x, y, width, height) => kernel.updateLayer(layer, x, y, width, height));
    if (regions.budget <= 0) kernel.labelRegions(regions);
    this.#editCount = edits.count;
    if (regions.areJoinsStale || this.#moveEditCount !== moveEditCount) this.#graph = undefined;
    this.#moveEditCount = moveEditCount;
    return this;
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
    return links.openCount > 0 || barred.hasOneWay ? (this.#graph ??= this.#buildGraph()) : undefined;
  }

  #buildGraph(): RegionGraph {
    const { links, barred, grid, shape } = this.#store;
    const { moves, barred: barredUnder, kinds, unitSize } = this.struct;
    const graph = new RegionGraph();
    this.struct.regions.areJoinsStale = false;
    const add = (from: number, to: number): void => graph.add(this.regionOf(from), this.regionOf(to));
    for (const link of links.openIds) {
      const { from, to, terrain } = links.at(link);
      const isClosed = terrain !== undefined && kinds.exists && kinds.view[terrain] === TerrainKind.Wall;
      if (!isClosed && this.fits(from) && this.fits(to)) add(from, to);
    }
    barred.visitOneWay((covered, direction) => {
      for (let row = covered, rows = 0; row >= 0 && rows < unitSize; row -= shape.width, rows++) {
        for (let cell = row - Math.min(unitSize - 1, row % shape.width); cell <= row; cell++) {
          const next = cell + grid.offsets.view[direction];
          if (!hasDirection(moves.view[cell], direction)) continue;
          if (!hasDirection(barredUnder.view[cell], direction)) add(cell, next);
          if (!hasDirection(barredUnder.view[next], direction + HALF_TURN)) add(next, cell);
        }
      }
    });
    return graph;
  }
}
