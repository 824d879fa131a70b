// Maps on which a search takes many frames. `dice` comes from `diceFrom`.
import { GraphModel } from "./graph-model.js";
import { GridModel } from "./grid-model.js";

/** A shaken lattice of streets, a share of which are there, with speeds and a column of money. */
export function townModel(side, dice, { directed = dice.chance(0.5), share = 0.85 } = {}) {
  const shake = () => dice.below(64) / 128;
  const nodes = Array.from({ length: side * side }, (_, id) => ({
    x: (id % side) + shake(),
    y: Math.floor(id / side) + shake(),
  }));
  const edges = nodes
    .flatMap((_, node) => [node % side > 0 && [node, node - 1], node >= side && [node, node - side]])
    .filter((pair) => pair && dice.chance(share))
    .flatMap((pair) => (directed ? [pair, [pair[1], pair[0]]] : [pair]))
    .map(([from, to]) => ({ from, to, speed: 1 + dice.below(3), columns: { money: dice.below(9) } }));
  return new GraphModel({ nodes, edges, directed });
}

/** Scattered walls, among cells of one cost or of several. */
export function meadowModel(width, height, dice) {
  const palette = dice.pick([[1], [1, 1, 1, 2, 5]]);
  const costs = Array.from({ length: width * height }, () => (dice.chance(0.12) ? Infinity : dice.pick(palette)));
  const movement = { moves: dice.pick([4, 8, 8]), corners: dice.pick(["never", "one-wall", "always"]) };
  return new GridModel({ width, height, costs, ...movement });
}
