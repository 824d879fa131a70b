// A layer that is true only along the cells that it was last asked about. It checks a few paths against an edit while
// their agents' own layers are missing, or far behind.
import { LayerStruct, TerrainKind, updateLayer } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { TerrainKinds } from "./layer.js";
import { layOutLayer } from "./layer-copy.js";
import { type GridStore, TERRAIN_COUNT } from "./store.js";

export class LocalLayer {
  readonly struct: LayerStruct;
  kinds: TerrainKinds = [];
  readonly #store: GridStore;

  constructor(arena: Arena, store: GridStore) {
    const layer = (this.struct = new LayerStruct(arena));
    this.#store = store;
    layer.grid = store.grid;
    layOutLayer(layer, store);
    layer.bitmap.bytes.view.fill(0);
    layer.kinds.resize(TERRAIN_COUNT);
    store.grid.rowScratch.reserve(store.shape.width);
  }

  /** Makes it true for an agent at some cells, and around them. */
  cover(kinds: TerrainKinds, unitSize: number, cells: Int32Array): this {
    const { grid, nodeCount, shape } = this.#store;
    const layer = this.struct;
    if (grid.barred.exists) layer.barred.reserve(nodeCount);
    const table = layer.kinds.view.fill(TerrainKind.Plain);
    for (const [id, kind] of (this.kinds = kinds)) table[id] = kind;
    layer.unitSize = unitSize;
    for (const cell of cells) {
      const [x, y] = [cell % shape.width, Math.floor(cell / shape.width)];
      const [left, top] = [Math.max(x - 1, 0), Math.max(y - 1, 0)];
      updateLayer(layer, left, top, Math.min(x + 2, shape.width) - left, Math.min(y + 2, shape.height) - top);
    }
    return this;
  }
}
