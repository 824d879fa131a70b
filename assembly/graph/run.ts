// Runs a search over a graph in the space that suits it, and reads its results.
import { queryHierarchy } from "../hierarchy/query";
import { unpackPath } from "../hierarchy/unpack";
import { edgeOf, reversedIf } from "../search/edges";
import { MatrixRow, measureRow, readRow } from "../search/matrix";
import { run } from "../search/run";
import { Outcome } from "../search/search";
import { NO_PARENT } from "../search/state";
import { copyClosedStates, TreeBatch } from "../search/tree";
import { greater, Values } from "../search/values";
import { GraphFilter } from "./filter";
import { cheapestArc, writeEdgeCosts, removeCycles } from "./path";
import { GraphSearch, Speedup } from "./search";
import { BidirectionalGraph, FilteredGraph, GraphSpace, PlainGraph } from "./spaces";

function runOnHierarchy(search: GraphSearch): Outcome {
  if (search.outcome == Outcome.New) search.outcome = queryHierarchy(search.metric, search);
  if (!search.query.wantsPath || search.bestState < 0) return search.outcome;
  if (!unpackPath(search.metric, search.path)) return Outcome.PathBufferFull;
  writeEdgeCosts(search.filter, search.path);
  removeCycles(search);
  search.arrivalCost = search.query.targets.costOf(search.bestState);
  return search.outcome;
}

export function runGraphSearch(search: GraphSearch, budget: i32): Outcome {
  if (search.speedup == Speedup.Hierarchy) return runOnHierarchy(search);
  if (search.filter.isActive) return run(changetype<FilteredGraph>(search), budget);
  if (search.isBidirectional) return run(changetype<BidirectionalGraph>(search), budget);
  return run(changetype<PlainGraph>(search), budget);
}

export function readGraphRow(search: GraphSearch, row: MatrixRow, hasEnded: bool): void {
  readRow(changetype<GraphSpace>(search), row, hasEnded);
}

@inline function measureOf(filter: GraphFilter, edge: i32, isDuration: bool): f64 {
  return isDuration ? filter.durationOf(edge) : <f64>filter.graph.length[edge];
}

export function measureEdges(filter: GraphFilter, isDuration: bool, into: Values<f32>): void {
  for (let edge = 0; edge < filter.graph.edgeCount; edge++) into[edge] = <f32>measureOf(filter, edge, isDuration);
}

@unmanaged
@final
class MeasuredGraph extends GraphSpace {
  @inline measureStep(parent: i32, node: i32, isDuration: bool): f64 {
    const adjacency = this.graph.adjacency(this.main.reversed);
    return measureOf(this.filter, adjacency.edge(cheapestArc(this.filter, adjacency, parent, node)), isDuration);
  }
}

export function measureGraphRow(search: GraphSearch, row: MatrixRow, isDuration: bool): void {
  measureRow(changetype<MeasuredGraph>(search), row, isDuration);
}

/** A root has no step, and gets that of arc 0. */
export function copyGraphTree(search: GraphSearch, into: TreeBatch, count: i32): void {
  const graph = search.graph;
  const filter = search.filter;
  const reversed = search.main.reversed;
  const adjacency = graph.adjacency(reversed);
  const edges = into.directedEdges;
  const costs = into.stepCosts;
  const distances = into.stepDistances;
  const durations = into.stepDurations;
  copyClosedStates(changetype<GraphSpace>(search), into, count);
  if (adjacency.slotCount == 0) return;
  for (let i = 0, parents = into.parents, states = into.states; i < count; i++) {
    const arc = parents[i] == NO_PARENT ? 0 : cheapestArc(filter, adjacency, parents[i], states[i]);
    edges[i] = arc;
    costs[i] = adjacency.arc(arc).cost;
  }
  // The search has not read what follows, and in short loops without branches its cache misses overlap.
  for (let i = 0, ofArc = adjacency.directedEdges; i < count; i++)
    edges[i] = reversedIf(greater(ofArc[edges[i]], 0), reversed);
  for (let i = 0, lengths = graph.length; i < count; i++) distances[i] = lengths[edgeOf(edges[i])];
  if (!filter.isActive && !graph.speed.exists)
    return memory.copy(durations.addressOf(0), distances.addressOf(0), count << 2);
  for (let i = 0; i < count; i++) durations[i] = <f32>filter.durationOf(edgeOf(edges[i]));
  for (let i = 0; i < count && filter.isActive; i++) costs[i] = <f32>filter.costOf(edgeOf(edges[i]), costs[i]);
}
