// Sorts edges into the bins of a cost-per-distance histogram. The facade keeps the histogram.
//
// A bin is the top 16 bits of the float32 cost per distance, above the 8 exponent bits of the float32 distance.
import { lesser, Values } from "../search/values";
import { chordOfEdge } from "./geometry";
import { Graph } from "./graph";

/** What counts as an edge's cost. A number from 0 up is one of the named columns. */
@shared export enum Column {
  Cost = -1,
  Length = -2,
  Duration = -3,
}

@inline function valueOf(graph: Graph, column: i32, edge: i32): f64 {
  if (column == Column.Cost) return <f64>graph.cost[edge];
  if (column == Column.Length) return <f64>graph.length[edge];
  if (column == Column.Duration) return <f64>graph.length[edge] / <f64>graph.speedOf(edge);
  return <f64>graph.extras[edge * graph.extraCount + column];
}

/** -1 for an edge that says nothing: one that is closed, or whose ends coincide. */
@inline function binOf(graph: Graph, column: i32, edge: i32): i32 {
  const chord = chordOfEdge(graph, edge);
  const value = valueOf(graph, column, edge);
  if (graph.arcCostOf(edge) == Infinity || chord == 0 || value == Infinity) return -1;
  const costPerDistance = lesser(<f32>(value / chord), f32.MAX_VALUE);
  return ((reinterpret<i32>(costPerDistance) >>> 16) << 8) | (reinterpret<i32>(<f32>chord) >>> 23);
}

export function binOfEdge(graph: Graph, column: i32, edge: i32): i32 {
  return binOf(graph, column, edge);
}

@unmanaged
@final
class Tally {
  bin: i32;
  count: i32;
}

/**
 * Counts the edges from `first` up to `end` into a hash table of 2^`bits` pairs of a bin and a count. It stops once the
 * table is half full, and returns where to go on.
 */
export function tallyBins(graph: Graph, column: i32, first: i32, end: i32, table: Values<i32>, bits: i32): i32 {
  const mask = (1 << bits) - 1;
  table.fillBytes(0, 2 << bits);
  for (let room = 1 << (bits - 1); first < end && room > 0; first++) {
    const bin = binOf(graph, column, first);
    if (bin < 0) continue;
    let slot = (bin * 0x2545f491) >>> (32 - bits);
    let tally = table.record<Tally>(slot);
    while (tally.bin != bin && tally.count != 0) tally = table.record<Tally>(++slot & mask);
    room -= <i32>(tally.count == 0);
    tally.bin = bin;
    tally.count++;
  }
  return first;
}
