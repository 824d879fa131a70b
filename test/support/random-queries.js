// Random queries that suit a model. `dice` comes from `diceFrom`.
import { GridModel } from "./grid-model.js";
import { isHex, stepsAround } from "./lattice.js";
import { searchFrom } from "./oracle.js";
import { MODES, randomPlace, TERRAINS } from "./random-edits.js";

const drawEach = (names, draw) => Object.fromEntries(names.map((name) => [name, draw]));

export function randomProfile(model, dice) {
  if (model instanceof GridModel) {
    return {
      terrain: dice.some(
        0.5,
        drawEach(TERRAINS, () => dice.pick([0, 0.25, 1, 3, 3, Infinity])),
      ),
    };
  }
  const names = ["cost", "length", "duration", ...model.columnNames];
  return dice.some(0.5, {
    weights: () => ({
      [dice.pick(names)]: 1,
      ...dice.some(
        0.4,
        drawEach(names, () => dice.pick([0, 0.125, 1, 3])),
      ),
    }),
    maxSpeed: () => dice.pick([0, 0.5, 0.5, 2, 2, 10, 10, Infinity]),
    modes: () => dice.pick(MODES),
  });
}

/** The options that say how an agent may move and what it pays. Each is given with the chance `share`. */
export function randomRules(model, dice, share = dice.pick([0, 0.3, 0.6])) {
  const common = {
    profile: () => randomProfile(model, dice),
    avoid: () => dice.list(0, 4, () => randomPlace(model, dice)),
  };
  if (!(model instanceof GridModel)) {
    const { length } = model.edges;
    return dice.some(share, {
      ...common,
      avoidEdges: () => dice.list(0, Math.min(length, 5), () => dice.below(length)),
    });
  }
  const rules = dice.some(share, {
    ...common,
    ...(!isHex(model.moves) && { unitSize: () => dice.pick([1, 2, 2, 3]) }),
    allowBlockedStart: () => dice.chance(0.8),
    turnCost: () => dice.pick([0, 0.25, 1, 2, 10]),
    heading: () => {
      const { x, y } = dice.pick(stepsAround(model.moves, { x: dice.below(2), y: dice.below(2) }));
      return { x, y };
    },
  });
  if (rules.unitSize && dice.chance(0.5)) rules.footprint = dice.chance(0.9);
  return rules;
}

/** One place or a list, some with costs. They are mostly where a path can start, and now and then in walls. */
export function randomEnds({ model, canStart }, dice) {
  const place = () => {
    let node = dice.below(model.nodeCount);
    while (!canStart(node) && dice.chance(0.9)) node = dice.below(model.nodeCount);
    return randomPlace(model, dice, node);
  };
  const end = () => (dice.chance(0.5) ? place() : { at: place(), cost: dice.pick([0, 0.5, 1, 3, 20]) });
  return dice.chance(0.6) ? place() : dice.list(dice.chance(0.05) ? 0 : 1, 4, end);
}

/** A limit that often is the very cost of some node. */
export function randomLimit(costs, dice) {
  const cost = dice.pick([0, ...costs.filter(Number.isFinite)]);
  return cost * dice.pick([1, 1, 0.9, 1.5]);
}

/** `{ from, to, query }` with any mix of options, and no algorithm. */
export function randomPathQuery(model, dice) {
  const rules = randomRules(model, dice);
  const network = model.network(rules);
  const [from, to] = [randomEnds(network, dice), randomEnds(network, dice)];
  const anyNode = () => dice.below(model.nodeCount);
  const radius = () =>
    model instanceof GridModel ? dice.pick([0, 1, 1.5, 2, 5]) : model.straightLine(anyNode(), anyNode()) * 0.317;
  const options = dice.some(dice.pick([0, 0.2, 0.4]), {
    maxCost: () => randomLimit(searchFrom(network, from).costs, dice),
    maxExpanded: () => dice.pick([0, 1, 5, 30, 1000]),
    heuristicWeight: () => dice.pick([1, 1.25, 4]),
    origin: () => dice.below(1000),
    destination: () => dice.below(1000),
    ...(model.pointOf(0) && { closest: () => true, within: radius }),
  });
  return { from, to, query: { ...rules, ...options } };
}
