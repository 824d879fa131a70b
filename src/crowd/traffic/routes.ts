// Between the routes that searches find on a graph, and the kernel's packed ones.
import type { GraphCore } from "../../graph/core.js";
import { Traveller } from "../../graph/turns/states.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { RoadRouteSlot, STEP_SLOTS, type TrafficStruct } from "../../kernel/generated/bindings.js";
import { STEPS_AT_ONCE } from "../../queue/packing.js";
import { PathFlags } from "../../records/flags.js";
import { directedEdge, edgeOf, isBackward } from "../../search/directed-edge.js";
import { addStep, emptyRoute, type EndOnEdge, isForward, type Route } from "../../search/route.js";
import type { Roster } from "../roster.js";
import { fractionOf } from "./starts.js";

export class RoadRoutes {
  readonly #core: GraphCore;
  readonly #traffic: TrafficStruct;
  readonly #roster: Roster;

  constructor(core: GraphCore, traffic: TrafficStruct, roster: Roster) {
    this.#core = core;
    this.#traffic = traffic;
    this.#roster = roster;
    // A route this short may borrow its arrays, which an allocation would take away.
    traffic.steps.reserve(STEPS_AT_ONCE + 1);
  }

  /** A route that starts at the end of the agent's edge gets the rest of that edge as its first step. */
  pack(id: number, { nodes, edges, stepCosts, start, end, epoch }: Route): void {
    const traffic = this.#traffic;
    const place = traffic.places.view[id];
    const first = place >= 0 && !start && this.#core.store.headOf(place) === nodes[0] ? 1 : 0;
    const count = first + edges.length;
    const steps = traffic.steps.reserve(count).view;
    steps[0] = place;
    for (let i = 0; i < edges.length; i++) steps[first + i] = directedEdge(edges[i], !isForward(stepCosts!, i));
    const from = start ? fractionOf(steps[0], start.fraction) : first * kernel.shareOfDriver(traffic, id);
    const to = end ? fractionOf(steps[count - 1], end.fraction) : 1;
    const node = nodes[0] ?? 0;
    this.#roster.takeRoute(id, kernel.sizeOfRoadRoute(traffic, count));
    kernel.packRoadRoute(traffic, id, count, node, epoch, from, to);
  }

  /** An end inside an edge, which may have been split since. */
  #endOn(directed: number, at: number, share: number, epoch: number): EndOnEdge {
    const { store, snapper } = this.#core;
    const fraction = fractionOf(directed, at);
    const now = store.nodes.splits.follow({ edge: edgeOf(directed), fraction }, epoch);
    return { point: snapper.geometry.pointAlong(now.edge, now.fraction), fraction, share };
  }

  /** Gives a route the steps over some directed edges, at what those cost now. */
  #addSteps(route: Route, id: number, directedEdges: Int32Array): void {
    const { store } = this.#core;
    const traveller = store.turns.refresh() ? new Traveller(store.graph) : undefined;
    const filter = store.filter.set(this.#roster.optionsOf(id));
    route.edges = directedEdges.map(edgeOf);
    route.stepCosts = new Float64Array(STEP_SLOTS * directedEdges.length);
    route.cost = route.distance = route.duration = 0;
    route.edges.forEach((edge, step) => {
      const part = (step === 0 && route.start) || (step === directedEdges.length - 1 && route.end);
      const of = (whole: number): number => (whole === Infinity || !part ? whole : whole * part.share);
      const delay = traveller?.take(directedEdges[step]) ?? 0;
      const cost = of(kernel.costOfEdge(filter, edge)) + kernel.costOfDelay(filter, delay);
      const [distance, duration] = [of(store.graph.length.view[edge]), of(kernel.durationOfEdge(filter, edge)) + delay];
      addStep(route, step, !isBackward(directedEdges[step]), cost, distance, duration);
    });
  }

  /** Its totals are those of the agent's record, with all their digits if the steps still add up to them. */
  unpack(id: number): Route {
    const traffic = this.#traffic;
    const count = kernel.stepCountOfRoute(traffic, id);
    traffic.steps.reserve(RoadRouteSlot.Count + 2 * count);
    kernel.unpackRoadRoute(traffic, id);
    const words = traffic.steps.copy(RoadRouteSlot.Count + 2 * count);
    const [from, to] = new Float32Array(words.buffer, 4 * RoadRouteSlot.StartShare, 2);
    const steps = words.subarray(RoadRouteSlot.Count);
    const [directedEdges, heads] = [0, 1].map((slot) => steps.filter((_, i) => i % 2 === slot));

    const info = this.#roster.recordOf(id);
    const isFound = info.state === PathFlags.Complete;
    const route = emptyRoute(isFound ? "found" : "unreachable", 0, info.methods, this.#core.geometry);
    route.partial = !isFound;
    route.epoch = words[RoadRouteSlot.Epoch];
    if (count > 0 && from > 0) route.start = this.#endOn(steps[0], from, (count === 1 ? to : 1) - from, route.epoch);
    if (count > 0 && to < 1)
      route.end = this.#endOn(directedEdges[count - 1], to, count === 1 ? to - from : to, route.epoch);
    const nodes = Int32Array.from([words[RoadRouteSlot.FirstNode], ...heads]);
    route.nodes = nodes.slice(route.start ? 1 : 0, route.end ? -1 : undefined);
    this.#addSteps(route, id, directedEdges);
    for (const [name, total] of [
      ["cost", info.totalCost],
      ["distance", info.distance],
      ["duration", info.duration],
    ] as const)
      if (Math.fround(route[name]) !== total) route[name] = total;
    return route;
  }
}
