// A search over a large graph spends most of its time waiting for memory, one miss after another. WebAssembly has no
// prefetch, but plain loads that do not depend on each other miss side by side. So whenever some nodes have been opened,
// all that their expansion will read is read in one go.
import { Bound } from "../search/estimate";
import { Frontier } from "../search/frontier";
import { Search } from "../search/search";

const BATCH = 64;
/** A smaller graph stays in the cache. */
const LEAST_EDGES = 1 << 14;

function warm(search: Search, side: Frontier): void {
  const graph = search.graph, adjacency = graph.adjacency(side.reversed), touched = side.touched;
  const first = side.warmedCount, end = side.touchedCount;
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
    const node = touched[i], last = max(adjacency.end(node) - 1, 0);
    const a = adjacency.arc(last).head, b = adjacency.arc(min(adjacency.first(node), last)).head;
    sum += side.state(a).marks + side.state(b).marks;
    if (search.meets) sum += other.state(a).marks + other.state(b).marks;
    if (estimates) sum += load<i32>(changetype<usize>(graph.positionOf(a))) + load<i32>(changetype<usize>(graph.positionOf(b)));
  }
  side.warmth = sum;
}

@inline export function keepWarm(search: Search, side: Frontier): void {
  if (side.touchedCount - side.warmedCount >= BATCH) warm(search, side);
}
