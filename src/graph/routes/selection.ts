// Decides which candidates are good alternatives, by the three tests of Abraham, Delling, Goldberg and Werneck (2010):
// bounded stretch, limited sharing and local optimality.
import { endpointAt, sortEndpoints } from "../../search/endpoints.js";
import { IdLookup } from "../../search/id-lookup.js";
import { withLeeway } from "../../search/max-cost.js";
import type { End, Options, PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { GraphCore } from "../core.js";
import { costOfStep, fillLeg, type Leg, routeOn } from "./legs.js";
import { ChosenRoute } from "./overlap.js";
import { passesTerminal, type Terminal, terminalsOf } from "./terminals.js";
import type { AlternativesQuery } from "./types.js";

/** The paper's α: this share of the least detour that `maxOverlap` allows must be a cheapest path, wherever it lies. */
const LOCAL_SHARE = 0.25;
/** The share by which a search's sum may be too low. */
const ROUNDING = 2 ** -18;

export type Limits = Required<Pick<AlternativesQuery, "count" | "maxStretch" | "maxOverlap">>;

/** A path from a source to a target. Any part of it that is no cheapest path has the nodes at both indexes. */
export interface Candidate {
  leg: Leg;
  first: number;
  last: number;
}

export const endsAt = (node: number): End[] => [{ at: node, cost: 0 }];

function hasLoop(nodes: Int32Array, nodeCount: number): boolean {
  const lookup = new IdLookup(nodes, nodeCount);
  return nodes.some((node, index) => lookup.indexOf(node) !== index);
}

export class Selection {
  readonly core: GraphCore;
  readonly limits: Limits;
  /** The query's, without `maxCost`. */
  readonly options: Options;
  /** The cheapest at each node, in order. */
  readonly starts: Terminal[];
  readonly ends: Terminal[];
  /** The cheapest route, and then the alternatives as they were found. */
  readonly chosen: ChosenRoute[];
  /** The most that an alternative may cost. */
  readonly maxCost: number;
  /** Each part of an alternative that costs up to this is a cheapest path. */
  readonly span: number;

  constructor(core: GraphCore, query: PathQuery, cheapest: Route, limits: Limits) {
    const { options } = query;
    this.core = core;
    this.limits = limits;
    this.options = { ...options, maxCost: Infinity };
    this.starts = sortEndpoints(terminalsOf(core, query, false)) as Terminal[];
    this.ends = sortEndpoints(terminalsOf(core, query, true)) as Terminal[];
    this.chosen = [new ChosenRoute(cheapest, core.store.edgeCount)];
    this.maxCost = withLeeway(Math.min(options.maxCost, limits.maxStretch * cheapest.cost));
    this.span = LOCAL_SHARE * (1 - limits.maxOverlap) * Math.max(cheapest.cost - cheapest.endCost, 0);
  }

  get isFull(): boolean {
    return this.chosen.length >= this.limits.count;
  }

  /** The query between the nodes of its terminals, which need no snapping. */
  get query(): PathQuery {
    const [from, to] = [this.starts, this.ends].map((ends) => ends.map(({ node, cost }) => ({ at: node, cost })));
    return { from, to, options: this.options };
  }

  take(route: Route): void {
    this.chosen.push(new ChosenRoute(route, this.core.store.edgeCount));
  }

  /** Whether a route keeps to the limits. Of two, the one that costs more comes later, and is held to `maxOverlap`. */
  admits(route: Route): boolean {
    if (route.cost > this.maxCost) return false;
    return this.chosen.every((chosen, index) => {
      const later = index > 0 && chosen.route.cost > route.cost ? chosen.route : route;
      return chosen.distanceSharedWith(route) <= this.limits.maxOverlap * later.distance && !chosen.isSameAs(route);
    });
  }

  /** The T-test: one search covers all the parts within the span that could fail. */
  #isLocallyOptimal({ leg: { nodes, edges, stepCosts }, first, last }: Candidate): boolean {
    if (first < 0 || last > edges.length) return true;
    let middle = 0;
    for (let step = first; step < last; step++) middle += costOfStep(stepCosts, step);
    const reach = this.span - middle;
    if (reach < 0) return true;
    let [before, after] = [0, 0];
    while (first > 0 && before + costOfStep(stepCosts, first - 1) <= reach) before += costOfStep(stepCosts, --first);
    while (last < edges.length && after + costOfStep(stepCosts, last) <= reach) after += costOfStep(stepCosts, last++);
    const query = { from: endsAt(nodes[first]), to: endsAt(nodes[last]), options: this.options };
    return this.core.searcher.answer(query, "cost").cost() >= (before + middle + after) * (1 - ROUNDING);
  }

  /** Takes a candidate if it passes all tests, and returns whether it did. */
  offer(candidate: Candidate, expanded: number, methods: number): boolean {
    const { nodes, edges } = candidate.leg;
    const { nodeCount } = this.core.store;
    const start = endpointAt(this.starts, nodes[0]) as Terminal;
    const end = endpointAt(this.ends, nodes[edges.length]) as Terminal;
    if (passesTerminal(start, edges, end)) return false;
    const route = fillLeg(routeOn(this.core, expanded, methods), start, candidate.leg, end);
    if (!this.admits(route)) return false;
    if (!this.#isLocallyOptimal(candidate) || hasLoop(nodes, nodeCount)) return false;
    this.take(route);
    return true;
  }
}
