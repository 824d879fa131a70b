// A shortest-path tree in the save of a queue.
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { edgeOf } from "./directed-edge.js";
import { type EdgePart, type Endpoint, endpointAt, sortEndpoints } from "./endpoints.js";
import { IdLookup } from "./id-lookup.js";
import type { Root } from "./roots.js";
import { readPoint, readSnap, writePoint, writeSnap } from "./saved-query.js";
import { isShare } from "./saved-route.js";
import type { ShortestPathTree } from "./tree.js";
import type { Reason, Status } from "./types.js";

const STATUSES: readonly Status[] = ["unreachable", "over-cost", "over-budget"];
const REASONS: readonly Reason[] = ["start-blocked", "goal-blocked", "start-off-map", "goal-off-map", "disconnected"];
/** The states of a cell under a turn cost. */
const HEADINGS = 8;
/** A graph with more states than this for its sequences would not fit in memory. */
const MAX_PREFIXES = 2 ** 26;

function writePart(writer: ByteWriter, { at, forward, share, turn }: EdgePart): void {
  writer.u32(at.edge);
  writePoint(writer, at.point);
  for (const value of [at.fraction, at.cost, at.distance, at.duration]) writer.f64(value);
  writer.u8(forward);
  for (const value of [share, turn?.delay ?? 0, turn?.cost ?? 0]) writer.f64(value);
}

function readPart(reader: ByteReader): EdgePart {
  return {
    at: {
      edge: reader.u32(),
      point: readPoint(reader),
      fraction: reader.f64(),
      cost: reader.f64(),
      distance: reader.f64(),
      duration: reader.f64(),
    },
    forward: reader.flag(),
    share: reader.f64(),
    turn: { delay: reader.f64(), cost: reader.f64() },
  };
}

function writeRoot(writer: ByteWriter, { end, node, state, cost, ownCost, part, snap }: Root): void {
  writer.u32(end!);
  writer.u32(node);
  writer.u32(state ?? node);
  writer.f64(cost);
  writer.f64(ownCost);
  writer.optional(part, (given) => writePart(writer, given));
  writer.optional(snap, (given) => writeSnap(writer, given));
}

function readRoot(reader: ByteReader): Root {
  return {
    end: reader.u32(),
    node: reader.u32(),
    state: reader.u32(),
    cost: reader.f64(),
    ownCost: reader.f64(),
    part: reader.optional(() => readPart(reader)),
    snap: reader.optional(() => readSnap(reader)),
  };
}

export function writeTree(writer: ByteWriter, tree: ShortestPathTree): void {
  writer.u8(tree.reversed);
  writer.u8(STATUSES.indexOf(tree.status));
  writer.u8(REASONS.indexOf(tree.reason));
  writer.f64(tree.offset);
  writer.u32(tree.epoch);
  writer.list(tree.roots, (root) => writeRoot(writer, root));
  writer.optional(tree.layout, ({ firstEdge, firstPrefix }) =>
    [firstEdge, firstPrefix].forEach((id) => writer.u32(id)),
  );
  writer.u32(tree.stateCount);
  writer.u32(tree.states.length);
  for (const column of [tree.states, tree.parents, tree.costs, tree.stepCosts]) writer.array(column);
  for (const extra of [tree.nodes, tree.stepDistances, tree.stepDurations, tree.directedEdges])
    writer.optional(extra, (column) => writer.array(column));
}

const isAmount = (value: number): boolean => value >= 0;
const isFiniteAmount = (value: number): boolean => value >= 0 && value < Infinity;

function isSoundPart({ at, share, turn }: EdgePart, edgeCount: number): boolean {
  return (
    at.edge < edgeCount &&
    Number.isFinite(at.point.x + at.point.y) &&
    isShare(at.fraction) &&
    isShare(share) &&
    share > 0 &&
    isFiniteAmount(turn!.delay) &&
    isFiniteAmount(turn!.cost) &&
    isFiniteAmount(at.cost) &&
    isFiniteAmount(at.distance) &&
    isAmount(at.duration)
  );
}

function checkRoots(roots: readonly Endpoint[], nodeCount: number, edgeCount: number): void {
  for (const { node, cost, ownCost, part } of roots) {
    const isSound = node < nodeCount && isAmount(ownCost) && cost >= ownCost && (!part || isSoundPart(part, edgeCount));
    if (!isSound) throw corrupt("a field has an end that does not fit the map");
  }
}

/** Whether the tree has the columns and states of one from such a map. A graph may have grown since. */
function hasShapeFor(tree: ShortestPathTree, nodeCount: number, edgeCount: number | undefined): boolean {
  const { nodes, states, stateCount, stepDistances, stepDurations, directedEdges } = tree;
  const hasFigures = !!stepDistances && !!stepDurations;
  if (tree.layout) {
    const fits = stateCount <= 2 * (nodeCount + (edgeCount ?? NaN)) + MAX_PREFIXES;
    return fits && hasFigures && !!directedEdges && !!nodes?.every((node) => node >= 0 && node < nodeCount);
  }
  if (edgeCount !== undefined) return hasFigures && !!directedEdges && !nodes && stateCount <= nodeCount;
  if (directedEdges) return false;
  if (!nodes) return !stepDistances === !stepDurations && stateCount === nodeCount;
  return (
    hasFigures &&
    stateCount === HEADINGS * nodeCount &&
    nodes.every((node, entry) => node === Math.floor(states[entry] / HEADINGS))
  );
}

/** Each state must stand once, after its parent, or else be a root. */
function checkEntries(tree: ShortestPathTree, edgeCount: number): void {
  const { states, nodes = states, parents, stateCount, sortedRoots, directedEdges } = tree;
  if (states.some((state) => state < 0 || state >= stateCount)) throw corrupt("a field has a node that the map lacks");
  const lookup = new IdLookup(states, stateCount);
  parents.forEach((parent, entry) => {
    const parentEntry = parent < 0 ? -1 : lookup.indexOf(parent);
    const isJoined =
      parent === -1
        ? endpointAt(sortedRoots, (tree.layout ? states : nodes)[entry])
        : parentEntry >= 0 && parentEntry < entry;
    if (!isJoined || lookup.indexOf(states[entry]) !== entry) throw corrupt("the steps of a field do not form a tree");
    if (directedEdges && parent >= 0 && (directedEdges[entry] < 0 || edgeOf(directedEdges[entry]) >= edgeCount))
      throw corrupt("a field has an edge that the map lacks");
  });
}

function checkTree(tree: ShortestPathTree, nodeCount: number, edgeCount: number | undefined): void {
  const { offset, costs, stepCosts, stepDistances, stepDurations } = tree;
  if (!hasShapeFor(tree, nodeCount, edgeCount)) throw corrupt("a field is for another kind or size of map");
  const hasCosts =
    isFiniteAmount(offset) &&
    costs.every(isFiniteAmount) &&
    [stepCosts, stepDistances, stepDurations].every((column) => !column || column.every(isAmount));
  if (!hasCosts) throw corrupt("a field has a cost that is out of range");
  checkRoots(tree.roots, nodeCount, edgeCount ?? 0);
  checkEntries(tree, edgeCount ?? 0);
}

/** Refuses a tree that a field on a map of this size could not answer from. A map without edges has no `edgeCount`. */
export function readTree(reader: ByteReader, nodeCount: number, edgeCount: number | undefined): ShortestPathTree {
  const head = {
    reversed: reader.flag(),
    status: reader.choice(STATUSES, "a field's status"),
    reason: reader.choice(REASONS, "a field's reason"),
    offset: reader.f64(),
    epoch: reader.u32(),
    roots: reader.list(() => readRoot(reader)),
    layout: reader.optional(() => ({ firstEdge: reader.u32(), firstPrefix: reader.u32() })),
    stateCount: reader.u32(),
  };
  const count = reader.u32();
  const readIds = (): Int32Array => reader.array(Int32Array, count);
  const readAmounts = (): Float32Array => reader.array(Float32Array, count);
  const tree: ShortestPathTree = {
    ...head,
    sortedRoots: sortEndpoints(head.roots),
    states: readIds(),
    parents: readIds(),
    costs: readAmounts(),
    stepCosts: readAmounts(),
    nodes: reader.optional(readIds),
    stepDistances: reader.optional(readAmounts),
    stepDurations: reader.optional(readAmounts),
    directedEdges: reader.optional(readIds),
  };
  checkTree(tree, nodeCount, edgeCount);
  return tree;
}
