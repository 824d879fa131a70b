// Random edits, as `{ method, args }`. A map and its model take the same calls. `dice` comes from `diceFrom`.
import assert from "node:assert/strict";
import { GridModel } from "./grid-model.js";
import { stepsAround } from "./lattice.js";

export const TERRAINS = [0, 1, 2, 255];
export const MODES = [0, 1, 2, 3, 6, 2 ** 31, 2 ** 32 - 1];
const AMOUNTS = [0, 0.01, 0.5, 1, 1, 2, 7, 40, 1000];

/** A node, as an id or as the key or cell that stands for it. */
export function randomPlace(model, dice, node = dice.below(model.nodeCount)) {
  if (dice.chance(0.5)) return node;
  return model instanceof GridModel ? model.pointOf(node) : (model.keyOf(node) ?? node);
}

export const call = (method, ...args) => ({ method, args });
const idsWhere = (items, test) => [...items.keys()].filter((id) => test(items[id]));

function gridEdit(model, dice) {
  const { width, height, costs, links } = model;
  const cell = dice.below(model.nodeCount);
  const { x, y } = model.pointOf(cell);
  // Mostly walls and the costs that are there, so that a grid of one cost often stays one.
  const cost = () => (dice.chance(0.15) ? dice.pick(AMOUNTS) : dice.chance(0.4) ? Infinity : dice.pick(costs));
  const area = { x, y, width: 1 + dice.below(width - x), height: 1 + dice.below(Math.min(3, height - y)) };
  const size = area.width * area.height;
  const steps = stepsAround(model.moves, { x, y }).filter((step) => model.contains(x + step.x, y + step.y));
  const step = dice.pick(steps);
  const openLinks = idsWhere(links, (link) => !link.removed);
  const linkEnd = step && dice.chance(0.3) ? { x: x + step.x, y: y + step.y } : randomPlace(model, dice);
  const linkOptions = dice.chance(0.5) ? { terrain: dice.pick(TERRAINS) } : undefined;
  const choices = [
    ...Array(4).fill(() => call("setCost", x, y, cost())),
    () => call("setCosts", area, dice.chance(0.5) ? cost() : dice.list(size, size, cost)),
    () => call("setTerrain", x, y, dice.pick(TERRAINS)),
    () => call("addLink", randomPlace(model, dice, cell), linkEnd, dice.pick(AMOUNTS), linkOptions),
    openLinks.length > 0 && (() => call("removeLink", dice.pick(openLinks))),
    step && (() => call("allowStep", cell, { x: x + step.x, y: y + step.y }, dice.chance(0.1))),
    model.barred.size > 0 &&
      (() =>
        call(
          "allowStep",
          ...dice
            .pick([...model.barred])
            .split(">")
            .map(Number),
          true,
        )),
  ];
  return dice.pick(choices.filter(Boolean))();
}

function graphEdit(model, dice) {
  const { nodes, edges, columnNames } = model;
  const amount = () => dice.pick(AMOUNTS);
  const figure = () => (dice.chance(0.1) ? Infinity : amount());
  const draws = { cost: figure, length: figure, speed: amount, modes: () => dice.pick(MODES) };
  const columns = () => dice.some(0.7, Object.fromEntries(columnNames.map((name) => [name, amount])));
  const fields = () => dice.some(0.3, { ...draws, columns });
  const kept = idsWhere(edges, (edge) => !edge.removed);
  const closed = idsWhere(edges, (edge) => edge.closed && !edge.removed);
  const name = dice.pick([...Object.keys(draws), "money", "noise"]);
  const node = {
    ...(nodes[0].key !== undefined && { key: `added${nodes.length}` }),
    ...(nodes[0].x !== undefined && { x: dice.pick(nodes).x, y: dice.pick(nodes).y }),
  };
  const choices = [
    () => call("addNode", node),
    ...Array(2).fill(() =>
      call("addEdge", { from: randomPlace(model, dice), to: randomPlace(model, dice), ...fields() }),
    ),
    ...Array(3).fill(kept.length > 0 && (() => call("setEdge", dice.pick(kept), { cost: figure(), ...fields() }))),
    kept.length > 0 && (() => call("setEdge", dice.pick(kept), { speed: amount(), ...fields() })),
    kept.length > 0 && (() => call("setEdge", dice.pick(kept), { closed: true })),
    closed.length > 0 && (() => call("setEdge", dice.pick(closed), { closed: false })),
    kept.length > 0 && (() => call("removeEdge", dice.pick(kept))),
    edges.length > 0 && (() => call("setColumn", name, edges.map(draws[name] ?? amount))),
  ];
  return dice.pick(choices.filter(Boolean))();
}

/** A valid edit for a model as it is now. */
export function randomEdit(model, dice) {
  return (model instanceof GridModel ? gridEdit : graphEdit)(model, dice);
}

/** Makes an edit to a map and its model. They must hand out the same id, and the map must raise its revision. */
export function applyEdit(map, model, { method, args }) {
  const { revision } = map;
  assert.equal(map[method](...args), model[method](...args), `what ${method} returns`);
  assert.ok(map.revision > revision, `${method} raises the revision`);
}

/** The edit that would undo one that is yet to be made; `undefined` if none can, as for a field never given before. */
export function undoOf(model, { method, args }) {
  const [first, second] = args;
  const valueOf = (edge, name) => (name === "closed" ? Boolean(edge.closed) : edge[name]);
  switch (method) {
    case "setCost":
      return call(method, first, second, model.costAt(first, second));
    case "setCosts": {
      const { x, y, width, height } = first;
      const costAt = (_, i) => model.costAt(x + (i % width), y + Math.floor(i / width));
      return call(method, first, Array.from({ length: width * height }, costAt));
    }
    case "setTerrain":
      return call(method, first, second, model.terrain?.[second * model.width + first] ?? 0);
    case "allowStep":
      return call(method, first, second, !model.barred.has(`${model.nodeOf(first)}>${model.nodeOf(second)}`));
    case "addLink":
      return call("removeLink", model.links.length);
    case "addEdge":
      return call("removeEdge", model.edges.length);
    case "setEdge": {
      const old = Object.keys(second).map((name) => [name, valueOf(model.edges[first], name)]);
      const known = old.every(([name, value]) => name !== "columns" && value !== undefined);
      return known ? call(method, first, Object.fromEntries(old)) : undefined;
    }
    case "setColumn": {
      const old = model.edges.map((edge) => edge[first] ?? edge.columns?.[first]);
      return old.includes(undefined) ? undefined : call(method, first, old);
    }
  }
}
