// A search's own copy of a grid and a layer, on which it goes on while the grid is edited.
import * as kernel from "../kernel/generated/bindings.js";
import { GridStruct, LayerStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { Layer, TerrainKinds } from "./layer.js";
import { copyLayerCells, copyLayerFields, layOutLayer } from "./layer-copy.js";
import { NO_STOPS, replaceStops, type Stops } from "./stops.js";
import type { GridStore } from "./store.js";

/** Copying one row or column of an edited area takes as long as a plain copy of so many cells. */
const CELLS_PER_LINE = 128;
/** The rows and columns around an edited area, which are copied with it. */
const LINES_AROUND = 4;
/** Edits with so many rows and columns are replayed on any grid. */
const FEW_LINES = 256;

export class GridSnapshot {
  readonly grid: GridStruct;
  readonly layer: LayerStruct;
  readonly #store: GridStore;
  /** The counts of the grid's edits at which each part was copied. */
  #gridEditCount = -Infinity;
  #moveEditCount = -Infinity;
  #layerEditCount = -Infinity;
  /** The terrain kinds of the layer that was copied. No two layers share this list. */
  #kinds: TerrainKinds | undefined;
  #stops = NO_STOPS;

  constructor(arena: Arena, store: GridStore) {
    this.#store = store;
    this.grid = new GridStruct(arena);
    this.layer = new LayerStruct(arena);
    this.layer.grid = this.grid;
    layOutLayer(this.layer, store);
  }

  /** Whether copying the areas of some edits is quicker than copying all. */
  #isWorthReplaying(since: number, unitSize: number): boolean {
    const { edits, nodeCount } = this.#store;
    let linesLeft = FEW_LINES + nodeCount / CELLS_PER_LINE - (edits.count - since) * LINES_AROUND * unitSize;
    if (linesLeft < 0 || !edits.isWorthReplaying(since)) return false;
    edits.replay(since, (_x, _y, width, height) => (linesLeft -= width + height));
    return linesLeft >= 0;
  }

  #copyGrid(): void {
    const { grid: from, edits, moveEditCount } = this.#store;
    const to = this.grid;
    const replays = this.#isWorthReplaying(this.#gridEditCount, 1);
    // An empty range copies only the arrays that are new.
    const end = replays ? 0 : undefined;
    for (const name of ["terrain", "barred"] as const) to[name].copyFrom(from[name], 0, end);
    to.costs.copyFrom(from.costs, 0, end);
    to.links.firstLinks.copyFrom(from.links.firstLinks, 0, end);
    if (this.#moveEditCount !== moveEditCount) {
      for (const name of ["nexts", "cells", "terrain", "open"] as const) to.links[name].copyFrom(from.links[name]);
      to.links.costs.copyFrom(from.links.costs);
      to.links.openCount = from.links.openCount;
    }
    kernel.copyGridFields(to, from);
    if (replays) edits.replay(this.#gridEditCount, (...area) => kernel.copyGridArea(to, from, ...area));
    this.#gridEditCount = edits.count;
    this.#moveEditCount = moveEditCount;
  }

  #copyLayer({ struct: from, kinds }: Layer): void {
    const { edits } = this.#store;
    const to = this.layer;
    const replays =
      kinds === this.#kinds &&
      to.barred.exists === from.barred.exists &&
      this.#isWorthReplaying(this.#layerEditCount, from.unitSize);
    this.#kinds = undefined;
    if (replays) edits.replay(this.#layerEditCount, (...area) => kernel.copyLayerArea(to, from, ...area));
    else copyLayerCells(to, from);
    copyLayerFields(to, from);
    this.#kinds = kinds;
    this.#layerEditCount = edits.count;
  }

  /** Becomes a copy of the grid and of a layer that is up to date, with some stops forced. */
  take(layer: Layer, stops: Stops): void {
    this.#stops = replaceStops(this.layer, this.#stops, NO_STOPS);
    layer.forceStops(NO_STOPS);
    this.#copyGrid();
    this.#copyLayer(layer);
    this.#stops = replaceStops(this.layer, NO_STOPS, stops);
  }
}
