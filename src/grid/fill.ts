// Puts contents into a new store.
import { MAX_INT32 } from "../base/limits.js";
import type { Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { Layout } from "../kernel/generated/bindings.js";
import { corrupt } from "../records/bytes.js";
import type { Contents } from "./contents.js";
import { CORNERS } from "./shape.js";
import { type GridStore, TERRAIN_COUNT } from "./store.js";

/** Cells between two yields. */
const CELL_SLICE = 2 ** 17;
/** Links or barred steps between two yields. */
const MOVE_SLICE = 2 ** 12;

function layOut({ grid, shape: { width, height, moves, corners }, nodeCount }: GridStore): void {
  grid.width = width;
  grid.height = height;
  if (typeof moves === "number") grid.layout = moves === 4 ? Layout.Four : Layout.Eight;
  else grid.layout = moves.endsWith("r") ? Layout.HexRows : Layout.HexColumns;
  grid.shiftedParity = String(moves).includes("odd") ? 1 : 0;
  grid.corners = CORNERS.indexOf(corners);
  grid.costs.resize(Math.ceil(nodeCount / 16) * 16).view.fill(Infinity, nodeCount);
  grid.leastTree.resize(kernel.extremesSize(nodeCount), MAX_INT32);
  grid.greatestTree.resize(kernel.extremesSize(nodeCount), MAX_INT32);
  grid.offsets.resize(8);
  grid.lengths.resize(8);
}

/** The costs and terrain must have been checked. */
export function* fillCells(store: GridStore, costs?: ArrayLike<number>, terrain?: ArrayLike<number>): Work {
  const { grid, nodeCount, terrains } = store;
  layOut(store);
  if (terrain) grid.terrain.assign(terrain);
  const counts = new Int32Array(terrain ? TERRAIN_COUNT : 1);
  for (let first = 0; first < nodeCount; first += CELL_SLICE) {
    yield 0;
    const end = Math.min(first + CELL_SLICE, nodeCount);
    if (costs) copyCosts(grid.costs.view, costs, first, end);
    else grid.costs.view.fill(1, first, end);
    if (terrain) countTerrain(counts, grid.terrain.view, first, end);
    else counts[0] = end;
  }
  counts.forEach((count, id) => count > 0 && terrains.set(id, count));
  kernel.buildGrid(grid);
}

function copyCosts(into: Float32Array, costs: ArrayLike<number>, first: number, end: number): void {
  for (let cell = first; cell < end; cell++) into[cell] = costs[cell] + 0;
}

function countTerrain(counts: Int32Array, terrain: Uint8Array, first: number, end: number): void {
  for (let cell = first; cell < end; cell++) counts[terrain[cell]]++;
}

/** Adds the links and barred steps. */
export function* fillMoves(store: GridStore, { links, barred }: Contents): Work {
  for (const link of links) if ((store.links.add(link) + 1) % MOVE_SLICE === 0) yield 0;
  for (let cell = 0; barred && cell < barred.length; cell++) {
    if (cell % CELL_SLICE === 0) yield 0;
    for (let mask = barred[cell]; mask !== 0; mask &= mask - 1) {
      const direction = 31 - Math.clz32(mask & -mask);
      const next = cell + store.grid.offsets.view[direction];
      if (next < 0 || next >= barred.length) throw corrupt("a blocked step leads off the grid");
      store.barred.toggle(cell, direction);
      if (store.barred.count % MOVE_SLICE === 0) yield 0;
    }
  }
}
