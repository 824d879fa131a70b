// Small road maps with bends, one-way streets, loops and parallel edges, drawn from a seed.
import { Graph } from "wayfare";
import { gapBetween } from "./geometry.js";
import { diceFrom, randomFrom } from "./property.js";

export function curvedRoads(seed) {
  const dice = diceFrom(seed);
  const random = randomFrom(seed + 1);
  const geographic = dice.chance(0.3);
  const anyPoint = () =>
    geographic ? { x: 24.9 + random() / 100, y: 60.1 + random() / 100 } : { x: 100 * random(), y: 100 * random() };
  const nodes = dice.list(2, 12, anyPoint);
  const edges = dice.list(1, 30, () => ({
    from: dice.below(nodes.length),
    to: dice.below(nodes.length),
    speed: 1 + dice.below(4),
    shape: dice.list(0, 3, anyPoint),
  }));
  const options = { nodes, geographic, directed: dice.chance(0.5) };
  return { ...options, edges, dice, random, anyPoint, build: () => Graph.fromEdges(edges, options) };
}

/** The same roads with a node at each bend, so that every edge is straight. */
export function straightened({ nodes, edges, geographic, directed }) {
  const all = [...nodes];
  const segments = edges.flatMap(({ from, to, shape, speed }) => {
    const chain = [from, ...shape.map((point) => all.push(point) - 1), to];
    return chain.slice(1).map((node, i) => ({ from: chain[i], to: node, speed }));
  });
  return Graph.fromEdges(segments, { nodes: all, geographic, directed });
}

export const lengthAlong = (roads, points) =>
  points.slice(1).reduce((sum, point, i) => sum + gapBetween(roads, points[i], point), 0);
