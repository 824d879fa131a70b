// Finds the order of a hierarchy, by driving the kernel's nested dissection.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { DissectionStruct, FlowStruct, type TopologyStruct, type PartStruct } from "../../kernel/generated/bindings.js";
import { Arena } from "../../kernel/memory.js";

const DIRECTIONS = 4;
/** Nodes handled between two yields. */
const SLICE = 20_000;
/** Peeling stops once a round takes less than this share of the nodes. */
const LEAST_PEEL = 0.02;

/** A planar graph has separators of about √n. One that is far above that makes a hierarchy too large to be of use. */
const largestSeparator = (nodeCount: number): number => 24 + 3 * Math.sqrt(nodeCount);

function allocate(arena: Arena, { nodeCount, edgeCount }: TopologyStruct): [DissectionStruct, FlowStruct] {
  const [dissection, flow] = [new DissectionStruct(arena), new FlowStruct(arena)];
  const { part } = dissection;
  for (const array of [
    dissection.nodeOfRank,
    dissection.rankOfNode,
    part.starts,
    part.separator,
    part.queue,
    part.marks,
    flow.roles,
  ]) {
    array.resize(nodeCount + 1);
  }
  for (const array of [dissection.ranges, dissection.waiting, part.points]) array.resize(2 * nodeCount + 2);
  for (const array of [dissection.neighbors, part.neighbors]) array.resize(2 * edgeCount + 1);
  flow.nodes.resize(kernel.FLOW_NODE_SLOTS * nodeCount);
  return [dissection, flow];
}

/** Keeps the separator with the fewest nodes for the pairs that it parts. Returns false if none is within `limit`. */
function* cut(flow: FlowStruct, part: PartStruct, limit: number, progress: number): Work<boolean> {
  const { size } = part;
  let best = Infinity;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    kernel.startFlow(flow, part, direction);
    // Beyond this, not even a cut through the middle would be better.
    const most = Math.min(limit, best * (size / 2) ** 2);
    let total = 0;
    for (let added = 1; added > 0 && total <= most; total += added) {
      added = kernel.augment(flow, part);
      if (size > SLICE / 8) yield progress;
    }
    const score = total / ((flow.reachedCount + 0.5) * (size - total - flow.reachedCount + 0.5));
    if (total > most || score >= best) continue;
    best = score;
    kernel.keepCut(flow, part);
  }
  return best < Infinity;
}

/** The nodes from the lowest rank to the highest; `undefined` if the graph has no small separators. */
export function* findOrder(topology: TopologyStruct): Work<Int32Array | undefined> {
  const { nodeCount } = topology;
  const arena = new Arena(topology.arena);
  try {
    const [dissection, flow] = allocate(arena, topology);
    const { part } = dissection;
    kernel.copyNeighbors(dissection, topology);
    do yield 0;
    while (kernel.peel(dissection) > LEAST_PEEL * (nodeCount - dissection.peeledCount));
    // What is left may not be connected.
    const coreSize = kernel.takePart(dissection);
    kernel.splitPart(dissection);

    const limit = largestSeparator(nodeCount);
    // A part takes time in step with its size, and the more so the larger it is.
    const weightOf = (size: number): number => size * Math.log2(size);
    const expected = (coreSize * Math.log2(coreSize) ** 2) / 1.9;
    for (let done = 0, sinceYield = 0; dissection.waitingCount > 0;) {
      const size = kernel.takePart(dissection);
      const progress = done / expected;
      done += weightOf(size);
      if ((sinceYield += size) > SLICE / 8) {
        sinceYield = 0;
        yield progress;
      }
      if (size <= kernel.SMALL_PART) {
        kernel.orderSmallPart(dissection);
        continue;
      }
      let found = false;
      if (topology.positions.exists) {
        kernel.projectCoordinates(dissection, topology);
        found = yield* cut(flow, part, largestSeparator(size), progress);
      }
      // Coordinates may also have nothing to do with the edges.
      if (!found) {
        kernel.projectByHops(part);
        if (!(yield* cut(flow, part, limit, progress))) return undefined;
      }
      kernel.splitPart(dissection);
    }
    return dissection.nodeOfRank.copy(nodeCount);
  } finally {
    arena.dispose();
  }
}
