// The lines that a field covers on a graph: each reached stretch of each edge once, at its least cost.
import { costOfEdge } from "../kernel/generated/bindings.js";
import type { Reach } from "../search/core.js";
import { edgeOf, isBackward } from "../search/directed-edge.js";
import { withLeeway } from "../search/max-cost.js";
import type { FieldLine, Point } from "../search/types.js";
import type { EdgeGeometry } from "./geometry.js";
import { bendsBetween } from "./shapes.js";
import { edgePointOf } from "./snap.js";
import type { GraphStore } from "./store.js";
import { statesOf } from "./turns/states.js";

/** The share by which a field's costs may be off. */
const RELATIVE_ERROR = 2 ** -22;

/** A place where the field may enter an edge: one of its nodes, or one of the field's own ends. */
interface Entry {
  fraction: number;
  point: Point;
  /** Infinity if the field does not enter here. */
  cost: number;
}

/** The least cost at each entry, coming from it or from those before it in the list. */
function carryCosts(entries: readonly Entry[], edgeCost: number): number[] {
  let cost = Infinity;
  return entries.map(({ fraction, cost: own }, i) => {
    return (cost = Math.min(own, i === 0 ? cost : cost + edgeCost * Math.abs(fraction - entries[i - 1].fraction)));
  });
}

/** How much of a stretch is cheaper to reach from its start than from its end. */
function shareOfStart(startCost: number, endCost: number, stretchCost: number): number {
  const gap = endCost - startCost;
  if (Math.abs(gap) < stretchCost - RELATIVE_ERROR * Math.min(startCost, endCost)) return 0.5 + gap / (2 * stretchCost);
  return startCost <= endCost ? 1 : 0;
}

export function linesOf(store: GraphStore, geometry: EdgeGeometry, reach: Reach): FieldLine[] {
  const { graph, nodes } = store;
  const { costAt, roots, reversed, options } = reach;
  const { maxCost } = options;
  if (!nodes.coordinates) return [];
  const hasTurns = store.turns.refresh();
  const filter = store.filter.set(options);
  const lines: FieldLine[] = [];

  /** Adds up to `most` of the stretch from one entry to the next. */
  const addLine = (
    edge: number,
    start: Entry,
    end: Entry,
    fromCost: number,
    stretchCost: number,
    most: number,
  ): void => {
    const share = stretchCost === 0 ? most : Math.min(most, (maxCost - fromCost) / stretchCost);
    if (!(share > 0) || fromCost > withLeeway(maxCost) || fromCost === Infinity) return;
    const fraction = start.fraction + share * (end.fraction - start.fraction);
    const to = share === 1 ? { ...end.point } : geometry.pointAlong(edge, fraction);
    const costPerFraction = stretchCost / (end.fraction - start.fraction);
    let line = { from: { ...start.point }, fromCost };
    for (const bend of bendsBetween(nodes.shapes.bendsOf(edge), start.fraction, fraction)) {
      const toCost = fromCost + costPerFraction * (bend.fraction - start.fraction);
      lines.push({ edge, from: line.from, to: bend.point, fromCost: line.fromCost, toCost });
      line = { from: { ...bend.point }, fromCost: toCost };
    }
    lines.push({ edge, from: line.from, to, fromCost: line.fromCost, toCost: fromCost + share * stretchCost });
  };

  // Backward, an avoided node is a possible start, but nothing leads into it.
  const entryCostAt = (node: number): number => (reversed && store.filter.avoidsNode(node) ? Infinity : costAt(node));
  /** Under turn rules, what it costs to go into an edge at one of its ends, or to come out of it there. */
  const turnCostAt = (node: number, edge: number, fraction: number): number => {
    const forward = (fraction === 0) !== reversed;
    if (graph.directed && !forward) return Infinity;
    const part = { at: edgePointOf(filter, edge, fraction, nodes.pointOf(node)!), forward, share: 0 };
    const states = statesOf(store, { node, cost: 0, ownCost: 0, part }, filter, !reversed);
    return states.reduce((least, state) => Math.min(least, state.cost + reach.costOfEndpoint(state)), Infinity);
  };
  const entryAt = (node: number, edge: number, fraction: number): Entry => {
    const cost = entryCostAt(node);
    return {
      fraction,
      point: nodes.pointOf(node)!,
      cost: hasTurns && cost < Infinity ? turnCostAt(node, edge, fraction) : cost,
    };
  };

  const addEdge = (edge: number, inner: readonly Entry[]): void => {
    const edgeCost = costOfEdge(filter, edge);
    if (edgeCost === Infinity) return;
    const entries = [entryAt(graph.from.view[edge], edge, 0), ...inner, entryAt(graph.to.view[edge], edge, 1)];
    const rising = graph.directed && reversed ? [] : carryCosts(entries, edgeCost);
    const falling = graph.directed && !reversed ? [] : carryCosts([...entries].reverse(), edgeCost).reverse();
    for (let i = 1; i < entries.length; i++) {
      const [start, end] = [entries[i - 1], entries[i]];
      if (start.fraction === end.fraction) continue;
      const [startCost, endCost] = [rising[i - 1] ?? Infinity, falling[i] ?? Infinity];
      const stretchCost = edgeCost * (end.fraction - start.fraction);
      const share = shareOfStart(startCost, endCost, stretchCost);
      addLine(edge, start, end, startCost, stretchCost, share);
      addLine(edge, end, start, endCost, stretchCost, 1 - share);
    }
  };

  const rootsOfEdge = new Map<number, Entry[]>();
  for (const { part, ownCost } of roots) {
    if (!part) continue;
    const { edge, fraction, point } = part.at;
    if (!rootsOfEdge.has(edge)) rootsOfEdge.set(edge, []);
    rootsOfEdge.get(edge)!.push({ fraction, point, cost: ownCost });
  }
  for (const [edge, inner] of rootsOfEdge)
    addEdge(
      edge,
      inner.sort((a, b) => a.fraction - b.fraction),
    );
  for (const node of reach.nodes) {
    for (const directed of store.directedEdgesOf(node, reversed)) {
      // An undirected edge is taken up at its `from` end, if that was reached.
      const isRepeat = !graph.directed && isBackward(directed) && costAt(store.headOf(directed)) < Infinity;
      if (!isRepeat && !rootsOfEdge.has(edgeOf(directed))) addEdge(edgeOf(directed), []);
    }
  }
  return lines;
}
