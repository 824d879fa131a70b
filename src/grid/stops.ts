import { forceStops, type LayerStruct } from "../kernel/generated/bindings.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { AtNode } from "../search/space.js";

/** Where a query makes jumps stop: around the cells that it avoids, and at these targets. */
export interface Stops {
  avoid: Options["avoid"];
  targets: readonly AtNode[];
}

export const NO_STOPS: Stops = { avoid: DEFAULT_OPTIONS.avoid, targets: [] };

function force(layer: LayerStruct, { avoid, targets }: Stops, isForced: boolean): void {
  for (const cell of avoid) forceStops(layer, cell, true, isForced);
  for (const { node } of targets) forceStops(layer, node, false, isForced);
}

/** Replaces the stops that are forced in a layer. Returns the new ones. */
export function replaceStops(layer: LayerStruct, before: Stops, stops: Stops): Stops {
  if (stops.avoid === before.avoid && stops.targets === before.targets) return before;
  force(layer, before, false);
  force(layer, stops, true);
  return stops;
}
