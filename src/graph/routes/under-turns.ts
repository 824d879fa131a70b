// Several paths under turn rules: the same searches run on the graph of states, and their routes are read back.
import * as kernel from "../../kernel/generated/bindings.js";
import { edgeOf, isBackward } from "../../search/directed-edge.js";
import { type Endpoint, endpointAt, idOf, sortEndpoints } from "../../search/endpoints.js";
import { DEFAULT_OPTIONS, type End, type PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { GraphCore } from "../core.js";
import { arrivalsAt } from "../turns/states.js";
import { costOfStep, fillLeg, type Leg, routeOn } from "./legs.js";

/** In place of a turn: the end of the path. */
export const ENDING = -1;

export interface Lost {
  states: number[];
  targets: Set<number>;
}

export class StateRoutes {
  /** The graph of states, and the query in its terms. */
  readonly core: GraphCore;
  readonly query: PathQuery;
  readonly #roads: GraphCore;
  readonly #asked: PathQuery;
  readonly #sources: Endpoint[];
  readonly #targets: Endpoint[];

  constructor(roads: GraphCore, query: PathQuery) {
    const { from, to, options } = query;
    const { places, store, preparation } = roads;
    this.core = preparation.statesToSearch(options.profile).core as GraphCore;
    this.#roads = roads;
    this.#asked = query;
    this.#sources = sortEndpoints(places.endpointsOf(from, options, false, to));
    this.#targets = sortEndpoints(places.endpointsOf(to, options, true, from));

    const { graph } = store;
    const filter = store.filter.set({ ...DEFAULT_OPTIONS, profile: options.profile });
    const statesAt = (node: number): number[] =>
      arrivalsAt(store, node, filter).map((each) => kernel.stateOf(graph, each));
    const statesOver = (edge: number): number[] =>
      [graph.from.view[edge], graph.to.view[edge]]
        .flatMap(statesAt)
        .filter((state) => edgeOf(kernel.edgeOfState(graph, state)) === edge);
    const avoid = [...options.avoid].flatMap(statesAt).concat(options.avoidEdges.flatMap(statesOver));
    const endsOf = (endpoints: Endpoint[]): End[] => endpoints.map((each) => ({ at: idOf(each), cost: each.cost }));
    this.query = {
      from: endsOf(this.#sources),
      to: endsOf(this.#targets),
      options: { ...DEFAULT_OPTIONS, avoid, maxCost: options.maxCost },
    };
  }

  /** The route over the roads that passes some states. */
  routeOver(states: Int32Array, expanded: number, methods: number): Route {
    const { graph, filter: roadFilter } = this.#roads.store;
    const filter = roadFilter.set(this.#asked.options);
    const edges = new Int32Array(states.length - 1);
    const stepCosts = new Float64Array(edges.length * kernel.STEP_SLOTS);
    for (let step = 0; step < edges.length; step++) {
      const directed = kernel.edgeOfState(graph, states[step + 1]);
      const edge = (edges[step] = edgeOf(directed));
      const delay = kernel.delayOfTurn(graph, kernel.arrivalOf(graph, states[step]), directed);
      const cost = kernel.costOfEdge(filter, edge) + kernel.costOfDelay(filter, delay);
      const figures = [cost, graph.length.view[edge], kernel.durationOfEdge(filter, edge) + delay];
      stepCosts.set([Number(!isBackward(directed)), ...figures], step * kernel.STEP_SLOTS);
    }
    const leg = { nodes: states.map((state) => kernel.nodeOfState(graph, state)), edges, stepCosts };
    const [start, end] = [endpointAt(this.#sources, states[0])!, endpointAt(this.#targets, states[edges.length])!];
    return fillLeg(routeOn(this.#roads, expanded, methods), start, leg, end);
  }

  /**
   * What a path that begins with the first `stepCount` steps of a leg could reach only by a needless loop: the states
   * and targets that an earlier state leads to, with no more delay than the way since has cost. Of those that the last
   * state leads to, it takes the ones that the path `mayNot` go to at once.
   */
  lostAfter({ nodes, stepCosts }: Leg, stepCount: number, mayNot: (turn: number) => boolean): Lost {
    const [{ graph }, states] = [this.#roads.store, this.core.store];
    const filter = this.#roads.store.filter.set(this.#asked.options);
    const lost: Lost = { states: [], targets: new Set() };
    for (
      let index = stepCount, since = 0;
      index >= 0;
      since += index > 0 ? costOfStep(stepCosts, index - 1) : 0, index--
    ) {
      const arrival = kernel.arrivalOf(graph, nodes[index]);
      for (const turn of states.directedEdgesOf(nodes[index]).map(edgeOf)) {
        const next = states.graph.to.view[turn];
        const delay = kernel.delayOfTurn(graph, arrival, kernel.edgeOfState(graph, next));
        if ((index < stepCount || mayNot(turn)) && kernel.costOfDelay(filter, delay) <= since) lost.states.push(next);
      }
      const passed = index < stepCount || mayNot(ENDING) ? endpointAt(this.#targets, nodes[index]) : undefined;
      for (const target of passed ? this.#targets : []) {
        const isSamePlace = target.node === passed!.node && target.part?.at === passed!.part?.at;
        if (isSamePlace && passed!.cost <= since + target.cost) lost.targets.add(idOf(target));
      }
    }
    return lost;
  }
}
