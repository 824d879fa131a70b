// Maps that are large enough to need several slices, and ways to drive a searcher by hand.
import { Graph } from "wayfare";
import { coreOf } from "../../src/search/base-map.js";
import { checkQuery } from "../../src/search/query.js";
import { Searcher } from "../../src/search/searcher.js";

/** The fields of a shaken lattice of streets. */
export function townFields(side, dice, directed = dice.chance(0.5)) {
  const nodes = Array.from({ length: side * side }, (_, node) => node);
  const pairs = nodes
    .flatMap((node) => [node % side > 0 && [node, node - 1], node >= side && [node, node - side]])
    .filter((pair) => pair && dice.chance(0.7))
    .flatMap((pair) => (directed ? [pair, [pair[1], pair[0]]] : [pair]));
  return {
    nodeCount: nodes.length,
    directed,
    x: nodes.map((node) => (node % side) + dice.below(64) / 128),
    y: nodes.map((node) => Math.floor(node / side) + dice.below(64) / 128),
    from: pairs.map(([from]) => from),
    to: pairs.map(([, to]) => to),
    speed: pairs.map(() => 1 + dice.below(3)),
  };
}

/** A function that makes one edit to each of some graphs with the same contents. */
export function townEdit({ nodeCount, edgeCount }, dice) {
  const [edge, from, speed] = [dice.below(edgeCount), dice.below(nodeCount), 1 + dice.below(9)];
  const to = dice.chance(0.5) ? nodeCount - 1 : dice.below(nodeCount);
  const set = (fields) => (map) => coreOf(map).store.columns.isRemoved(edge) || map.setEdge(edge, fields);
  return dice.pick([
    set({ speed }),
    set({ closed: dice.chance(0.5) }),
    set({ columns: { [`toll${speed % 3}`]: speed } }),
    (map) => map.removeEdge(edge),
    (map) => map.addEdge({ from, to, speed }),
    (map) => map.addEdge({ from, to, speed }),
    (map) => map.addNode({ x: speed, y: -1 }),
  ]);
}

export function withTwins(fields, use) {
  const twins = [new Graph(fields), new Graph(fields)];
  try {
    use(...twins);
  } finally {
    for (const map of twins) map.dispose();
  }
}

export const searcherOf = (map) => new Searcher(coreOf(map));

export function start(searcher, map, { from, to, query }) {
  searcher.start(checkQuery(coreOf(map).places, from, to, query), "path");
  return searcher;
}

/** What a finished searcher has found, as plain data. */
export const resultOf = (searcher) => ({ ...searcher.route(), geometry: undefined });

/** The same for a query that is answered in one call. */
export function answerOf(map, pathQuery) {
  const searcher = start(coreOf(map).searcher, map, pathQuery);
  searcher.run(Infinity);
  return resultOf(searcher);
}

/** Calls `slice` until it returns true, and returns how often that was. */
export function countCalls(slice) {
  let calls = 1;
  while (!slice()) calls++;
  return calls;
}
