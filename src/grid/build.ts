// Checks a grid's fields and copies them into the kernel.
import { AMOUNT, checkFields, checkList, checkWhole, isAmount, isWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import { complete } from "../base/work.js";
import { gridModule } from "../kernel/generated/modules.js";
import { start } from "../kernel/instance.js";
import { Arena } from "../kernel/memory.js";
import { GridCore } from "./core.js";
import { fillCells } from "./fill.js";
import { checkShape } from "./shape.js";
import { GridStore } from "./store.js";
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

export function buildGrid(fields: GridFields): GridCore {
  const { costs, terrain } = checkFields(fields, FIELDS, "A grid");
  const shape = checkShape(fields);
  if (costs !== undefined) checkCosts(costs, shape.width, shape.height);
  if (terrain !== undefined) checkTerrain(terrain, shape.width, shape.height);

  start(gridModule);
  return Arena.build(undefined, (arena) => {
    const store = new GridStore(arena, shape);
    complete(fillCells(store, costs, terrain));
    return new GridCore(store);
  });
}
