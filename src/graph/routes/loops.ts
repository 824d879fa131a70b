// Under turn rules a path may have to pass a node twice. A loop is needless if the path is legal and costs no more
// without it.
import * as kernel from "../../kernel/generated/bindings.js";
import { directedEdge, edgeOf } from "../../search/directed-edge.js";
import type { Options } from "../../search/query.js";
import { isForward, type Route } from "../../search/route.js";
import type { GraphStore } from "../store.js";
import { Traveller } from "../turns/states.js";

/** How many steps after a loop it takes to tell that it is needless; Infinity if it is not. */
function stepsToTell(
  store: GraphStore,
  options: Options,
  steps: readonly number[],
  first: number,
  end: number,
): number {
  const filter = store.filter.set(options);
  const [direct, looped] = [new Traveller(store.graph), new Traveller(store.graph)];
  const costOfTurn = (traveller: Traveller, step: number): number =>
    kernel.costOfDelay(filter, traveller.take(steps[step]));
  for (let step = Math.max(first - store.turns.memory, 0); step < first; step++) {
    direct.take(steps[step]);
    looped.take(steps[step]);
  }
  let [gain, step] = [0, first];
  for (; step < end; step++) gain -= costOfTurn(looped, step) + kernel.costOfEdge(filter, edgeOf(steps[step]));
  for (; step < steps.length && direct.arrival !== looped.arrival; step++)
    gain += costOfTurn(direct, step) - costOfTurn(looped, step);
  // If the two still differ, the end of the path is part of the reason.
  return gain > 0 ? Infinity : step - end + (direct.arrival === looped.arrival ? 0 : 1);
}

/** How many of a route's nodes decide that it has a needless loop; Infinity if it has none. */
export function needlessAfter(store: GraphStore, { nodes, edges, stepCosts, start }: Route, options: Options): number {
  const steps = Array.from(edges, (edge, step) => directedEdge(edge, !isForward(stepCosts!, step)));
  const visits = new Map<number, number[]>();
  let least = Infinity;
  for (let index = 0; index < Math.min(nodes.length, least); index++) {
    const [earlier, end] = [visits.get(nodes[index]) ?? [], start ? index + 1 : index];
    for (const first of earlier) least = Math.min(least, index + 1 + stepsToTell(store, options, steps, first, end));
    visits.set(nodes[index], [...earlier, end]);
  }
  return least;
}
