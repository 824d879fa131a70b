// Snapping on graphs that fill several levels of a spatial index, against a look at every edge.
import assert from "node:assert/strict";
import { describe } from "vitest";
import { explained } from "../support/answer.js";
import { at, gapBetween, lineOf } from "../support/geometry.js";
import { GraphModel } from "../support/graph-model.js";
import { diceFrom, property, seeds, withMap } from "../support/property.js";
import { applyEdit } from "../support/random-edits.js";
import { fraction, REGIONS } from "../support/random-streets.js";
import { alongOf, costOfEdge, locate } from "../support/reach.js";

const FAR_ON_PLANE = [at(0, -1e3), at(1e6, 50), at(-1e7, 1e7), at(50, 1e9)];
const FAR_ON_GLOBE = [at(0, 0), at(40.7, -74), at(0, 90), at(77, -90), at(180, 0), at(-180, 45)];
const antipodeOf = ({ x, y }) => at(x > 0 ? x - 180 : x + 180, -y);

/** Mostly short edges, and some across the whole region or beyond it. */
function addEdge(model, dice, draw, apply) {
  const anywhere = model.geographic && dice.chance(0.01) ? REGIONS.world : draw;
  const [start, far] = [draw(dice), anywhere(dice)];
  const span = new GraphModel({ ...model, nodes: [start, far], edges: [{ from: 0, to: 1 }] });
  const end = dice.chance(0.03) ? far : lineOf(span, 0).pointAt(dice.pick([0.002, 0.03]));
  for (const node of [start, end]) apply({ method: "addNode", args: [node] });
  const [from, to] = [model.nodeCount - 2, model.nodeCount - (dice.chance(0.02) ? 2 : 1)];
  apply({ method: "addEdge", args: [{ from, to, cost: 1, modes: dice.chance(0.02) ? 3 : 1 }] });
}

function checkSnap(map, model, point, query) {
  const [nearest] = locate(model, point, query);
  // A path from a point to itself holds just the place that the point snaps to.
  const snap = (maxSnapDistance) => map.findPath(point, point, { ...query, maxSnapDistance });
  const { status, points, nodes, edges } = snap();
  if (!nearest) return assert.equal(status, "unreachable");

  // Near the antipode, the distance through the globe hardly changes with that over it.
  const slack = model.geographic ? (nearest.gap > 1.9e7 ? 50 : 1e-2) : 1e-9 * (1 + nearest.gap);
  const gap = gapBetween(model, points[0], point);
  assert.ok(Math.abs(gap - nearest.gap) <= slack, `snaps ${gap} away, not ${nearest.gap}`);
  const edge = edges[0] ?? model.edges.findIndex(({ from, to }) => from === nodes[0] || to === nodes[0]);
  assert.ok(costOfEdge(model, edge, query) < Infinity, `edge ${edge} is not open`);
  alongOf(model, edge, points[0]);
  assert.equal(snap(nearest.gap + slack).status, "found");
  if (nearest.gap > slack) assert.equal(snap(nearest.gap - slack).status, "unreachable");
  return edge;
}

describe.each(Object.keys(REGIONS))("among hundreds or thousands of edges in the region %s", (region) => {
  const [draw, geographic] = [REGIONS[region], region !== "plane"];

  property("a point snaps to the nearest open one, from near or far, under edits", seeds, 2, (seed) => {
    const dice = diceFrom(seed);
    const model = new GraphModel({ nodes: [], edges: [], directed: dice.chance(0.5), geographic });
    for (let count = dice.pick([200, 600, 2000]); count > 0; count--)
      addEdge(model, dice, draw, ({ method, args }) => model[method](...args));
    const points = [
      () => draw(dice),
      () => lineOf(model, model.edges.length - 1).pointAt(fraction(dice)),
      () => dice.pick(geographic ? FAR_ON_GLOBE : FAR_ON_PLANE),
      () => (geographic ? antipodeOf(dice.pick(model.nodes)) : dice.pick(model.nodes)),
      () => (geographic ? REGIONS.world(dice) : at(1000 * fraction(dice) - 450, 1000 * fraction(dice) - 450)),
    ];

    withMap(model, (map) => {
      const apply = (edit) => applyEdit(map, model, edit);
      const closed = [];
      for (let round = 0; round < 3; round++) {
        for (const point of points.map((drawPoint) => drawPoint())) {
          const query = dice.some(0.2, { profile: () => ({ modes: 2 }) });
          const check = () => explained({ point, query, round }, () => checkSnap(map, model, point, query));
          const edge = check();
          if (edge === undefined || dice.chance(0.6)) continue;
          if (dice.chance(0.5)) apply({ method: "removeEdge", args: [edge] });
          else apply({ method: "setEdge", args: [closed[closed.push(edge) - 1], { closed: true }] });
          check();
        }
        for (const edge of closed.splice(0)) apply({ method: "setEdge", args: [edge, { closed: false }] });
        for (let count = dice.pick([1, 20, 300]); count > 0; count--) addEdge(model, dice, draw, apply);
      }
    });
  });
});
