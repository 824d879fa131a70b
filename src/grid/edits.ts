// Changes to a grid. Each checks its input and makes room before it writes anything.
import { checkAmount, checkBoolean, checkFields, checkWhole, isList } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { directionTo, updateExtremes } from "../kernel/generated/bindings.js";
import { type Block, blockOf, Effect, effectOf } from "../search/edit.js";
import type { Place } from "../search/types.js";
import { checkCosts } from "./build.js";
import type { GridCore } from "./core.js";
import type { GridStore } from "./store.js";
import type { LinkOptions, Rectangle } from "./types.js";

/** Gives the cells of a block one cost, or each its own. */
function writeCosts(
  { grid, shape, edits }: GridStore,
  { first, width, height }: Block,
  costs: number | ArrayLike<number>,
): Effect {
  const stored = grid.costs.view;
  let effect = Effect.None;
  for (let row = 0, i = 0; row < height && width > 0; row++) {
    const start = first + row * shape.width;
    for (let cell = start; cell < start + width; cell++, i++) {
      const before = stored[cell];
      stored[cell] = (typeof costs === "number" ? costs : costs[i]) + 0;
      effect |= effectOf(before, stored[cell]);
    }
    updateExtremes(grid, start, start + width - 1);
  }
  if (effect !== Effect.None) edits.add(first, width, height);
  return effect;
}

export function setCost(core: GridCore, x: number, y: number, cost: number): void {
  const block = blockOf(core.places.cellAt(x, y));
  const effect = writeCosts(core.store, block, checkAmount(cost, "cost"));
  core.edited(() => ({ call: "setCost", args: [x, y, cost], effect, block }));
}

export function setCosts(core: GridCore, area: Rectangle, costs: number | ArrayLike<number>): void {
  const { x, y, width, height } = checkFields(area, ["x", "y", "width", "height"], "The area");
  const first = core.places.cellAt(x, y, "The area's ");
  checkWhole(width, 0, core.store.shape.width - x, "The area's width");
  checkWhole(height, 0, core.store.shape.height - y, "The area's height");
  const uniform = isList(costs) ? undefined : checkAmount(costs, "cost");
  if (uniform === undefined) checkCosts(costs as ArrayLike<number>, width, height);
  const block = { first, width, height };
  const effect = writeCosts(core.store, block, uniform ?? costs);
  core.edited(() => {
    const args = [{ x, y, width, height }, uniform ?? Float32Array.from(costs as ArrayLike<number>)];
    return { call: "setCosts", args, effect, block };
  });
}

export function setTerrain(core: GridCore, x: number, y: number, id: number): void {
  const { grid, nodeCount, terrains, edits } = core.store;
  const cell = core.places.cellAt(x, y);
  id = checkWhole(id, 0, 255, "The terrain's id");
  const terrain = grid.terrain.reserve(nodeCount, 0).view;
  const effect = terrain[cell] === id ? Effect.None : Effect.Any;
  terrains.add(terrain[cell], -1);
  terrains.add((terrain[cell] = id), 1);
  if (effect !== Effect.None) edits.add(cell);
  core.edited(() => ({ call: "setTerrain", args: [x, y, id], effect, block: blockOf(cell) }));
}

function noteMoveEdit(store: GridStore, ...cells: number[]): void {
  store.moveEditCount++;
  for (const cell of cells) store.edits.add(cell);
}

export function addLink(core: GridCore, fromPlace: Place, toPlace: Place, cost: number, options: LinkOptions): number {
  const { links } = core.store;
  const [from, to] = [core.places.locate(fromPlace, "from"), core.places.locate(toPlace, "to")];
  const { terrain: given } = checkFields(options, ["terrain"], "addLink");
  const terrain = given === undefined ? undefined : checkWhole(given, 0, 255, "terrain");
  const link = links.add({ from, to, cost: checkAmount(cost, "cost"), terrain });
  noteMoveEdit(core.store, from, to);
  core.edited(() => ({
    call: "addLink",
    args: [from, to, cost, { terrain }],
    effect: effectOf(Infinity, cost),
    block: blockOf(from),
  }));
  return link;
}

export function removeLink(core: GridCore, link: number): void {
  const { links } = core.store;
  const { from, to, cost } = links.at(checkWhole(link, 0, links.count - 1, "link"));
  links.remove(link);
  noteMoveEdit(core.store, from, to);
  const effect = effectOf(cost, Infinity);
  core.edited(() => ({
    call: "removeLink",
    args: [link],
    effect,
    block: blockOf(from),
    also: [{ effect, block: blockOf(to) }],
  }));
}

export function allowStep(core: GridCore, fromPlace: Place, toPlace: Place, allowed: boolean): void {
  const { grid, barred } = core.store;
  const [from, to] = [core.places.locate(fromPlace, "from"), core.places.locate(toPlace, "to")];
  checkBoolean(allowed, "allowed");
  const [a, b] = [core.geometry.pointOf(from), core.geometry.pointOf(to)];
  const direction = directionTo(grid, a.x, a.y, b.x - a.x, b.y - a.y);
  if (direction < 0)
    throw new WayfareError("invalid-input", `(${a.x}, ${a.y}) and (${b.x}, ${b.y}) are not neighbours`);

  const changes = allowed === barred.has(from, direction);
  if (changes) {
    barred.toggle(from, direction);
    noteMoveEdit(core.store, from);
  }
  const effect = !changes ? Effect.None : allowed ? Effect.Opens : Effect.Closes;
  core.edited(() => ({ call: "allowStep", args: [from, to, allowed], effect, block: blockOf(from) }));
}
