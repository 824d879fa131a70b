// Has the kernel merge polygons into larger convex ones.
import * as kernel from "../../kernel/generated/bindings.js";
import { MergerStruct, RING_SLOT_FIELDS } from "../../kernel/generated/bindings.js";
import { navmeshModule } from "../../kernel/generated/modules.js";
import { start } from "../../kernel/instance.js";
import { Arena } from "../../kernel/memory.js";
import type { PolygonList } from "../../records/handover.js";

/** It has room for so many polygons and slots, which are then written into `given`. */
export function createMerger(arena: Arena, count: number, slotCount: number): MergerStruct {
  const merger = new MergerStruct(arena);
  for (const polygons of [merger.given, merger.merged]) {
    polygons.count = count;
    polygons.starts.resize(count + 1);
    polygons.points.resize(2 * slotCount);
    polygons.twins.resize(slotCount);
  }
  merger.wholeOf.resize(count);
  merger.parents.resize(count);
  merger.ring.resize(RING_SLOT_FIELDS * slotCount);
  merger.portals.resize(slotCount >> 1);
  return merger;
}

export function runMerger(merger: MergerStruct): PolygonList {
  kernel.listPortals(merger);
  merger.portals.view.subarray(0, merger.portalCount).sort();
  kernel.mergePolygons(merger);
  const { count, starts, points, twins } = merger.merged;
  const slotCount = starts.view[count];
  return { starts: starts.copy(count + 1), points: points.copy(2 * slotCount), twins: twins.copy(slotCount) };
}

export function merged(list: PolygonList): PolygonList {
  start(navmeshModule);
  return Arena.scoped((arena) => {
    const merger = createMerger(arena, list.starts.length - 1, list.twins.length);
    for (const name of ["starts", "points", "twins"] as const) merger.given[name].assign(list[name]);
    return runMerger(merger);
  });
}
