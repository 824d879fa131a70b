// Checks a grid's fields and copies them into the kernel.
import { AMOUNT, checkFields, checkList, checkWhole, isAmount, isWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import { MAX_INT32 } from "../base/limits.js";
import * as kernel from "../kernel/generated/bindings.js";
import { Layout } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { GridCore } from "./core.js";
import { checkShape, CORNERS } from "./shape.js";
import { GridStore, TERRAIN_COUNT } from "./store.js";
import type { GridFields } from "./types.js";

const FIELDS = ["width", "height", "costs", "terrain", "moves", "corners"];

const cellName = (index: number, width: number): string => `(${index % width}, ${Math.floor(index / width)})`;

/** Checks a block of costs, row by row. */
export function checkCosts(costs: ArrayLike<number>, width: number, height: number): void {
  checkList(costs, "costs", width * height);
  for (let i = 0; i < costs.length; i++) {
    if (!isAmount(costs[i])) throw invalid(`The cost at ${cellName(i, width)}`, AMOUNT, costs[i]);
  }
}

function checkTerrain(terrain: ArrayLike<number>, width: number, height: number): void {
  checkList(terrain, "terrain", width * height);
  for (let i = 0; i < terrain.length; i++) {
    if (!isWhole(terrain[i], 0, 255)) checkWhole(terrain[i], 0, 255, `The terrain at ${cellName(i, width)}`);
  }
}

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

function countTerrain({ terrains, nodeCount, grid }: GridStore): void {
  const counts = new Int32Array(grid.terrain.exists ? TERRAIN_COUNT : 1);
  if (grid.terrain.exists) for (const id of grid.terrain.view) counts[id]++;
  else counts[0] = nodeCount;
  counts.forEach((count, id) => count > 0 && terrains.set(id, count));
}

export function buildGrid(fields: GridFields): GridCore {
  const { costs, terrain } = checkFields(fields, FIELDS, "A grid");
  const shape = checkShape(fields);
  if (costs !== undefined) checkCosts(costs, shape.width, shape.height);
  if (terrain !== undefined) checkTerrain(terrain, shape.width, shape.height);

  return Arena.build(undefined, (arena) => {
    const store = new GridStore(arena, shape);
    const { grid, nodeCount } = store;
    layOut(store);
    const stored = grid.costs.view;
    if (costs) for (let cell = 0; cell < nodeCount; cell++) stored[cell] = costs[cell] + 0;
    else stored.fill(1, 0, nodeCount);
    if (terrain) grid.terrain.assign(terrain);
    countTerrain(store);
    kernel.buildGrid(grid);
    return new GridCore(store);
  });
}
