// Grids as games have them: 50 to 150 cells a side, mostly of one cost, with a few irregular features.
import fc from "fast-check";
import { explained } from "./answer.js";
import { GridModel } from "./grid-model.js";
import { isHex, stepsAround } from "./lattice.js";
import { searchFrom } from "./oracle.js";
import { diceFrom, property, seeds, withMap } from "./property.js";
import { applyEdit, call, TERRAINS } from "./random-edits.js";
import { grids, MOVEMENTS } from "./random-grids.js";
import { randomProfile } from "./random-queries.js";

const USUAL_COSTS = [0.5, 2, 3, 5];
export const EXTREME_COSTS = [0, 1e-3, 1e9];

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
/** One side is short, since the plain search takes time for each cell. The other spans up to three words of bits. */
const SIZE = fc
  .tuple(fc.oneof(between(50, 80), between(126, 150)), between(50, 66), fc.boolean())
  .map(([long, short, isWide]) => (isWide ? [long, short] : [short, long]));

const anyPoint = (model, dice) => model.pointOf(dice.below(model.nodeCount));

/** The part of a rectangle that lies on the map. */
function clipped({ width, height }, x, y, across, down) {
  const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
  return { x: left, y: top, width: Math.min(x + across, width) - left, height: Math.min(y + down, height) - top };
}

const cellsOf = ({ x, y, width, height }) =>
  Array.from({ length: width * height }, (_, i) => ({ x: x + (i % width), y: y + Math.floor(i / width) }));

/** The edit that gives a cost to those cells of an area that are open and pass a test. */
function painting(model, area, cost, test = () => true) {
  const costOf = ({ x, y }) => (model.costAt(x, y) < Infinity && test(x, y) ? cost : model.costAt(x, y));
  return call("setCosts", area, cellsOf(area).map(costOf));
}

function disc(model, { x, y }, radius, cost) {
  const area = clipped(model, x - radius, y - radius, 2 * radius + 1, 2 * radius + 1);
  return painting(model, area, cost, (u, v) => Math.hypot(u - x, v - y) <= radius);
}

/** A row or a column, one cell wide, from side to side. */
function lineAcross(model, dice) {
  const { x, y } = anyPoint(model, dice);
  return dice.chance(0.5) ? { x: 0, y, width: model.width, height: 1 } : { x, y: 0, width: 1, height: model.height };
}

/** Blocks the steps into an area, or those out of it. */
function fence(model, area, inward) {
  const isInside = ({ x, y }) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
  return cellsOf(area).flatMap((cell) =>
    stepsAround(model.moves, cell)
      .map((step) => ({ x: cell.x + step.x, y: cell.y + step.y }))
      .filter((next) => model.contains(next.x, next.y) && !isInside(next))
      .map((next) => (inward ? call("allowStep", next, cell, false) : call("allowStep", cell, next, false))),
  );
}

/** The edits that add one feature, or take one away. `ground` is the cost of most cells. */
function randomFeature(model, dice, { ground, costs }) {
  const here = anyPoint(model, dice);
  const { x, y } = here;
  const cost = dice.pick(costs);
  const patch = (most) => clipped(model, x, y, 1 + dice.below(most), 1 + dice.below(most));
  const link = (to) =>
    call("addLink", here, to, cost * dice.pick([1, 8]), dice.some(0.5, { terrain: () => dice.pick(TERRAINS) }));
  const terrain = dice.pick(TERRAINS);
  const features = [
    () => [call("setCost", x, y, cost)],
    () => [call("setCost", x, y, Infinity)],
    () => [disc(model, here, 1 + dice.below(9), cost)],
    () => [painting(model, lineAcross(model, dice), Math.min(cost, ground / 2))],
    () => [call("setCosts", dice.chance(0.5) ? { ...patch(60), width: 1 } : { ...patch(60), height: 1 }, Infinity)],
    () => [call("setCosts", patch(40), ground)],
    () => [link(anyPoint(model, dice))],
    () => [link({ x: Math.min(x + 1 + dice.below(3), model.width - 1), y })],
    () => fence(model, patch(6), dice.chance(0.5)).filter(() => dice.chance(0.8)),
    () => cellsOf(patch(8)).map((cell) => call("setTerrain", cell.x, cell.y, terrain)),
    () => [...model.links.keys()].filter(() => dice.chance(0.5)).map((id) => call("removeLink", id)),
    () => [...model.barred].slice(0, 20).map((step) => call("allowStep", ...step.split(">").map(Number), true)),
  ];
  return dice.pick(features)();
}

/** The edits that build a room with one door in its west wall, and ways to lock it. */
export function randomRoom(model, dice, ground) {
  const [width, height] = [6 + dice.below(30), 6 + dice.below(30)];
  const [x, y] = [2 + dice.below(model.width - width - 2), dice.below(model.height - height + 1)];
  const door = { x: x - 2, y: y + 1 + dice.below(height - 3), width: 4, height: 1 + dice.below(2) };
  const [inside, outside] = [
    { x: x + 1, y: door.y },
    { x: x - 2, y: door.y },
  ];
  const leaf = { ...door, x, width: 1 };
  const build = [
    call("setCosts", { x, y, width, height }, Infinity),
    call("setCosts", { x: x + 1, y: y + 1, width: width - 2, height: height - 2 }, ground),
    call("setCosts", door, ground),
  ];
  const locks = [
    () => [call("setCosts", leaf, Infinity)],
    () => cellsOf(leaf).map((cell) => call("setTerrain", cell.x, cell.y, 1)),
    () => fence(model, leaf, true).filter(({ args }) => args[0].x < x),
    () => fence(model, leaf, true).filter(({ args }) => args[0].x > x),
    () => [call("setCosts", leaf, Infinity), call("addLink", outside, inside, 1, { terrain: 2 })],
    () => [call("setCosts", leaf, Infinity), call("addLink", inside, outside, 1)],
  ];
  return { build, inside, outside, lock: () => dice.pick(locks)() };
}

/** Scattered blocks of wall, a disc of mud for every 2,500 cells, and four roads. */
export function paintedModel(side, dice, movement) {
  const model = new GridModel({ width: side, height: side, costs: Array(side * side).fill(1), ...movement });
  const paint = ({ args }) => model.setCosts(...args);
  for (let count = model.nodeCount / 400; count > 0; count--) {
    const { x, y } = anyPoint(model, dice);
    model.setCosts(clipped(model, x, y, 1 + dice.below(10), 1 + dice.below(10)), Infinity);
  }
  for (let count = model.nodeCount / 2500; count > 0; count--)
    paint(disc(model, anyPoint(model, dice), 4 + dice.below(16), dice.pick([2, 3, 5])));
  for (let count = 0; count < 4; count++) paint(painting(model, lineAcross(model, dice), 0.5));
  return model;
}

/** The options that say how an agent moves, without `turnCost`, which rules out jumps and clusters. */
export function randomAgent(model, dice) {
  const agent = dice.some(dice.pick([0, 0.5]), {
    profile: () => randomProfile(model, dice),
    allowBlockedStart: () => true,
    ...(!isHex(model.moves) && { unitSize: () => dice.pick([2, 2, 3]) }),
  });
  // Most cells have terrain 0, so blocking it would leave little to search.
  if (agent.profile?.terrain[0] === Infinity) delete agent.profile.terrain[0];
  return agent.unitSize && dice.chance(0.4) ? { ...agent, footprint: true } : agent;
}

/** The plain search from some ends, and a way to draw targets, most of which it has reached. */
export function surveyFrom(model, dice, from, query) {
  const truth = searchFrom(model.network(query), from);
  const anyTarget = () => {
    let node = dice.below(model.nodeCount);
    while (truth.costs[node] === Infinity && dice.chance(0.8)) node = dice.below(model.nodeCount);
    return node;
  };
  return { truth, anyTarget };
}

/**
 * Declares a property of large grids. `check` gets `{ map, model, dice, ground }`, `apply(edits)`, which edits both map
 * and model, and `edit()`, which applies a few random features. A failure lists the edits.
 */
export function onLargeGrids(name, runs, check, { movements = MOVEMENTS, costs = USUAL_COSTS } = {}) {
  const plain = grids({
    size: SIZE,
    palette: fc.constantFrom([1], [1], [3], [0.1]),
    movement: fc.constantFrom(...movements),
    density: fc.constantFrom(0, 0.003, 0.02, 0.1),
  });
  property(name, fc.noShrink(fc.tuple(plain, seeds)), runs, ([template, seed]) => {
    const [model, dice] = [template.clone(), diceFrom(seed)];
    const ground = model.costs.find(Number.isFinite);
    const feature = () => randomFeature(model, dice, { ground, costs });
    for (let count = dice.pick([1, 4, 15]); count > 0; count--)
      for (const { method, args } of feature()) model[method](...args);
    withMap(model, (map) => {
      const made = [];
      const apply = (edits) => {
        made.push(...edits);
        for (const edit of edits) applyEdit(map, model, edit);
      };
      const edit = () => {
        for (let count = 1 + dice.below(4); count > 0; count--) apply(feature());
      };
      explained(made, () => check({ map, model, dice, ground, apply, edit }));
    });
  });
}
