// Judges an answer that was searched for while the map was edited.
import assert from "node:assert/strict";
import { PathMethod } from "wayfare";
import { ownCostsOf, shareOf, solve } from "./answer.js";
import { GridModel } from "./grid-model.js";
import { costAlong, searchFrom } from "./oracle.js";
import { assertEmpty, walk } from "./walk.js";

function cellsTouchedBy(model, { method, args }) {
  const [first, second] = args;
  if (method === "removeLink") return [model.links[first].from, model.links[first].to];
  if (method === "addLink" || method === "allowStep") return [model.nodeOf(first), model.nodeOf(second)];
  const { x, y, width, height } = method === "setCosts" ? first : { x: first, y: second, width: 1, height: 1 };
  return Array.from({ length: width * height }, (_, i) => (y + Math.floor(i / width)) * model.width + x + (i % width));
}

/** The cells or edges that an edit touches. The model must have taken it already. */
export function touchedBy(model, edit) {
  if (model instanceof GridModel) return cellsTouchedBy(model, edit);
  if (edit.method === "setColumn") return [...model.edges.keys()];
  if (edit.method === "addNode") return [];
  return [edit.method === "addEdge" ? model.edges.length - 1 : edit.args[0]];
}

/** A model's network without the moves that cover a touched cell, pass one diagonally, or take a touched edge. */
function untouchedNetwork(model, query, touched) {
  if (!(model instanceof GridModel))
    return model.network({ ...query, avoidEdges: [...(query.avoidEdges ?? []), ...touched] });
  const network = model.network(query);
  const { unitSize = 1 } = query;
  const covering = new Set([...touched].flatMap(model.network({ unitSize, footprint: true }).positionsAt));
  const sidesOf = (from, { to, distance, heading }) => {
    if (heading === undefined || distance === 1) return [];
    const across = (to % model.width) - (from % model.width);
    return [from + across, to - across];
  };
  const isUntouched = (from, move) => ![move.to, ...sidesOf(from, move)].some((node) => covering.has(node));
  return {
    ...network,
    canStart: (node) => network.canStart(node) && !covering.has(node),
    stepsFrom: (node) => network.stepsFrom(node).filter((move) => isUntouched(node, move)),
  };
}

/** Asserts that a path is legal now, that its figures are current, and that no untouched path is a better answer. */
export function checkAcrossEdits(path, model, pathQuery, touched) {
  const { from, query = {} } = pathQuery;
  const { maxCost = Infinity, maxExpanded = Infinity, heuristicWeight = 1 } = query;
  const untouched = solve(model, pathQuery, searchFrom(untouchedNetwork(model, query, touched), from));
  const { least } = untouched;
  const slack = 1 + shareOf({ ...untouched, whole: false }, path.nodes.length) + 2 ** -20;
  if (path.status === "found") {
    const isExact = !(path.info.methods & PathMethod.Hpa) && query.algorithm !== "hpa";
    assert.ok(!isExact || path.cost <= least * heuristicWeight * slack, `costs ${path.cost}, not at most ${least}`);
    assert.ok(path.cost <= maxCost * slack, `costs ${path.cost}, over the limit`);
  } else if (path.status === "over-budget") {
    assert.equal(path.expanded, maxExpanded, "over budget, with some left");
  } else {
    const limit = path.status === "over-cost" ? maxCost : Infinity;
    assert.ok(least === Infinity || least > limit, `${path.status}, though an untouched path costs ${least}`);
  }
  if (path.status !== "found" && !path.partial) return assertEmpty(path);
  const endCost = ownCostsOf(path, untouched, query);
  assert.ok(endCost < Infinity, "the path does not join the ends");
  // If edits change whether a link or the step beside it is cheaper, the path still pays for the turns that it had.
  const isLinked = (node, i) => model.links.some(({ from, to }) => from === node && to === path.nodes[i + 1]);
  if (query.turnCost > 0 && path.nodes.some(isLinked))
    return assert.ok(costAlong(model.network(query), path) < Infinity, "the path is not legal");
  walk(model.network(query), path, { ...query, algorithm: "auto" }, endCost);
}
