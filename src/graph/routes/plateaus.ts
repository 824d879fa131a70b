// Candidates for alternatives from two shortest-path trees, one from the sources and one to the targets. A plateau is a
// stretch that both trees share, and the longer it is, the better is the path over it.
import * as kernel from "../../kernel/generated/bindings.js";
import { PathMethod } from "../../records/flags.js";
import { edgeOf, isBackward } from "../../search/directed-edge.js";
import { IndexedTree } from "../../search/indexed-tree.js";
import { growTree } from "../../search/tree.js";
import { joinLegs, type Leg } from "./legs.js";
import type { ChosenRoute } from "./overlap.js";
import { scratchOf } from "./scratch.js";
import type { Candidate, Selection } from "./selection.js";

/** So many paths may be built for each one that is asked for. */
const TRIES = 32;
/** The share of a route's distance by which the trees' sums may be off. */
const ROUNDING = 2 ** -20;

/** The path that follows the forward tree to `tail`, and the backward tree from `head`. */
interface Via {
  tail: number;
  head: number;
  /** The edge between the two; -1 if they are one node. */
  directedEdge: number;
  /** The steps of the plateau that ends at the tail. */
  stepCount: number;
  cost: number;
  /** How much of the span the plateau or the edge leaves for the T-test. */
  shortfall: number;
}

interface Trees {
  forward: IndexedTree;
  backward: IndexedTree;
  corridor: Int32Array;
}

function treeOf({ core, query, options, maxCost }: Selection, reversed: boolean): IndexedTree {
  const tree = growTree(core, { ...query, options: { ...options, maxCost } }, reversed);
  return new IndexedTree(tree, core.store.nodeCount, core.geometry);
}

/** The nodes whose paths cost at most `maxCost`, in the order of the forward tree. */
function listCorridor(forward: IndexedTree, backward: IndexedTree, maxCost: number): Int32Array {
  const { costs, offset } = forward.tree;
  const nodes = new Int32Array(costs.length);
  let count = 0;
  for (let entry = 0; entry < costs.length; entry++) {
    const node = forward.entryNodes[entry];
    if (backward.reaches(node) && costs[entry] + offset + backward.costOf(node) <= maxCost) nodes[count++] = node;
  }
  return nodes.subarray(0, count);
}

/** A node that is on no longer plateau is one by itself, unless its path turns back there. */
function listPlateaus({ span }: Selection, { forward, backward, corridor }: Trees): Via[] {
  const { parents, stepCosts } = forward.tree;
  const [stepCounts, plateauCosts] = [new Int32Array(parents.length), new Float64Array(parents.length)];
  const vias: Via[] = [];
  for (const node of corridor) {
    const [entry, next] = [forward.entryAt(node), backward.nextOf(node)];
    const previous = parents[entry];
    if (previous >= 0 && backward.nextOf(previous) === node) {
      stepCounts[entry] = stepCounts[forward.entryAt(previous)] + 1;
      plateauCosts[entry] = plateauCosts[forward.entryAt(previous)] + stepCosts[entry];
    }
    if (next >= 0 && (next === previous || forward.nextOf(next) === node)) continue;
    const cost = forward.costOf(node) + backward.costOf(node);
    const shortfall = Math.max(span - plateauCosts[entry], 0);
    vias.push({ tail: node, head: node, directedEdge: -1, stepCount: stepCounts[entry], cost, shortfall });
  }
  return vias;
}

const edgeAt = (tree: IndexedTree, node: number): number =>
  tree.nextOf(node) < 0 ? -1 : edgeOf(tree.tree.directedEdges![tree.entryAt(node)]);

/** An edge that is in neither tree is on no plateau. If it costs more than the span, it is as good as one. */
function listCostlyEdges(selection: Selection, { forward, backward, corridor }: Trees): Via[] {
  const { core, options, maxCost, span } = selection;
  const { store } = core;
  const list = scratchOf(core).costlyArcs;
  const filter = store.filter.set(options);
  list.tails.assign(corridor);
  list.tailCount = corridor.length;
  const count = kernel.listCostlyArcs(filter, list, span);
  if (count > list.capacity) {
    list.capacity = list.directedEdges.reserve(count).length;
    kernel.listCostlyArcs(filter, list, span);
  }
  return Array.from(list.directedEdges.copy(count)).flatMap((directedEdge) => {
    const [edge, tail, head] = [edgeOf(directedEdge), store.headOf(directedEdge ^ 1), store.headOf(directedEdge)];
    const cost = forward.costOf(tail) + kernel.costOfEdge(filter, edge) + backward.costOf(head);
    const isInTree = edgeAt(forward, head) === edge || edgeAt(backward, tail) === edge;
    const turnsBack = head === tail || forward.nextOf(tail) === head || backward.nextOf(head) === tail;
    if (cost > maxCost || isInTree || turnsBack || store.filter.avoidsNode(head)) return [];
    return [{ tail, head, directedEdge, stepCount: 0, cost, shortfall: 0 }];
  });
}

function legOfEdge({ core, options }: Selection, { tail, head, directedEdge }: Via): Leg {
  const [filter, edge] = [core.store.filter.set(options), edgeOf(directedEdge)];
  const figures = [
    kernel.costOfEdge(filter, edge),
    filter.graph.length.view[edge],
    kernel.durationOfEdge(filter, edge),
  ];
  const stepCosts = Float64Array.of(Number(!isBackward(directedEdge)), ...figures);
  return { nodes: Int32Array.of(tail, head), edges: Int32Array.of(edge), stepCosts };
}

function candidateOf(selection: Selection, via: Via, { forward, backward }: Trees): Candidate {
  const [before, after] = [forward.routeTo(via.tail) as Leg, backward.routeTo(via.head) as Leg];
  const middle = before.edges.length;
  if (via.directedEdge < 0)
    return { leg: joinLegs(before, after), first: middle - via.stepCount - 1, last: middle + 1 };
  return { leg: joinLegs(joinLegs(before, legOfEdge(selection, via)), after), first: middle, last: middle + 1 };
}

/** For a node of a tree: by how much its path shares more than `maxOverlap` of its distance with a route. */
function excessIn(tree: IndexedTree, route: ChosenRoute, maxOverlap: number): (node: number) => number {
  const { parents, directedEdges, stepDistances } = tree.tree;
  const known = new Float32Array(parents.length).fill(NaN);
  return (node) => {
    const unknown: number[] = [];
    let entry = tree.entryAt(node);
    for (; parents[entry] >= 0 && Number.isNaN(known[entry]); entry = tree.entryAt(parents[entry])) unknown.push(entry);
    let excess = known[entry] || 0;
    for (entry of unknown.reverse()) {
      const share = Number(route.takes(edgeOf(directedEdges![entry]))) - maxOverlap;
      known[entry] = excess += share * stepDistances![entry];
    }
    return excess;
  };
}

/** Most paths overlap a route too much, and the trees tell that without a path being built. */
function overlapTestOf({ core, limits }: Selection, trees: Trees, route: ChosenRoute): (via: Via) => boolean {
  const [before, after] = [trees.forward, trees.backward].map((tree) => excessIn(tree, route, limits.maxOverlap));
  return ({ tail, head, directedEdge }) => {
    const between = directedEdge < 0 ? 0 : core.store.graph.length.view[edgeOf(directedEdge)];
    return before(tail) + after(head) > limits.maxOverlap * between + ROUNDING * route.route.distance;
  };
}

/** Offers paths until the selection is full: first those that need no T-test, cheapest first. */
export function offerPlateaus(selection: Selection): void {
  const { chosen, limits, maxCost } = selection;
  const [forward, backward] = [treeOf(selection, false), treeOf(selection, true)];
  const trees = { forward, backward, corridor: listCorridor(forward, backward, maxCost) };
  const expanded = forward.entryNodes.length + backward.entryNodes.length;
  const vias = listPlateaus(selection, trees).concat(listCostlyEdges(selection, trees));
  const overlapTests = chosen.map((route) => overlapTestOf(selection, trees, route));
  let tries = TRIES * limits.count;
  for (const via of vias.sort((a, b) => a.shortfall - b.shortfall || a.cost - b.cost)) {
    if (overlapTests.some((overlaps) => overlaps(via))) continue;
    const isTaken = selection.offer(candidateOf(selection, via, trees), expanded, PathMethod.Dijkstra);
    if (selection.isFull || --tries === 0) return;
    if (isTaken) overlapTests.push(overlapTestOf(selection, trees, chosen.at(-1)!));
  }
}
