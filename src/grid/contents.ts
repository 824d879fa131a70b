// A grid's contents as plain data, and how they differ from what they were.
import { factorOf } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Link } from "./links.js";
import type { GridStore } from "./store.js";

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

export function copyContents(store: GridStore): Contents {
  const { costs, terrain, barred } = cellsOf(store);
  const links = Array.from({ length: store.links.count }, (_, link) => store.links.at(link));
  return { costs: costs.slice(), terrain: terrain?.slice(), barred: barred?.slice(), links };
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
