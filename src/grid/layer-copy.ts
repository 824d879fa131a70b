// Copies one layer's struct into another, except for the regions.
import * as kernel from "../kernel/generated/bindings.js";
import type { LayerStruct } from "../kernel/generated/bindings.js";
import type { GridStore } from "./store.js";

/** Gives a new layer the arrays that it always has. Their values are arbitrary. */
export function layOutLayer(layer: LayerStruct, { nodeCount, shape }: GridStore): void {
  const { moves, bitmap } = layer;
  moves.reserve(nodeCount);
  bitmap.layouts.reserve(kernel.BIT_LAYOUT_SLOTS);
  bitmap.bytes.reserve(kernel.layOutBitmap(bitmap, shape.width, shape.height));
}

/** All but what `copyLayerArea` copies. */
export function copyLayerFields(to: LayerStruct, from: LayerStruct): void {
  to.kinds.copyFrom(from.kinds);
  to.unitSize = from.unitSize;
  to.openCount = from.openCount;
  to.irregularCount = from.irregularCount;
}

export function copyLayerCells(to: LayerStruct, from: LayerStruct): void {
  to.barred.copyFrom(from.barred);
  to.moves.copyFrom(from.moves);
  to.bitmap.bytes.copyFrom(from.bitmap.bytes);
}
