// What a graph's edges cost under a filter when landmarks were built. They stay valid while no edge is cheaper.
import { Values } from "../search/values";
import { costOfEdge, GraphFilter } from "./filter";

@shared
@unmanaged
@final
export class Baseline {
  filter: GraphFilter;
  costs: Values<f64>;
  /** 1 for each edge that is cheaper now. */
  isCheaper: Values<u8>;
  cheaperCount: i32;
}

/** Takes what a range of edges costs now. */
export function recordBaseline(baseline: Baseline, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    baseline.costs[edge] = costOfEdge(baseline.filter, edge);
    baseline.isCheaper[edge] = 0;
  }
}

/** Compares a range of edges with what they cost now. */
export function reviewBaseline(baseline: Baseline, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    const isCheaper = costOfEdge(baseline.filter, edge) < baseline.costs[edge];
    baseline.cheaperCount += <i32>isCheaper - <i32>baseline.isCheaper[edge];
    baseline.isCheaper[edge] = <u8>isCheaper;
  }
}

/** The first edge from `edge` on that costs something else now; `end` if there is none. */
export function nextChangedEdge(baseline: Baseline, edge: i32, end: i32): i32 {
  while (edge < end && costOfEdge(baseline.filter, edge) == baseline.costs[edge]) edge++;
  return edge;
}

/** Copies a range of the costs, rounded down. */
export function copyBaseline(baseline: Baseline, into: Values<f32>, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) {
    const cost = <f32>baseline.costs[edge];
    into[edge] = reinterpret<f32>(reinterpret<i32>(cost) - <i32>(<f64>cost > baseline.costs[edge]));
  }
}
