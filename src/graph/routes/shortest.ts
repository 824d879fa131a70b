// The cheapest loopless paths, by Yen (1971) with the rule of Lawler (1972). The paths that are yet to be listed are
// split into branches. A branch waits under a lower bound, so most are never searched.
import { checkWhole } from "../../base/checks.js";
import { PathMethod } from "../../records/flags.js";
import { fillWithinEdge } from "../../search/edge-parts.js";
import { endpointAt, sortEndpoints } from "../../search/endpoints.js";
import { withLeeway, withRounding } from "../../search/max-cost.js";
import { RoutePath } from "../../search/path.js";
import { checkQuery, type PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Ends, Path } from "../../search/types.js";
import type { GraphCore } from "../core.js";
import { Heap } from "./heap.js";
import { costOfStep, fillLeg, joinLegs, type Leg, routeOn } from "./legs.js";
import { checkRoutesServe } from "./query.js";
import { SpurSearcher } from "./spur.js";
import { canPair, passesTerminal, pathsWithinEdges, type Terminal, terminalsOf } from "./terminals.js";
import type { RoutesQuery } from "./types.js";

/** Each path leaves a branch for each of its nodes, so memory sets this limit. */
const MAX_COUNT = 1000;
/** The share by which rounding may have raised a bound. */
const BOUND_ROUNDING = 2 ** -16;
/** A search that is cut off from the targets would go over the whole graph. So it has a budget, which grows. */
const LEAST_BUDGET = 256;
const BUDGET_GROWTH = 4;

/** How a path goes on from a node: by an edge, or to its end. */
type Choice = number | Terminal;

/** All paths that have a start and the first `stepCount` steps of `base`, and then make no banned choice. */
interface Branch {
  start: Terminal;
  base: Leg;
  stepCount: number;
  banned: readonly Choice[];
  /** What those steps cost, with the start. */
  rootCost: number;
  /** No path of the branch costs less. */
  bound: number;
  budget: number;
  /** Its cheapest path, once that is known. The bound is then exact. */
  found: { spur: Leg; end: Terminal } | undefined;
}

const comesBefore = (a: Branch, b: Branch): boolean =>
  a.bound < b.bound || (a.bound === b.bound && a.found !== undefined && !b.found);

const isEdge = (choice: Choice): choice is number => typeof choice === "number";

class PathLister {
  readonly #spurs: SpurSearcher;
  readonly #ends: Terminal[];
  readonly #sortedEnds: Terminal[];
  readonly #limit: number;
  readonly #branches = new Heap(comesBefore);

  constructor(core: GraphCore, query: PathQuery, starts: readonly Terminal[], ends: Terminal[]) {
    this.#spurs = new SpurSearcher(core, query);
    this.#ends = ends;
    this.#sortedEnds = sortEndpoints(ends) as Terminal[];
    this.#limit = withRounding(query.options.maxCost, BOUND_ROUNDING);
    for (const start of starts) {
      const base = { nodes: Int32Array.of(start.node), edges: new Int32Array(0), stepCosts: new Float64Array(0) };
      const ownEdges = start.twins.map(({ edge }) => edge);
      this.#open(start, base, 0, ownEdges, start.cost, start.cost);
    }
  }

  get expanded(): number {
    return this.#spurs.expanded;
  }

  #quickBoundOf({ base: { nodes, edges }, stepCount, rootCost }: Branch): number {
    const previous = stepCount > 0 ? nodes[stepCount - 1] : -1;
    return rootCost + this.#spurs.boundAt(nodes[stepCount], previous, stepCount < edges.length ? edges[stepCount] : -1);
  }

  #enqueue(branch: Branch, bound: number): void {
    branch.bound = bound;
    if (bound < Infinity && bound <= this.#limit) this.#branches.push(branch);
  }

  #open(start: Terminal, base: Leg, stepCount: number, banned: Choice[], rootCost: number, bound: number): void {
    const budget = LEAST_BUDGET + 2 * (base.edges.length - stepCount);
    const branch = { start, base, stepCount, banned, rootCost, bound, budget, found: undefined };
    this.#enqueue(branch, Math.max(bound, this.#quickBoundOf(branch)));
  }

  #endsOf({ start, banned }: Branch): Terminal[] {
    if (!start.part && banned.every(isEdge)) return this.#sortedEnds;
    return sortEndpoints(this.#ends.filter((end) => !banned.includes(end) && canPair(start, end))) as Terminal[];
  }

  /** Raises the bound of a branch, or finds its cheapest path. */
  #refine(branch: Branch): void {
    const { base, stepCount, banned, rootCost, bound, budget } = branch;
    this.#spurs.growBeyond(bound - rootCost);
    const quickBound = this.#quickBoundOf(branch);
    if (quickBound > bound) return this.#enqueue(branch, quickBound);
    const ends = this.#endsOf(branch);
    const spur = this.#spurs.find(base.nodes.subarray(0, stepCount + 1), banned.filter(isEdge), ends, budget);
    if (typeof spur === "number") {
      branch.budget *= BUDGET_GROWTH;
      return this.#enqueue(branch, Math.max(bound, rootCost + spur));
    }
    const end = endpointAt(ends, spur.nodes[spur.edges.length]) as Terminal;
    let cost = rootCost;
    for (let step = 0; step < spur.edges.length; step++) cost += costOfStep(spur.stepCosts, step);
    branch.found = { spur, end };
    this.#enqueue(branch, cost + end.cost);
  }

  /** Splits what is left of a branch without its cheapest path, by where they leave that path. */
  #split({ start, stepCount, banned, rootCost, bound }: Branch, leg: Leg, end: Terminal): void {
    for (let step = stepCount; step <= leg.edges.length; step++) {
      const choice = step < leg.edges.length ? leg.edges[step] : end;
      this.#open(start, leg, step, step === stepCount ? [...banned, choice] : [choice], rootCost, bound);
      if (isEdge(choice)) rootCost += costOfStep(leg.stepCosts, step);
    }
  }

  /** The paths that pass a node, cheapest first. */
  *paths(): Generator<[start: Terminal, leg: Leg, end: Terminal], void> {
    for (let branch = this.#branches.pop(); branch; branch = this.#branches.pop()) {
      if (!branch.found) {
        this.#refine(branch);
        continue;
      }
      const { spur, end } = branch.found;
      const leg = joinLegs(branch.base, spur, branch.stepCount);
      // A path that runs past its end and turns back has a cheaper twin that stops there, so few are dropped here.
      if (!passesTerminal(branch.start, leg.edges, end)) yield [branch.start, leg, end];
      this.#split(branch, leg, end);
    }
  }
}

function findRoutes(core: GraphCore, query: PathQuery, count: number): Route[] {
  const { options } = query;
  const starts = terminalsOf(core, query, false);
  const ends = terminalsOf(core, query, true);
  const newRoute = (expanded: number): Route => routeOn(core, expanded, PathMethod.AStar);
  const withinEdges = pathsWithinEdges(starts, ends, core.store.graph.directed);
  const routes = withinEdges.map((path) => fillWithinEdge(newRoute(0), path));
  if (core.engine.connectivity.mayJoin(starts, ends, options)) {
    const lister = new PathLister(core, query, starts, ends);
    for (const [start, leg, end] of lister.paths()) {
      if (routes.push(fillLeg(newRoute(lister.expanded), start, leg, end)) === withinEdges.length + count) break;
    }
  }
  const limit = withLeeway(options.maxCost);
  return routes
    .filter(({ cost }) => cost <= limit)
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count);
}

export function findShortestPaths(core: GraphCore, from: Ends, to: Ends, count: number, query?: RoutesQuery): Path[] {
  const checked = checkQuery(core.places, from, to, query);
  checkWhole(count, 1, MAX_COUNT, "count");
  checkRoutesServe(core.store, checked.options, "findShortestPaths");
  return findRoutes(core, checked, count).map((route) => new RoutePath(route, checked));
}
