// A search over a large graph spends most of its time waiting for memory, one miss after another. WebAssembly has no
// prefetch, but plain loads that do not depend on each other miss side by side. So whenever some nodes have been
// opened, all that their expansion will read is read in one go.
import { Bound } from "../search/estimate";
import { Frontier } from "../search/frontier";
import { Search, Space } from "../search/search";
import { Values } from "../values";
import { Adjacency } from "./graph";

const BATCH = 64;
/** A smaller graph stays in the cache. */
const LEAST_EDGES = 1 << 14;

function warmColumns(search: Search, adjacency: Adjacency, nodes: Values<i32>, first: i32, end: i32): i32 {
  const graph = search.graph;
  const profile = search.rules.profile;
  const timed = profile.durationWeight > 0 || profile.maxSpeed < Infinity;
  let sum = 0;
  for (let i = first; i < end; i++) sum += adjacency.ways[max(adjacency.end(nodes[i]) - 1, 0)];
  for (let i = first; i < end; i++) {
    const edge = adjacency.ways[max(adjacency.end(nodes[i]) - 1, 0)] >> 1;
    if (timed || profile.lengthWeight > 0) sum += reinterpret<i32>(graph.length[edge]);
    if (timed) sum += reinterpret<i32>(graph.speedOf(edge));
    if (profile.extraCount) sum += reinterpret<i32>(graph.extras[edge * graph.extraCount]);
    if (profile.hasModes && graph.modes.exists) sum += graph.modes[edge];
  }
  return sum;
}

function warm(search: Search, side: Frontier): void {
  const graph = search.graph;
  const adjacency = graph.adjacency(side.reversed);
  const touched = side.touched;
  const first = side.warmedCount;
  const end = side.touchedCount;
  side.warmedCount = end;
  if (graph.edgeCount < LEAST_EDGES) return;
  const other = search.meets ? (side.reversed ? search.main : search.opposite) : side;
  const estimates = side.estimate.bound != Bound.None;
  let sum = 0;
  for (let i = first; i < end; i++) sum += adjacency.first(touched[i]);
  for (let i = first; i < end; i++) {
    const node = touched[i];
    sum += adjacency.arc(max(adjacency.end(node) - 1, 0)).head + adjacency.arc(adjacency.first(node)).head;
  }
  for (let i = first; i < end; i++) {
    const node = touched[i];
    const last = max(adjacency.end(node) - 1, 0);
    const a = adjacency.arc(last).head;
    const b = adjacency.arc(min(adjacency.first(node), last)).head;
    sum += side.state(a).marks + side.state(b).marks;
    if (search.meets) sum += other.state(a).marks + other.state(b).marks;
    if (estimates)
      sum += load<i32>(changetype<usize>(graph.positionOf(a))) + load<i32>(changetype<usize>(graph.positionOf(b)));
  }
  if (search.space == Space.RuledGraph) sum += warmColumns(search, adjacency, touched, first, end);
  side.warmth = sum;
}

/**
 * With potentials a node is mostly expanded right after it is opened, so only its own neighbours can be read at once.
 */
export function warmNeighbors(search: Search, node: i32): void {
  const adjacency = search.graph.outgoing;
  const hierarchy = search.customization.hierarchy;
  const values = search.potentials.values;
  let sum = adjacency.ways[adjacency.first(node)];
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    const head = adjacency.arc(index).head;
    const rank = hierarchy.rankOfNode[head];
    const row = hierarchy.row(rank);
    sum += search.main.state(head).marks + adjacency.arc(adjacency.first(head)).head + reinterpret<i32>(values[rank]);
    sum += hierarchy.heads[row.list] + reinterpret<i32>(search.customization.up.weights[row.firstArc]);
  }
  search.main.warmth = sum;
}

@inline export function keepWarm(search: Search, side: Frontier): void {
  if (side.touchedCount - side.warmedCount >= BATCH) warm(search, side);
}
