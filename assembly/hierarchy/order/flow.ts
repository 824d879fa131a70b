// Inertial flow (Schild and Sommer, 2015): the fewest nodes that separate the two ends of a part along some direction.
//
// Every node carries one unit of flow, so it has two states, before and after that bottleneck. A round grows a forest
// breadth-first from all sources at once, and augments along one path for each tree that finds a sink.
import { Values } from "../../search/values";
import { Part } from "./dissection";

/** Each end holds this many sixteenths of the part. */
const END_SHARE = 5;
const SOURCE: u8 = 1;
const SINK: u8 = 2;
const NONE = -1;
/** Where the flow into a source comes from. */
const SUPER_SOURCE = -2;

/** i32 slots for each node in `Flow.nodes`. */
@shared export const FLOW_NODE_SLOTS = 4;

@unmanaged
@final
class FlowNode {
  /** The neighbour whose flow passes on through this node. */
  predecessor: i32;
  /** In this round: the node whose exit led to this one's entry, and the node whose entry led to this one's exit. */
  enteredFrom: i32;
  leftFrom: i32;
  /** The source of the exit's tree; inverted in that source once the tree has been used. */
  root: i32;
}

@shared
@unmanaged
@final
export class Flow {
  nodes: Values<i32>;
  roles: Values<u8>;
  /** How many exits the last round reached. */
  reachedCount: i32;
  /** The units of flow so far. */
  total: i32;

  @inline at(node: i32): FlowNode {
    return this.nodes.record<FlowNode>(node);
  }
}

/** Orders nodes along one of four directions, with no two alike. */
@inline function keyOf(part: Part, direction: i32, node: i32): i64 {
  const x = part.pointOf(node).x;
  const y = part.pointOf(node).y;
  const bits = reinterpret<i32>(direction == 0 ? x : direction == 1 ? y : direction == 2 ? x + y : x - y);
  return ((<i64>(bits ^ ((bits >> 31) >>> 1))) << 32) | (<i64>node);
}

/** Picks the ends along a direction from 0 to 3, by a sample, and starts with no flow. */
export function startFlow(flow: Flow, part: Part, direction: i32, first: i32, end: i32): void {
  const sample = changetype<Values<i64>>(memory.data(256 << 3, 8));
  const count = part.size < 256 ? 16 : part.size < 4096 ? 48 : 256;
  for (let i = 0; i < count; i++) {
    const key = keyOf(part, direction, <i32>((<i64>(2 * i + 1) * part.size) / (2 * count)));
    let slot = i;
    for (; slot > 0 && sample[slot - 1] > key; slot--) sample[slot] = sample[slot - 1];
    sample[slot] = key;
  }
  const inEnd = (count * END_SHARE) >> 4;
  const lastSource = sample[inEnd - 1];
  const firstSink = sample[count - inEnd];
  flow.total = 0;
  for (let node = first; node < end; node++) {
    const key = keyOf(part, direction, node);
    flow.roles[node] = select<u8>(SOURCE, 0, key <= lastSource) | select<u8>(SINK, 0, key >= firstSink);
    flow.at(node).predecessor = NONE;
  }
}

function augmentTo(flow: Flow, sink: i32): void {
  const root = flow.at(sink).root;
  flow.at(root).root = ~root;
  for (let exit = sink; exit != SUPER_SOURCE;) {
    const node = flow.at(exit).leftFrom;
    const state = flow.at(node);
    exit = state.enteredFrom;
    state.predecessor = exit == node ? NONE : exit;
  }
}

/**
 * Goes from the exit of `from` to the entry of `node`, and on to the one exit that is open from there. Returns that.
 */
@inline function enter(flow: Flow, node: i32, from: i32, root: i32): i32 {
  const state = flow.at(node);
  if (state.enteredFrom != NONE) return NONE;
  state.enteredFrom = from;
  const exit = select(node, state.predecessor, state.predecessor == NONE);
  flow.at(exit).leftFrom = node;
  flow.at(exit).root = root;
  return exit;
}

/** Queues the sources that have no flow yet. */
export function startRound(flow: Flow, part: Part, first: i32, end: i32): void {
  const queue = part.queue;
  const roles = flow.roles;
  let count = first > 0 ? flow.reachedCount : 0;
  for (let node = first; node < end; node++) {
    const state = flow.at(node);
    const isSource = roles[node] == SOURCE;
    const isFree = (<i32>isSource) & (<i32>(state.predecessor == NONE));
    state.enteredFrom = select(SUPER_SOURCE, NONE, isSource);
    state.leftFrom = select(node, NONE, isFree);
    state.root = queue[count] = node;
    count += isFree;
  }
  flow.reachedCount = count;
}

/** Runs a round over a range of the queue. Once a whole round adds no flow, there is the most. */
export function augment(flow: Flow, part: Part, firstIndex: i32, endIndex: i32): void {
  const queue = part.queue;
  const starts = part.starts;
  const neighbors = part.neighbors;
  const roles = flow.roles;
  let count = flow.reachedCount;
  for (let next = firstIndex; next < min(count, endIndex); next++) {
    const node = queue[next];
    const state = flow.at(node);
    const root = state.root;
    if (flow.at(root).root < 0) continue;
    if (roles[node] == SINK) {
      augmentTo(flow, node);
      flow.total++;
      continue;
    }
    // From the exit of a node that carries flow, its own entry is open too.
    for (
      let k = starts[node] - <i32>(state.predecessor != NONE), first = starts[node], end = starts[node + 1];
      k < end;
      k++
    ) {
      const exit = enter(flow, select(node, neighbors[k], k < first), node, root);
      if (exit != NONE) queue[count++] = exit;
    }
  }
  flow.reachedCount = count;
}

/** After the last round: makes the nodes whose entry was reached, but not their exit, the part's separator. */
export function keepCut(flow: Flow, part: Part, first: i32, end: i32): void {
  for (let node = first; node < end; node++) {
    part.separator[node] = (<u8>(flow.at(node).enteredFrom != NONE)) & (<u8>(flow.at(node).leftFrom == NONE));
  }
}
