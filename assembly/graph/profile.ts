// What an edge costs to one traveller. It is worked out as the search meets the edge, so a new profile needs no set-up.
import { lesser, Values } from "../values";
import { EdgeFlag, Graph } from "./graph";

@shared
@unmanaged
@final
export class Profile {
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

  @inline durationOf(graph: Graph, edge: i32): f64 {
    return <f64>graph.length[edge] / lesser(<f64>graph.speedOf(edge), this.maxSpeed);
  }

  /** Infinity if the traveller cannot use the edge. `arcCost` is the cost that its arcs carry. */
  @inline costOf(graph: Graph, edge: i32, arcCost: f32): f64 {
    if (arcCost == Infinity) return Infinity;
    if (this.hasModes && !(this.modes & (graph.modes.exists ? graph.modes[edge] : ~0))) return Infinity;
    let sum = this.costWeight * <f64>arcCost;
    if (
      this.maxSpeed < Infinity &&
      !(graph.flags[edge] & EdgeFlag.OwnCost) &&
      <f64>graph.speedOf(edge) > this.maxSpeed
    ) {
      sum = this.costWeight * this.durationOf(graph, edge);
    }
    if (this.lengthWeight > 0) sum += this.lengthWeight * <f64>graph.length[edge];
    if (this.durationWeight > 0) sum += this.durationWeight * this.durationOf(graph, edge);
    const row = graph.extras.from(edge * graph.extraCount);
    for (let i = 0; i < this.extraCount; i++) sum += this.extraWeights[i] * <f64>row[this.extras[i]];
    return sum;
  }
}
