// Changes to a grid. Each checks its input and makes room before it writes anything.
import { checkAmount, checkBoolean, checkFields, checkWhole, isList } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { directionTo, joinCell, joinComponents, Labels, setCell } from "../kernel/generated/bindings.js";
import { blockOf, Effect, effectOf } from "../search/edit.js";
import type { Place } from "../search/types.js";
import { checkCosts } from "./build.js";
import type { GridCore } from "./core.js";
import type { Rectangle } from "./types.js";

function coarsen({ components }: GridCore): void {
  if (components.labels === Labels.Exact) components.labels = Labels.Coarse;
}

function writeCost({ grid, shape }: GridCore, x: number, y: number, cost: number): Effect {
  const before = grid.costs.view[y * shape.width + x];
  setCell(grid, x, y, cost);
  return effectOf(before, Math.fround(cost));
}

export function setCost(core: GridCore, x: number, y: number, cost: number): void {
  const cell = core.cellAt(x, y);
  const effect = writeCost(core, x, y, checkAmount(cost, "cost"));
  core.edited(() => ({ call: "setCost", args: [x, y, cost], effect, block: blockOf(cell) }));
}

export function setCosts(core: GridCore, area: Rectangle, costs: number | ArrayLike<number>): void {
  const { x, y, width, height } = checkFields(area, ["x", "y", "width", "height"], "The area");
  const first = core.cellAt(x, y, "The area's ");
  checkWhole(width, 0, core.shape.width - x, "The area's width");
  checkWhole(height, 0, core.shape.height - y, "The area's height");
  const uniform = isList(costs) ? undefined : checkAmount(costs, "cost");
  if (uniform === undefined) checkCosts(costs as ArrayLike<number>, width, height);
  let effect = Effect.None;
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      effect |= writeCost(core, x + column, y + row, uniform ?? (costs as ArrayLike<number>)[i] + 0);
    }
  }
  core.edited(() => {
    const args = [{ x, y, width, height }, uniform ?? Float32Array.from(costs as ArrayLike<number>)];
    return { call: "setCosts", args, effect, block: { first, width, height } };
  });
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
  const effect = terrain[cell] === id ? Effect.None : Effect.Any;
  terrain[cell] = id;
  core.edited(() => ({ call: "setTerrain", args: [x, y, id], effect, block: blockOf(cell) }));
}

export function addLink(core: GridCore, fromPlace: Place, toPlace: Place, cost: number): number {
  const [from, to] = [core.spotOf(fromPlace, "from"), core.spotOf(toPlace, "to")];
  const link = core.links.add({ from, to, cost: checkAmount(cost, "cost") });
  if (cost < Infinity && core.isOpen(from) && core.isOpen(to)) joinComponents(core.components, from, to);
  core.edited(() => ({
    call: "addLink",
    args: [from, to, cost],
    effect: effectOf(Infinity, cost),
    block: blockOf(from),
  }));
  return link;
}

export function removeLink(core: GridCore, link: number): void {
  const { from, cost } = core.links.at(checkWhole(link, 0, core.links.count - 1, "link"));
  core.links.remove(link);
  coarsen(core);
  core.edited(() => ({ call: "removeLink", args: [link], effect: effectOf(cost, Infinity), block: blockOf(from) }));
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
  const effect = allowed === wasAllowed ? Effect.None : allowed ? Effect.Opens : Effect.Closes;
  core.edited(() => ({ call: "allowStep", args: [from, to, allowed], effect, block: blockOf(from) }));
}
