// Changes to a grid. Each checks its input and makes room before it writes anything.
import { checkAmount, checkBoolean, checkFields, checkWhole, isList } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { directionTo, joinCell, joinComponents, Labels, setCell } from "../kernel/generated/bindings.js";
import type { Place } from "../search/types.js";
import { checkCosts } from "./build.js";
import type { GridCore } from "./core.js";
import type { Rectangle } from "./types.js";

function coarsen({ components }: GridCore): void {
  if (components.labels === Labels.Exact) components.labels = Labels.Coarse;
}

export function setCost(core: GridCore, x: number, y: number, cost: number): void {
  core.cellAt(x, y);
  setCell(core.grid, x, y, checkAmount(cost, "cost"));
  core.revision++;
}

export function setCosts(core: GridCore, area: Rectangle, costs: number | ArrayLike<number>): void {
  const { x, y, width, height } = checkFields(area, ["x", "y", "width", "height"], "The area");
  core.cellAt(x, y, "The area's ");
  checkWhole(width, 0, core.shape.width - x, "The area's width");
  checkWhole(height, 0, core.shape.height - y, "The area's height");
  const uniform = isList(costs) ? undefined : checkAmount(costs, "cost");
  if (uniform === undefined) checkCosts(costs as ArrayLike<number>, width, height);
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      setCell(core.grid, x + column, y + row, uniform ?? (costs as ArrayLike<number>)[i] + 0);
    }
  }
  core.revision++;
}

export function setTerrain(core: GridCore, x: number, y: number, id: number): void {
  const { countOfTerrain } = core;
  const cell = core.cellAt(x, y);
  id = checkWhole(id, 0, 255, "The terrain's id");
  const terrain = core.grid.terrain.reserve(core.nodeCount, 0).view;
  const left = countOfTerrain.get(terrain[cell])! - 1;
  if (left > 0) countOfTerrain.set(terrain[cell], left);
  else countOfTerrain.delete(terrain[cell]);
  countOfTerrain.set(id, (countOfTerrain.get(id) ?? 0) + 1);
  terrain[cell] = id;
  core.revision++;
}

export function addLink(core: GridCore, fromPlace: Place, toPlace: Place, cost: number): number {
  const [from, to] = [core.spotOf(fromPlace, "from"), core.spotOf(toPlace, "to")];
  const link = core.links.add({ from, to, cost: checkAmount(cost, "cost") });
  if (cost < Infinity && core.isOpen(from) && core.isOpen(to)) joinComponents(core.components, from, to);
  core.revision++;
  return link;
}

export function removeLink(core: GridCore, link: number): void {
  core.links.remove(checkWhole(link, 0, core.links.count - 1, "link"));
  coarsen(core);
  core.revision++;
}

export function allowStep(core: GridCore, fromPlace: Place, toPlace: Place, allowed: boolean): void {
  const { grid } = core;
  const [from, to] = [core.spotOf(fromPlace, "from"), core.spotOf(toPlace, "to")];
  checkBoolean(allowed, "allowed");
  const [a, b] = [core.pointOf(from), core.pointOf(to)];
  const direction = directionTo(grid, a.x, a.y, b.x - a.x, b.y - a.y);
  if (direction < 0)
    throw new WayfareError("invalid-input", `(${a.x}, ${a.y}) and (${b.x}, ${b.y}) are not neighbours`);

  const wasAllowed = !grid.barred.exists || !((grid.barred.view[from] >> direction) & 1);
  if (allowed !== wasAllowed) {
    grid.barred.reserve(core.nodeCount, 0).view[from] ^= 1 << direction;
    core.barredCount += allowed ? -1 : 1;
    if (allowed) joinCell(grid, from);
    else coarsen(core);
  }
  core.revision++;
}
