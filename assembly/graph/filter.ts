// The query filter of a graph: which edges one agent may use, and what they cost it. Costs are worked out as the search
// meets an edge, so a new profile needs no set-up.
import { includes, lesser, Values } from "../search/values";
import { Adjacency, EdgeFlag, Graph } from "./graph";

@shared
@unmanaged
@final
export class GraphFilter {
  graph: Graph;
  /** If not, the graph's own costs hold, and the fields below mean nothing. */
  isActive: bool;

  costWeight: f64;
  lengthWeight: f64;
  durationWeight: f64;
  maxSpeed: f64;
  /** The named columns that have a weight above 0, and those weights. */
  extras: Values<i32>;
  extraWeights: Values<f64>;
  extraCount: i32;
  hasModes: bool;
  modes: u32;

  avoidedNodes: Values<i32>;
  avoidedNodeCount: i32;
  /** Sorted. */
  avoidedEdges: Values<i32>;
  avoidedEdgeCount: i32;

  @inline avoidsEdge(edge: i32): bool {
    return includes(this.avoidedEdges, this.avoidedEdgeCount, edge);
  }

  @inline durationOf(edge: i32): f64 {
    const speed = <f64>this.graph.speedOf(edge);
    return <f64>this.graph.length[edge] / (this.isActive ? lesser(speed, this.maxSpeed) : speed);
  }

  /** An edge's cost under the profile alone, or Infinity. `arcCost` is the cost that its arcs carry. */
  @inline profileCostOf(edge: i32, arcCost: f32): f64 {
    const graph = this.graph;
    if (arcCost == Infinity) return Infinity;
    if (this.hasModes && !(this.modes & (graph.modes.exists ? graph.modes[edge] : ~0))) return Infinity;
    const isSlowed =
      this.maxSpeed < Infinity && !(graph.flags[edge] & EdgeFlag.OwnCost) && <f64>graph.speedOf(edge) > this.maxSpeed;
    let sum = this.costWeight * (isSlowed ? this.durationOf(edge) : <f64>arcCost);
    if (this.lengthWeight > 0) sum += this.lengthWeight * <f64>graph.length[edge];
    if (this.durationWeight > 0) sum += this.durationWeight * this.durationOf(edge);
    const row = graph.extras.from(edge * graph.extraCount);
    for (let i = 0; i < this.extraCount; i++) sum += this.extraWeights[i] * <f64>row[this.extras[i]];
    return sum;
  }

  private filteredCostOf(edge: i32, arcCost: f32): f64 {
    return this.avoidedEdgeCount && this.avoidsEdge(edge) ? Infinity : this.profileCostOf(edge, arcCost);
  }

  /** What an edge costs this agent; Infinity if it may not use it. */
  @inline costOf(edge: i32, arcCost: f32): f64 {
    return this.isActive ? this.filteredCostOf(edge, arcCost) : <f64>arcCost;
  }

  /** `costOf` an arc, whose edge is read only if need be. */
  @inline costOfArc(adjacency: Adjacency, index: i32): f64 {
    const arcCost = adjacency.arc(index).cost;
    return this.isActive ? this.filteredCostOf(adjacency.edge(index), arcCost) : <f64>arcCost;
  }
}

export function costOfEdge(filter: GraphFilter, edge: i32): f64 {
  return filter.costOf(edge, filter.graph.arcCostOf(edge));
}

export function durationOfEdge(filter: GraphFilter, edge: i32): f64 {
  return filter.durationOf(edge);
}

/** What a sample of the edges costs under one filter, as a share of their cost under another; 1 if nothing tells. */
export function shareOfCost(part: GraphFilter, whole: GraphFilter): f64 {
  const edgeCount = whole.graph.edgeCount;
  let partSum: f64 = 0;
  let wholeSum: f64 = 0;
  for (let edge = 0, stride = (edgeCount >> 5) | 1; edge < edgeCount; edge += stride) {
    const cost = costOfEdge(whole, edge);
    if (cost == Infinity) continue;
    wholeSum += cost;
    partSum += costOfEdge(part, edge);
  }
  return wholeSum > 0 ? partSum / wholeSum : 1;
}
