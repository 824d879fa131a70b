// Maps on which the path from the first node to the last costs nearly 2^24, where float32 has no room for fractions.
import fc from "fast-check";
import { at } from "./geometry.js";
import { GraphModel } from "./graph-model.js";
import { GridModel } from "./grid-model.js";
import { searchFrom } from "./oracle.js";
import { diceFrom, seeds } from "./property.js";

const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Nodes in columns of `rows`. `joins` says whether a row of one column leads to a row of the next. */
function columns(dice, rows, columnCount, joins, cost) {
  const nodes = upTo(rows * columnCount, (node) => at(8 * Math.floor(node / rows), 8 * (node % rows)));
  const edges = upTo(nodes.length - rows, (from) =>
    upTo(rows, (row) => ({ from, to: from - (from % rows) + rows + row, cost: cost() })),
  );
  const kept = edges.flat().filter(({ from, to }) => joins(from % rows, to % rows));
  return new GraphModel({ nodes, edges: kept, directed: dice.chance(0.5) });
}

const always = () => true;
const uneven = (dice) => () => 1 + dice.below(1000) / 500;

function town(dice) {
  const [side, cost] = [3 + dice.below(6), uneven(dice)];
  const model = columns(dice, side, side, (row, next) => row === next, cost);
  for (const to of model.nodes.keys()) if (to % side > 0) model.addEdge({ from: to - 1, to, cost: cost() });
  return model;
}

function grid(dice, moves, cost) {
  const [width, height] = [3 + dice.below(12), 1 + dice.below(6)];
  return new GridModel({ width, height, moves: dice.pick(moves), costs: upTo(width * height, cost) });
}

/** Each gives small costs, which `heavy` scales up. */
const SHAPES = {
  chains: (dice) => columns(dice, 1, 4 + dice.below(30), always, uneven(dice)),
  "ladders with near ties": (dice) => columns(dice, 3, 4 + dice.below(10), always, () => 1 + dice.below(4) * 2 ** -21),
  towns: town,
  "grids of mixed costs": (dice) => grid(dice, [4, "hex-odd-r"], uneven(dice)),
  "grids of one cost": (dice) => grid(dice, [4], () => 1),
  "grids with diagonals": (dice) => grid(dice, [8], dice.chance(0.5) ? () => 1 : uneven(dice)),
};
export const HEAVY_SHAPES = Object.keys(SHAPES);

/** Models of a shape, whose costs are float32 multiples of one of the `grains`. */
export function heavy(shape, grains) {
  return fc.tuple(seeds, fc.constantFrom(...grains)).map(([seed, grain]) => {
    const dice = diceFrom(seed);
    const model = SHAPES[shape](dice);
    const total = 2 ** 24 - 100 - dice.below(dice.pick([1000, 2 ** 23]));
    const scale = total / searchFrom(model.network(), 0).costs.at(-1);
    const scaled = (cost) => Math.fround(Math.floor((cost * scale) / grain) * grain);
    if (model instanceof GridModel) model.costs = model.costs.map(scaled);
    else for (const edge of model.edges) edge.cost = scaled(edge.cost);
    return model;
  });
}
