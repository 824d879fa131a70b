// Finds the order of a hierarchy, by driving the kernel's nested dissection.
import type { Work } from "../../base/work.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { DissectionStruct, FlowStruct, type TopologyStruct } from "../../kernel/generated/bindings.js";
import type { Arena } from "../../kernel/memory.js";
import { copyInSlices, type RangeWork, SLICE, withArena } from "../../kernel/slices.js";

const DIRECTIONS = 4;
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

class Dissector {
  readonly #topology: TopologyStruct;
  readonly #dissection: DissectionStruct;
  readonly #part: kernel.PartStruct;
  readonly #flow: FlowStruct;
  #progress = 0;
  #sinceYield = 0;

  constructor(arena: Arena, topology: TopologyStruct) {
    this.#topology = topology;
    [this.#dissection, this.#flow] = allocate(arena, topology);
    this.#part = this.#dissection.part;
  }

  /** As `inSlices`, but most parts are small, so many of them share a slice. */
  *#over(count: number, work: RangeWork): Work {
    for (let first = 0; first < count; first += SLICE) {
      const end = Math.min(first + SLICE, count);
      work(first, end);
      if ((this.#sinceYield += end - first) < SLICE) continue;
      this.#sinceYield = 0;
      yield this.#progress;
    }
  }

  #clearMarks(count: number): Work {
    return this.#over(count, (first, end) => this.#part.marks.view.fill(-1, first, end));
  }

  /** Ranks the nodes that need no separator. Returns how many are left. */
  *#peel(): Work<number> {
    const [dissection, part, { nodeCount }] = [this.#dissection, this.#part, this.#topology];
    for (;;) {
      const before = dissection.peeledCount;
      part.queueLength = dissection.waitingCount = 0;
      yield* this.#clearMarks(nodeCount);
      yield* this.#over(nodeCount - before, (first, end) => kernel.peel(dissection, before + first, before + end));
      const [{ peeledCount }, left] = [dissection, part.queueLength];
      yield* this.#over(left, (first, end) => kernel.bridgePeeled(dissection, first, end));
      yield* this.#over(left, (first, end) => kernel.rankQueue(dissection, peeledCount, first, end));
      if (peeledCount - before <= LEAST_PEEL * left) return left;
    }
  }

  #copyPart(size: number): Work {
    return this.#over(size, (first, end) => kernel.copyPart(this.#dissection, first, end));
  }

  /** Ranks the separator at the top of the current part, and lets each component that it leaves wait. */
  *#split(): Work {
    const [dissection, { size, firstRank }] = [this.#dissection, this.#part];
    yield* this.#over(size, (first, end) => kernel.queueSeparator(dissection, first, end));
    yield* this.#over(dissection.restSize, (first, end) => kernel.queueComponents(dissection, first, end));
    yield* this.#over(size, (first, end) => kernel.nameQueue(dissection, first, end));
    yield* this.#over(size, (first, end) => kernel.rankQueue(dissection, firstRank, first, end));
  }

  /** Returns a farthest node. */
  *#countHops(start: number): Work<number> {
    const part = this.#part;
    yield* this.#clearMarks(part.size);
    yield* this.#over(part.size, (first, end) => kernel.countHops(part, start, first, end));
    return part.queue.view[part.size - 1];
  }

  /** Stands in for coordinates. A part's nodes are in breadth-first order, so the last lies on its rim. */
  *#projectByHops(): Work {
    const part = this.#part;
    for (let axis = 0, start = part.size - 1; axis < 2; axis++) {
      const opposite = yield* this.#countHops(start);
      yield* this.#over(part.size, (first, end) => kernel.copyHops(part, axis, first, end));
      yield* this.#countHops(opposite);
      start = 0;
      yield* this.#over(part.size, (first, end) => (start = kernel.subtractHops(part, axis, start, first, end)));
    }
  }

  /** Keeps the separator with the fewest nodes for the pairs that it parts. Returns false if none is within `limit`. */
  *#cut(limit: number): Work<boolean> {
    const [flow, part, { size }] = [this.#flow, this.#part, this.#part];
    let best = Infinity;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      yield* this.#over(size, (first, end) => kernel.startFlow(flow, part, direction, first, end));
      // Beyond this, not even a cut through the middle would be better.
      const most = Math.min(limit, best * (size / 2) ** 2);
      for (let before = -1; flow.total > before && flow.total <= most;) {
        before = flow.total;
        yield* this.#over(size, (first, end) => kernel.startRound(flow, part, first, end));
        yield* this.#over(size, (first, end) => kernel.augment(flow, part, first, end));
      }
      const { total, reachedCount } = flow;
      const score = total / ((reachedCount + 0.5) * (size - total - reachedCount + 0.5));
      if (total > most || score >= best) continue;
      best = score;
      yield* this.#over(size, (first, end) => kernel.keepCut(flow, part, first, end));
    }
    return best < Infinity;
  }

  /** Splits the current part. Returns false if it has no small separator. */
  *#dissect(size: number): Work<boolean> {
    const topology = this.#topology;
    yield* this.#copyPart(size);
    let found = false;
    if (topology.positions.exists) {
      yield* this.#over(size, (first, end) => kernel.projectCoordinates(this.#dissection, topology, first, end));
      found = yield* this.#cut(largestSeparator(size));
    }
    // Coordinates may also have nothing to do with the edges.
    if (!found) {
      yield* this.#projectByHops();
      if (!(yield* this.#cut(largestSeparator(topology.nodeCount)))) return false;
    }
    yield* this.#split();
    return true;
  }

  *findOrder(): Work<Int32Array | undefined> {
    const [dissection, topology, { nodeCount }] = [this.#dissection, this.#topology, this.#topology];
    yield* this.#clearMarks(nodeCount);
    yield* this.#over(nodeCount, (first, end) => kernel.copyNeighbors(dissection, topology, first, end));
    const coreSize = yield* this.#peel();
    // What is left may not be connected.
    if (coreSize > 0) {
      yield* this.#copyPart(kernel.takePart(dissection));
      yield* this.#split();
    }
    // A part takes time in step with its size, and the more so the larger it is.
    const expected = (coreSize * Math.log2(coreSize) ** 2) / 1.9;
    while (dissection.waitingCount > 0) {
      const size = kernel.takePart(dissection);
      if (size <= kernel.SMALL_PART) yield* this.#over(size, () => kernel.orderSmallPart(dissection));
      else if (!(yield* this.#dissect(size))) return undefined;
      this.#progress += (size * Math.log2(size)) / expected;
    }
    return yield* copyInSlices(dissection.nodeOfRank, nodeCount);
  }
}

/** The nodes of an indexed topology, from the lowest rank to the highest; `undefined` if it has no small separators. */
export function findOrder(topology: TopologyStruct): Work<Int32Array | undefined> {
  return withArena(topology.arena, (arena) => new Dissector(arena, topology).findOrder());
}
