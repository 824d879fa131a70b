// Graphs with coordinates, and queries whose ends are points. `dice` comes from `diceFrom`.
import { at, lineOf } from "./geometry.js";
import { GraphModel } from "./graph-model.js";
import { diceFrom, property, seeds, withMap } from "./property.js";

/** A fraction in (0, 1), fine enough that two gaps are equal only where the edges are. */
export const fraction = (dice) => (dice.below(2 ** 30) + 0.5) / 2 ** 30;

const region = (west, south, across, up) => (dice) =>
  at(((west + fraction(dice) * across + 180) % 360) - 180, south + fraction(dice) * up);

/** Ways to draw a point. */
export const REGIONS = {
  plane: (dice) => at(100 * fraction(dice), 100 * fraction(dice)),
  city: region(-74, 40.7, 0.2, 0.2),
  antimeridian: region(179, -17, 2, 2),
  pole: region(-180, 86, 360, 4),
  world: region(-180, -85, 360, 170),
};

export function randomStreet({ nodes, edges }, dice) {
  const fields = { cost: dice.pick([0, 1, 4, 10, 25, 60]), modes: dice.pick([1, 2, 3, 3]) };
  const street = { from: dice.below(nodes.length), to: dice.below(nodes.length), ...fields };
  if (edges.length > 0 && dice.chance(0.15)) {
    const { from, to } = dice.pick(edges);
    Object.assign(street, dice.chance(0.5) ? { from, to } : { from: to, to: from });
  }
  return { ...street, columns: { money: dice.below(9) } };
}

/** A few streets, with loops, parallel edges, closed edges, zero costs and separate parts. */
function randomStreets(dice, draw, geographic) {
  const nodes = dice.list(2, 10, () => draw(dice));
  const model = new GraphModel({ nodes, edges: [], directed: dice.chance(0.5), geographic });
  for (let count = 1 + dice.below(14); count > 0; count--)
    model.addEdge({ ...randomStreet(model, dice), closed: dice.chance(0.08) });
  return model;
}

/** Options that choose among the edges and nodes of `onStreets`' graphs. */
export function randomFilter(model, dice) {
  return dice.some(dice.pick([0, 0.4]), {
    profile: () => dice.some(0.6, { modes: () => dice.pick([1, 2]), weights: () => ({ cost: 0.5, money: 2 }) }),
    avoid: () => dice.list(1, 2, () => dice.below(model.nodeCount)),
    avoidEdges: () => dice.list(1, 2, () => dice.below(model.edges.length)),
  });
}

/**
 * Declares a property on the plane and one on the globe. `check` gets `{ map, model, dice }`, and three ways to draw:
 * `anyPoint`, `anyPlace`, and `anyEnds`, which often puts several ends on one edge.
 */
export function onStreets(name, runs, check) {
  const surfaces = { plane: ["plane"], globe: ["city", "antimeridian", "pole", "world"] };
  for (const [surface, regions] of Object.entries(surfaces)) {
    property(`${name}, on the ${surface}`, seeds, runs, (seed) => {
      const dice = diceFrom(seed);
      const draw = REGIONS[dice.pick(regions)];
      const model = randomStreets(dice, draw, surface === "globe");
      const anyEdge = () => dice.below(model.edges.length);
      const pointOn = (edge) => lineOf(model, edge).pointAt(fraction(dice));
      const anyPoint = () => (dice.chance(0.6) ? draw(dice) : pointOn(anyEdge()));
      const anyPlace = () => (dice.chance(0.3) ? dice.below(model.nodeCount) : anyPoint());
      const anyEnds = () => {
        const edge = anyEdge();
        const place = () => (dice.chance(0.5) ? pointOn(edge) : anyPlace());
        return dice.chance(0.4) ? anyPlace() : dice.list(1, 4, () => ({ at: place(), cost: dice.pick([0, 0, 3, 20]) }));
      };
      withMap(model, (map) => check({ map, model, dice, anyPoint, anyPlace, anyEnds }));
    });
  }
}
