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

/**
 * Where corners see many others, the graph grows with their square, and its long lists are no faster than intervals. It is
 * given up once the corners so far, and some spare ones, have taken more than this each.
 */
const ENTRIES_PER_CORNER = 24;
const EXPANSIONS_PER_CORNER = 200;
const SPARE_CORNERS = 512;
/** The expansions in one slice. */
const SLICE = 1024;

/** Lists what the corner of a wall sees. Returns the expansions that it took. */
function* listCorner(mesh: MeshStruct, search: MeshSearchStruct, slot: number): Work<number> {
  const { graph } = search;
  const polygon = mesh.slots.view[ofSlot(slot, SlotField.Polygon)];
  const source = { x: mesh.points.view[2 * slot], y: mesh.points.view[2 * slot + 1], cost: 0, polygon };
  graph.entries.reserve(graph.count + mesh.slotCount);
  loadSearch(search, MeshTask.Tangents, mesh, mesh, [source], []);
  search.index = slot;
  do yield slot / mesh.slotCount;
  while (!runSearch(search, SLICE));
  return search.expanded;
}

/** It lies in the mesh's arena. Returns `undefined` if it has given up. */
export function* buildVisibilityGraph(
  mesh: MeshStruct,
  search: MeshSearchStruct,
): Work<VisibilityGraphStruct | undefined> {
  const graph = (search.graph = new VisibilityGraphStruct(mesh.arena));
  graph.starts.resize(mesh.slotCount + 1, 0);
  graph.listedFrom.resize(mesh.slotCount, -1);
  for (let slot = 0, cornerCount = SPARE_CORNERS, expanded = 0; slot < mesh.slotCount; slot++) {
    if (mesh.slots.view[ofSlot(slot, SlotField.Corner)] === slot) {
      expanded += yield* listCorner(mesh, search, slot);
      cornerCount++;
    }
    graph.starts.view[slot + 1] = graph.count;
    if (graph.count <= ENTRIES_PER_CORNER * cornerCount && expanded <= EXPANSIONS_PER_CORNER * cornerCount) continue;
    for (const array of [graph.starts, graph.entries, graph.listedFrom]) array.release();
    return undefined;
  }
  graph.listedFrom.release();
  graph.entries.resize(graph.count);
  return graph;
}
