// Judges a path that was asked for with `closest`, on a graph model whose ends may be points.
import assert from "node:assert/strict";
import { gapBetween, lineOf, toleranceOf } from "./geometry.js";
import { assertClose, listEnds, reachOf, stretchesOf, walkPoints } from "./reach.js";
import { assertEmpty } from "./walk.js";

/** Where a partial path could end, as `{ gap, cost, node? }`: at nodes, and for a point also inside edges. */
function candidatesFor(model, reach, target, maxCost) {
  const isPoint = typeof target === "object";
  const goal = isPoint ? target : model.pointOf(model.nodeOf(target));
  const atNodes = Array.from(reach.costs, (cost, node) => ({
    gap: gapBetween(model, model.pointOf(node), goal),
    cost,
  }));
  const inEdges = model.edges.flatMap(({ from, to }, edge) =>
    stretchesOf(reach, edge, maxCost).map(([start, stop]) => {
      const { along, gap } = lineOf(model, edge).nearest(goal, start, stop);
      return { gap, cost: reach.costOn({ edge, along }), node: [from, to][along] };
    }),
  );
  return [...atNodes.filter(({ cost }) => cost < Infinity && cost <= maxCost), ...(isPoint ? inEdges : [])];
}

export function checkClosest(model, path, { from, to, query }) {
  const { maxCost = Infinity, avoid = [] } = query;
  const reach = reachOf(model, from, query);
  const targets = listEnds(to);
  const least = Math.min(...targets.map(({ at, cost }) => reach.costAt(at) + cost));
  if (least < Infinity && least <= maxCost) {
    assert.deepEqual([path.status, path.partial], ["found", false]);
    walkPoints(model, path, query);
    return assertClose(path.cost, least, "the cost");
  }
  assert.ok(path.status === "over-cost" ? maxCost < Infinity : path.status === "unreachable" && least === Infinity);
  const candidates = targets.flatMap(({ at }) => candidatesFor(model, reach, at, maxCost));
  assert.equal(path.partial, candidates.length > 0, "partial");
  if (!path.partial) return assertEmpty(path);

  walkPoints(model, path, query);
  assert.ok(path.cost <= maxCost * (1 + 1e-5), `costs ${path.cost}, over the limit`);
  const gap = Math.min(...candidates.map(({ gap }) => gap));
  const nearest = candidates.filter((candidate) => candidate.gap <= gap + toleranceOf(model));
  // An edge is open up to an avoided node but not at it, so there no point is the nearest.
  if (nearest.some(({ node }) => avoid.includes(node))) return;
  const goals = targets.map(({ at }) => (typeof at === "object" ? at : model.pointOf(model.nodeOf(at))));
  const left = Math.min(...goals.map((goal) => gapBetween(model, path.points.at(-1), goal)));
  const longest = Math.max(1, ...model.edges.map((_, edge) => lineOf(model, edge).length));
  assertClose(left, gap, "the gap to the target", longest);
  assertClose(path.cost, Math.min(...nearest.map(({ cost }) => cost)), "the cost", 10);
}
