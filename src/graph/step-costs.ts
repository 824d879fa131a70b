import { costOfDelay, costOfEdge } from "../kernel/generated/bindings.js";
import { directedEdge } from "../search/directed-edge.js";
import type { Options } from "../search/query.js";
import { isForward, type Route } from "../search/route.js";
import type { GraphStore } from "./store.js";
import { Traveller } from "./turns/states.js";

/** What the steps of a route cost now; Infinity if they are no longer legal. */
export function costOfSteps(
  store: GraphStore,
  { nodes, edges, stepCosts, start, end, epoch }: Route,
  options: Options,
): number {
  const { graph, nodeCount, edgeCount } = store;
  const traveller = store.turns.refresh() ? new Traveller(graph) : undefined;
  const filter = store.filter.set(options);
  const [from, to] = [graph.from.view, graph.to.view];
  const first = start ? 1 : 0;
  const isWhole = edges.length === first + nodes.length - (end ? 0 : 1);
  let sum = isWhole && (nodes.length === 0 || (nodes[0] >= 0 && nodes[0] < nodeCount)) ? 0 : Infinity;
  for (let step = 0; step < edges.length && sum < Infinity; step++) {
    const edge = edges[step];
    const forward = isForward(stepCosts!, step);
    const [tail, head] = [(forward ? from : to)[edge], (forward ? to : from)[edge]];
    const joins = (nodes[step - first] ?? tail) === tail && (nodes[step - first + 1] ?? head) === head;
    const isLegal = joins && edge >= 0 && edge < edgeCount && (forward || !graph.directed);
    const cost = isLegal && !store.nodes.splits.firstSince(edge, epoch) ? costOfEdge(filter, edge) : Infinity;
    if (cost === Infinity) return cost;
    const share = (step === 0 ? start?.share : undefined) ?? (step === edges.length - 1 ? end?.share : undefined) ?? 1;
    sum += share * cost + (traveller ? costOfDelay(filter, traveller.take(directedEdge(edge, !forward))) : 0);
  }
  return sum;
}
