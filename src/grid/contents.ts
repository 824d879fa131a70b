// A grid's contents as plain data, and how they differ from what they were.
import type { Work } from "../base/work.js";
import { factorOf } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Link } from "./links.js";
import type { GridStore } from "./store.js";

/** Cells that are copied between two yields. */
const SLICE = 2 ** 17;

export interface Contents {
  costs: Float32Array;
  /** Missing where all are 0. */
  terrain: Uint8Array | undefined;
  barred: Uint8Array | undefined;
  /** By id, removed ones included. */
  links: Link[];
}

/** What a profile pays for a cell. */
export function costUnder(profile: Profile | undefined, cost: number, terrain: number): number {
  const factor = factorOf(profile, terrain);
  return cost === Infinity || factor === Infinity ? Infinity : cost * factor;
}

/** Views of the cells, which are good until the next allocation. */
export function cellsOf({ grid, nodeCount, terrains, barred }: GridStore): Omit<Contents, "links"> {
  return {
    costs: grid.costs.view.subarray(0, nodeCount),
    terrain: terrains.get(0) === nodeCount ? undefined : grid.terrain.view,
    barred: barred.count === 0 ? undefined : grid.barred.view,
  };
}

/** A cell that is edited meanwhile is copied as it is at some time in between. */
export function* copyContents(store: GridStore): Work<Contents> {
  const { grid, nodeCount } = store;
  const now = cellsOf(store);
  const copy: Contents = {
    costs: new Float32Array(nodeCount),
    terrain: now.terrain && new Uint8Array(nodeCount),
    barred: now.barred && new Uint8Array(nodeCount),
    links: Array.from({ length: store.links.count }, (_, link) => store.links.at(link)),
  };
  for (let first = 0; first < nodeCount; first += SLICE) {
    yield 0;
    const end = Math.min(first + SLICE, nodeCount);
    for (const name of ["costs", "terrain", "barred"] as const)
      copy[name]?.set(grid[name].view.subarray(first, end), first);
  }
  return copy;
}

/** The ids of the cells that are no longer as they were. */
export function changedCells(earlier: Contents, store: GridStore): number[] {
  const now = cellsOf(store);
  const cells: number[] = [];
  for (let cell = 0; cell < store.nodeCount; cell++) {
    const isSame =
      now.costs[cell] === earlier.costs[cell] &&
      (now.terrain?.[cell] ?? 0) === (earlier.terrain?.[cell] ?? 0) &&
      (now.barred?.[cell] ?? 0) === (earlier.barred?.[cell] ?? 0);
    if (!isSame) cells.push(cell);
  }
  return cells;
}

/** The ids of the earlier links that have been removed since. */
export function changedLinks(earlier: Contents, store: GridStore): number[] {
  return earlier.links.flatMap(({ cost }, link) => (cost === store.links.at(link).cost ? [] : link));
}
