// A search over a large graph spends most of its time waiting for memory, one miss after another. WebAssembly has no
// prefetch instruction, but plain loads that do not depend on each other miss side by side. So whenever some nodes have
// been opened, all that their expansion will read is read in one go.
import { Frontier } from "../search/frontier";
import { GoalShape } from "../search/heuristic";
import { Values } from "../search/values";
import { GraphFilter } from "./filter";
import { Adjacency } from "./graph";
import { GraphSearch } from "./search";

const BATCH = 64;
/** A graph with fewer arcs stays in the cache. */
const LEAST_ARCS = 1 << 14;

/** For a node without arcs, this is some other slot in use. */
@inline function lastArc(adjacency: Adjacency, node: i32): i32 {
  return max(adjacency.end(node) - 1, 0);
}

function prefetchColumns(filter: GraphFilter, adjacency: Adjacency, nodes: Values<i32>, first: i32, end: i32): i32 {
  const graph = filter.graph;
  const readsSpeed = filter.durationWeight > 0 || filter.maxSpeed < Infinity;
  let sum = 0;
  for (let i = first; i < end; i++) sum += adjacency.directedEdges[lastArc(adjacency, nodes[i])];
  for (let i = first; i < end; i++) {
    const edge = max(adjacency.edge(lastArc(adjacency, nodes[i])), 0);
    if (readsSpeed || filter.lengthWeight > 0) sum += reinterpret<i32>(graph.length[edge]);
    if (readsSpeed) sum += reinterpret<i32>(graph.speedOf(edge));
    if (filter.extraCount) sum += reinterpret<i32>(graph.extras[edge * graph.extraCount]);
    if (filter.hasModes && graph.modes.exists) sum += graph.modes[edge];
  }
  return sum;
}

function prefetchBatch(search: GraphSearch, side: Frontier): void {
  const graph = search.graph;
  const adjacency = graph.adjacency(side.reversed);
  const touched = side.touched;
  const first = side.prefetchedCount;
  const end = side.touchedCount;
  side.prefetchedCount = end;
  if (adjacency.slotCount < LEAST_ARCS) return;
  const other = search.otherSide(side);
  const readsPositions = side.heuristic.shape != GoalShape.None;
  let sum = 0;
  for (let i = first; i < end; i++) sum += adjacency.first(touched[i]);
  for (let i = first; i < end; i++) {
    const node = touched[i];
    sum += adjacency.arc(lastArc(adjacency, node)).head + adjacency.arc(adjacency.first(node)).head;
  }
  for (let i = first; i < end; i++) {
    const last = lastArc(adjacency, touched[i]);
    const a = adjacency.arc(last).head;
    const b = adjacency.arc(min(adjacency.first(touched[i]), last)).head;
    sum += side.state(a).marks + side.state(b).marks;
    if (search.isBidirectional) sum += other.state(a).marks + other.state(b).marks;
    if (readsPositions) sum += <i32>(reinterpret<i64>(graph.positionOf(a).x) + reinterpret<i64>(graph.positionOf(b).x));
  }
  if (search.filter.isActive) sum += prefetchColumns(search.filter, adjacency, touched, first, end);
  side.prefetchSum = sum;
}

@inline export function prefetch(search: GraphSearch, side: Frontier): void {
  if (side.touchedCount - side.prefetchedCount >= BATCH) prefetchBatch(search, side);
}

/** With potentials a node is mostly expanded right after it is opened, so only its neighbours can be read at once. */
export function prefetchNeighbors(search: GraphSearch, node: i32): void {
  const adjacency = search.graph.outgoing;
  const main = search.main;
  const potentials = search.potentials;
  let sum = adjacency.directedEdges[adjacency.first(node)];
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    const head = adjacency.arc(index).head;
    sum += main.state(head).marks + adjacency.arc(adjacency.first(head)).head + potentials.prefetch(head);
  }
  main.prefetchSum = sum;
}
