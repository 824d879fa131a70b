// Changes to a grid. Each checks its input and makes room before it writes anything.
import { checkAmount, checkBoolean, checkFields, checkWhole, isList } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { directionTo, joinCell, joinComponents, setCell } from "../kernel/generated/bindings.js";
import { blockOf, Effect, effectOf } from "../search/edit.js";
import type { Place } from "../search/types.js";
import { checkCosts } from "./build.js";
import type { GridCore } from "./core.js";
import type { GridStore } from "./store.js";
import type { Rectangle } from "./types.js";

function writeCost({ grid, shape }: GridStore, x: number, y: number, cost: number): Effect {
  const before = grid.costs.view[y * shape.width + x];
  setCell(grid, x, y, cost);
  return effectOf(before, Math.fround(cost));
}

export function setCost(core: GridCore, x: number, y: number, cost: number): void {
  const cell = core.places.cellAt(x, y);
  const effect = writeCost(core.store, x, y, checkAmount(cost, "cost"));
  core.edited(() => ({ call: "setCost", args: [x, y, cost], effect, block: blockOf(cell) }));
}

export function setCosts(core: GridCore, area: Rectangle, costs: number | ArrayLike<number>): void {
  const { x, y, width, height } = checkFields(area, ["x", "y", "width", "height"], "The area");
  const first = core.places.cellAt(x, y, "The area's ");
  checkWhole(width, 0, core.store.shape.width - x, "The area's width");
  checkWhole(height, 0, core.store.shape.height - y, "The area's height");
  const uniform = isList(costs) ? undefined : checkAmount(costs, "cost");
  if (uniform === undefined) checkCosts(costs as ArrayLike<number>, width, height);
  let effect = Effect.None;
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      effect |= writeCost(core.store, x + column, y + row, uniform ?? (costs as ArrayLike<number>)[i] + 0);
    }
  }
  core.edited(() => {
    const args = [{ x, y, width, height }, uniform ?? Float32Array.from(costs as ArrayLike<number>)];
    return { call: "setCosts", args, effect, block: { first, width, height } };
  });
}

export function setTerrain(core: GridCore, x: number, y: number, id: number): void {
  const { countOfTerrain } = core.store;
  const cell = core.places.cellAt(x, y);
  id = checkWhole(id, 0, 255, "The terrain's id");
  const terrain = core.store.grid.terrain.reserve(core.store.nodeCount, 0).view;
  const left = countOfTerrain.get(terrain[cell])! - 1;
  if (left > 0) countOfTerrain.set(terrain[cell], left);
  else countOfTerrain.delete(terrain[cell]);
  countOfTerrain.set(id, (countOfTerrain.get(id) ?? 0) + 1);
  const effect = terrain[cell] === id ? Effect.None : Effect.Any;
  terrain[cell] = id;
  core.edited(() => ({ call: "setTerrain", args: [x, y, id], effect, block: blockOf(cell) }));
}

export function addLink(core: GridCore, fromPlace: Place, toPlace: Place, cost: number): number {
  const [from, to] = [core.places.locate(fromPlace, "from"), core.places.locate(toPlace, "to")];
  const link = core.store.links.add({ from, to, cost: checkAmount(cost, "cost") });
  if (cost < Infinity && core.store.isOpen(from) && core.store.isOpen(to))
    joinComponents(core.store.components.struct, from, to);
  core.edited(() => ({
    call: "addLink",
    args: [from, to, cost],
    effect: effectOf(Infinity, cost),
    block: blockOf(from),
  }));
  return link;
}

export function removeLink(core: GridCore, link: number): void {
  const { from, cost } = core.store.links.at(checkWhole(link, 0, core.store.links.count - 1, "link"));
  core.store.links.remove(link);
  core.store.components.coarsen();
  core.edited(() => ({ call: "removeLink", args: [link], effect: effectOf(cost, Infinity), block: blockOf(from) }));
}

export function allowStep(core: GridCore, fromPlace: Place, toPlace: Place, allowed: boolean): void {
  const { grid } = core.store;
  const [from, to] = [core.places.locate(fromPlace, "from"), core.places.locate(toPlace, "to")];
  checkBoolean(allowed, "allowed");
  const [a, b] = [core.geometry.pointOf(from), core.geometry.pointOf(to)];
  const direction = directionTo(grid, a.x, a.y, b.x - a.x, b.y - a.y);
  if (direction < 0)
    throw new WayfareError("invalid-input", `(${a.x}, ${a.y}) and (${b.x}, ${b.y}) are not neighbours`);

  const wasAllowed = !grid.barred.exists || !((grid.barred.view[from] >> direction) & 1);
  if (allowed !== wasAllowed) {
    grid.barred.reserve(core.store.nodeCount, 0).view[from] ^= 1 << direction;
    core.store.barredCount += allowed ? -1 : 1;
    if (allowed) joinCell(grid, from);
    else core.store.components.coarsen();
  }
  const effect = allowed === wasAllowed ? Effect.None : allowed ? Effect.Opens : Effect.Closes;
  core.edited(() => ({ call: "allowStep", args: [from, to, allowed], effect, block: blockOf(from) }));
}
