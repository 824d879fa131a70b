// Builds the visibility graph of a mesh without obstacles or links, by a look round from each corner.
import type { Work } from "../base/work.js";
import {
  type MeshSearchStruct,
  type MeshStruct,
  MeshTask,
  SlotField,
  VisibilityGraphStruct,
} from "../kernel/generated/bindings.js";
import { loadSearch, runSearch } from "./search-memory.js";
import { ofSlot } from "./store.js";

/** Where corners see very far, the graph grows with their square. It is given up beyond so many expansions for each. */
const EXPANSIONS_PER_CORNER = 400;
/** The corners so far may take so many more together. */
const SPARE_EXPANSIONS = 2 ** 16;
/** The expansions in one slice. */
const SLICE = 1024;

/** It lies in the mesh's arena. Returns `undefined` if it has given up. */
export function* buildVisibilityGraph(
  mesh: MeshStruct,
  search: MeshSearchStruct,
): Work<VisibilityGraphStruct | undefined> {
  const { slots, points, slotCount } = mesh;
  const graph = (search.graph = new VisibilityGraphStruct(mesh.arena));
  graph.starts.resize(slotCount + 1, 0);
  graph.listedFrom.resize(slotCount, -1);
  let [allowed, sinceYield] = [SPARE_EXPANSIONS, 0];
  for (let slot = 0; slot < slotCount && allowed >= 0; slot++) {
    if (slots.view[ofSlot(slot, SlotField.Corner)] === slot) {
      const polygon = slots.view[ofSlot(slot, SlotField.Polygon)];
      const source = { x: points.view[2 * slot], y: points.view[2 * slot + 1], cost: 0, polygon };
      graph.entries.reserve(graph.count + slotCount);
      loadSearch(search, MeshTask.Tangents, mesh, mesh, [source], []);
      search.index = slot;
      while (!runSearch(search, SLICE)) yield slot / slotCount;
      allowed += EXPANSIONS_PER_CORNER - search.expanded;
      sinceYield += search.expanded;
    }
    graph.starts.view[slot + 1] = graph.count;
    if (sinceYield < SLICE) continue;
    sinceYield = 0;
    yield slot / slotCount;
  }
  graph.listedFrom.release();
  if (allowed >= 0) graph.entries.resize(graph.count);
  else for (const array of [graph.starts, graph.entries]) array.release();
  return allowed >= 0 ? graph : undefined;
}
