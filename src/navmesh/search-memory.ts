// Gives a search on a mesh its arrays, and drives it.
import { MAX_INT32 } from "../base/limits.js";
import { WayfareError } from "../base/errors.js";
import * as kernel from "../kernel/generated/bindings.js";
import { MeshSearchStruct, type MeshStruct, MeshTask, Outcome } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { UNUSED_KEY } from "../kernel/search-memory.js";

/** A source or a goal. */
export interface SearchEnd {
  x: number;
  y: number;
  cost: number;
  polygon: number;
}

/** The heap has 28 bits for an id. */
const MAX_CAPACITY = 2 ** 27;

export function createSearch(arena: Arena): MeshSearchStruct {
  const search = new MeshSearchStruct(arena);
  search.heuristic.targets.resize(kernel.MAX_TARGETS * kernel.TARGET_SLOTS);
  search.heuristic.goalRows.resize(3 * kernel.MESH_LANDMARKS);
  return search;
}

function fitPools(search: MeshSearchStruct, needed: number): void {
  if (needed <= search.capacity) return;
  if (needed > MAX_CAPACITY)
    throw new WayfareError("limit", `A search on this mesh needs more than ${MAX_CAPACITY} nodes`);
  const capacity = Math.min(2 * needed, MAX_CAPACITY);
  for (const pool of [search.roots, search.intervals]) pool.reserve(capacity * kernel.MESH_NODE_SLOTS);
  search.heap.reserve(capacity + kernel.HEAP_PADDING, UNUSED_KEY);
  search.capacity = capacity;
}

/** Drops the search under way, if any, and sets up another with no limits. */
export function loadSearch(
  search: MeshSearchStruct,
  task: MeshTask,
  live: MeshStruct,
  base: MeshStruct,
  sources: readonly SearchEnd[],
  goals: readonly SearchEnd[],
): void {
  search.outcome = Outcome.Unreachable;
  fitPools(search, sources.length + 1);
  search.bestRoots.reserve(Math.max(live.slotCount + live.linkCount, base.slotCount + base.linkCount));
  search.firstGoals.reserve(Math.max(live.polygonCount, base.polygonCount));
  search.wanted.reserve(base.polygonCount, 0);
  if (search.number === MAX_INT32) {
    search.number = 0;
    for (const numbered of [search.wanted, search.lastLegs]) numbered.view.fill(0);
  }
  search.number++;
  const ends = search.ends.reserve(kernel.MESH_END_SLOTS * (sources.length + goals.length)).view;
  for (let i = 0, at = 0; i < sources.length + goals.length; i++, at += kernel.MESH_END_SLOTS) {
    // The kernel's `MeshEnd`.
    const end = sources[i] ?? goals[i - sources.length];
    ends[at] = end.x;
    ends[at + 1] = end.y;
    ends[at + 2] = end.cost;
    ends[at + 3] = end.polygon;
  }
  search.sourceCount = sources.length;
  search.goalCount = goals.length;
  search.task = task;
  search.live = live;
  search.base = base;
  search.hasGraph = false;
  search.maxCost = Infinity;
  search.maxExpanded = MAX_INT32;
  search.nearGoalCount = search.expanded = 0;
  search.outcome = Outcome.New;
}

/** Expands up to `budget` nodes. Returns true once the search has finished. */
export function runSearch(search: MeshSearchStruct, budget: number): boolean {
  for (const stopAt = search.expanded + budget; ; fitPools(search, search.neededCapacity)) {
    const outcome = kernel.runMeshSearch(search, Math.min(stopAt - search.expanded, MAX_INT32));
    if (outcome !== Outcome.HeapFull) return outcome !== Outcome.Paused;
  }
}
