// Arbitrary graph models, one for each way in which a search or its estimate can go wrong.
import fc from "fast-check";
import { GraphModel } from "./graph-model.js";
import { randomFrom, seeds } from "./property.js";

const whole = (min, max) => fc.integer({ min, max });
const mostly = (usual, ...rare) => fc.oneof({ arbitrary: usual, weight: 8 }, ...rare);
const fraction = fc.noBias(whole(1, 100_000)).map((count) => count / 997);
const wholeCost = mostly(whole(0, 12), fc.constant(0), fc.constant(Infinity));
const anyCost = mostly(fraction, fc.constantFrom(0, 1e-9, 1e-4, 1e6, 1e12));
const speed = mostly(whole(1, 40), fc.constantFrom(0, 0.3, 1000));
const point = fc.record({ x: whole(-20, 20), y: whole(-20, 20) });

/** Small graphs whose edges join any two nodes, so loops, parallel edges and separate parts are common. */
function tangles({ node = fc.constant({}), edge, keyed = fc.boolean(), geographic = false }) {
  const edges = fc.array(fc.tuple(seeds, seeds, edge), { maxLength: 80, size: "max" });
  const nodes = fc.array(node, { minLength: 1, maxLength: 24, size: "max" });
  return fc.tuple(nodes, edges, fc.boolean(), keyed).map(
    ([nodes, edges, directed, keyed]) =>
      new GraphModel({
        nodes: nodes.map((fields, id) => ({ ...fields, ...(keyed && { key: `n${id}` }) })),
        edges: edges.map(([from, to, fields]) => ({ from: from % nodes.length, to: to % nodes.length, ...fields })),
        directed,
        geographic,
      }),
  );
}

/**
 * Streets on a shaken lattice, costing a little more than their straight line, so that estimates are tight and matter.
 * `place` maps the unit square to coordinates. `shortcuts` more edges cost far less than their straight line.
 */
function towns({ place, geographic = false, shortcuts = fc.constant(0) }) {
  const shape = { side: whole(2, 18), detour: fc.constantFrom(0, 0.01, 1), directed: fc.boolean(), seed: seeds };
  return fc.record({ ...shape, place, shortcuts }).map(({ side, detour, directed, seed, place, shortcuts }) => {
    const random = randomFrom(seed);
    const anyNode = () => Math.floor(random() * side * side);
    const nodes = Array.from({ length: side * side }, (_, id) =>
      place(((id % side) + random()) / side, (Math.floor(id / side) + random()) / side),
    );
    const model = new GraphModel({ nodes, edges: [], directed, geographic });
    const join = (from, to, factor) => model.edges.push({ from, to, cost: model.straightLine(from, to) * factor });
    nodes.forEach((_, from) => {
      for (const to of [from + 1, from + side, from + side + 1]) {
        if (to >= nodes.length || to % side < from % side) continue;
        if (random() < 0.8) join(from, to, 1 + detour * random());
        if (random() < 0.8) join(to, from, 1 + detour * random());
      }
    });
    for (let count = 0; count < shortcuts; count++) join(anyNode(), anyNode(), random() < 0.3 ? 0 : random() / 100);
    return model;
  });
}

/** Far from the origin, a small town's coordinates differ only in digits that float32 does not have. */
const onPlane = fc
  .tuple(fc.constantFrom(0, -500, 4e6, 1e9), fc.constantFrom(0.01, 100, 1e6))
  .map(([offset, size]) => (u, v) => ({ x: offset + u * size, y: offset + v * size }));

const onEarth = fc
  .constantFrom(
    { west: -74, south: 40.7, across: 0.002, up: 0.002 },
    { west: 10, south: 60, across: 20, up: 10 },
    { west: 179.5, south: -17, across: 1, up: 1 }, // across the antimeridian
    { west: -180, south: 88, across: 360, up: 2 }, // around the pole
    { west: -180, south: -90, across: 360, up: 180 },
  )
  .map(({ west, south, across, up }) => (u, v) => ({ x: ((west + u * across + 180) % 360) - 180, y: south + v * up }));

/**
 * Layers of three nodes, each joined to the next layer by whole costs that differ by a few units. From the first layer
 * to the last the total is just under 2^24, where float32 has no room for fractions.
 */
export const heavyLadders = fc
  .record({ rungs: whole(2, 12), placed: fc.boolean(), directed: fc.boolean(), seed: seeds })
  .map(({ rungs, placed, directed, seed }) => {
    const random = randomFrom(seed);
    const few = () => Math.floor(random() * 4);
    const span = Math.floor(2 ** 24 / rungs);
    const nodes = Array.from({ length: 3 * (rungs + 1) }, (_, id) =>
      placed ? { x: Math.floor(id / 3) * span + random(), y: few() } : {},
    );
    const edges = Array.from({ length: 9 * rungs }, (_, id) => ({
      from: Math.floor(id / 3),
      to: 3 * (Math.floor(id / 9) + 1) + (id % 3),
      cost: span - few(),
    }));
    return new GraphModel({ nodes, edges, directed });
  });

export const GRAPHS = {
  "no costs": tangles({ edge: fc.constant({}) }),
  "whole costs, some zero or infinite": tangles({ edge: fc.record({ cost: wholeCost }) }),
  "costs of all magnitudes": tangles({ edge: fc.record({ cost: anyCost }) }),
  "lengths and speeds": tangles({ edge: fc.record({ length: fraction, speed }) }),
  "coordinates alone": tangles({ node: point, edge: fc.constant({}) }),
  "costs that ignore the coordinates": tangles({ node: point, edge: fc.record({ cost: wholeCost }) }),
  "edges that each give other fields": tangles({
    node: point,
    edge: fc.record({ cost: anyCost, length: fraction, speed }, { requiredKeys: [] }),
    keyed: fc.constant(true),
  }),
  "speeds all over the globe": tangles({
    node: fc.record({ x: whole(-179, 180), y: whole(-89, 89) }),
    edge: fc.record({ speed }),
    geographic: true,
  }),
  "streets on a plane": towns({ place: onPlane }),
  "streets on the Earth": towns({ place: onEarth, geographic: true }),
  "a few edges far cheaper than their straight line": fc.oneof(
    towns({ place: onPlane, shortcuts: whole(1, 4) }),
    towns({ place: onEarth, geographic: true, shortcuts: whole(1, 4) }),
  ),
};

export const anyGraph = fc.oneof(...Object.values(GRAPHS));
