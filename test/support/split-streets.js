// Streets on which points snap, as a plain list of moves. Each direction of an edge is cut at the points by itself, so
// a traveller can turn round only at a node.
import assert from "node:assert/strict";
import { GraphModel } from "./graph-model.js";

export const near = (a, b, what = "a figure") =>
  assert.ok(a === b || Math.abs(a - b) <= 1e-4 * (1 + Math.min(a, b)), `${what} is ${a}, not ${b}`);

const anyPoint = (dice) => ({ x: dice.below(1e6) / 1e4, y: dice.below(1e6) / 1e4 });

export function randomStreet({ nodes, edges }, dice) {
  const twin = edges.length > 0 && dice.chance(0.45) ? dice.pick(edges) : undefined;
  const ends = twin ? [twin.to, twin.from] : [dice.below(nodes.length), dice.below(nodes.length)];
  const [from, to] = dice.chance(0.2) ? ends.reverse() : ends;
  return { from, to, cost: 1 + dice.below(5000) / 100, length: 1 + dice.below(90), speed: dice.pick([1, 2, 8]) };
}

/** With loops, and with parallel and opposite edges. */
export function randomStreets(dice) {
  const model = new GraphModel({ nodes: dice.list(2, 8, () => anyPoint(dice)), edges: [], directed: dice.chance(0.6) });
  for (let count = 1 + dice.below(24); count > 0; count--) model.addEdge(randomStreet(model, dice));
  return model;
}

export const randomStop = (model, dice) => (dice.chance(0.25) ? dice.below(model.nodeCount) : anyPoint(dice));

function snapsOf({ nodes, edges }, point, open) {
  const all = open.map((edge) => {
    const [a, b] = [nodes[edges[edge].from], nodes[edges[edge].to]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = Math.min(Math.max(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    const at = { x: a.x + along * dx, y: a.y + along * dy };
    return { edge, along, at, gap: Math.hypot(at.x - point.x, at.y - point.y) };
  });
  return all.filter(({ gap }) => all.every((other) => gap <= other.gap + 1e-11));
}

/** `moves` are `{ from, to, cost, distance, duration }`. For each place, `vertices` are where it lies. */
export function splitAt(model, places, { profile, avoidEdges = [] } = {}) {
  const isOpen = (edge) => model.figuresOf(edge, profile).cost < Infinity && !avoidEdges.includes(edge);
  const open = [...model.edges.keys()].filter(isOpen);
  const snaps = places.map((place) => (typeof place === "number" ? [] : snapsOf(model, place, open)));
  const vertices = places.map((place) => (typeof place === "number" ? [place] : []));
  const moves = [];
  for (const edge of open) {
    const { from, to } = model.edges[edge];
    const { cost, distance, duration } = model.figuresOf(edge, profile);
    const cuts = snaps.flatMap((list, i) => list.filter((snap) => snap.edge === edge).map(({ along }) => [along, i]));
    const stations = [...new Set([0, 1, ...cuts.map(([along]) => along)])].sort((a, b) => a - b);
    for (const forward of model.directed ? [true] : [true, false]) {
      const vertexAt = (along) => (along === 0 ? from : along === 1 ? to : `${edge} ${forward} ${along}`);
      for (const [along, i] of cuts) vertices[i].push(vertexAt(along));
      stations.slice(1).forEach((along, i) => {
        const [ends, share] = [[vertexAt(stations[i]), vertexAt(along)], along - stations[i]];
        if (!forward) ends.reverse();
        moves.push({
          from: ends[0],
          to: ends[1],
          cost: share * cost,
          distance: share * distance,
          duration: share * duration,
        });
      });
    }
  }
  const points = places.map((place, i) => (typeof place === "number" ? model.pointOf(place) : snaps[i][0]?.at));
  return { moves, vertices, points };
}

/** Bellman and Ford's algorithm. `starts` and the result map vertices to costs. */
export function spread(moves, starts) {
  const costs = new Map(starts);
  for (let isStable = false; !isStable;) {
    isStable = true;
    for (const { from, to, cost } of moves) {
      if (!(costs.get(from) + cost < (costs.get(to) ?? Infinity))) continue;
      costs.set(to, costs.get(from) + cost);
      isStable = false;
    }
  }
  return costs;
}

export const leastAt = (costs, vertices) => Math.min(...vertices.map((vertex) => costs.get(vertex) ?? Infinity));
export const startingAt = (vertices, cost = 0) => vertices.map((vertex) => [vertex, cost]);
