// One run of the kernel: writes a query into a search, and drives it to its end.
import { checkTotal, MAX_INT32 } from "../base/limits.js";
import { GOAL_SLOTS, Outcome, type QueryStruct } from "../kernel/generated/bindings.js";
import { fitFrontiers, fitPath, widenFrontiers } from "../kernel/search-memory.js";
import { heuristicWeightOf } from "./choice.js";
import { RootsOnEdges, type WithinEdgePath } from "./edge-parts.js";
import { type Endpoint, sortEndpoints, writeEndpoints } from "./endpoints.js";
import { withLeeway, withRounding } from "./max-cost.js";
import type { Places } from "./places.js";
import { type End, extentOf, type Options, type PathQuery } from "./query.js";
import { rootsOf } from "./roots.js";
import type { ClosestPart, Connectivity, Plan, SearchSpace } from "./space.js";
import type { Status } from "./types.js";

/**
 * What is wanted of a search: the cost alone, the path, the path and a state array to watch, or all that it reaches.
 */
export type Purpose = "cost" | "path" | "watch" | "field-from" | "field-to";

/** A query that may use only some of the endpoints of its ends. Each of those snaps without regard to the other. */
export interface NarrowedQuery extends PathQuery {
  admits?: (endpoint: Endpoint, isTarget: boolean) => boolean;
  /** Under turn rules: the state in which the search starts, and whether a path within one edge is ruled out. */
  rootState?: number;
  passesNode?: boolean;
}

export const isOneToAll = (purpose: Purpose): boolean => purpose === "field-from" || purpose === "field-to";

/** Whether a method looks at every node on its way, and so can tell which is closest. */
export const visitsAll = ({ method }: Plan): boolean => method === "astar" || method === "dijkstra";

/** With own costs this far apart, a search for the cost alone still needs its path, to tell how precise that is. */
const WIDE_SPREAD = 2 ** 16;

function leastOwnCost(ends: readonly Pick<Endpoint, "ownCost">[]): number {
  let least = Infinity;
  for (let i = 0; i < ends.length; i++) if (ends[i].ownCost < least) least = ends[i].ownCost;
  return least < Infinity ? least : 0;
}

const exceeds = (endpoints: readonly Endpoint[], most: number): boolean =>
  endpoints.some(({ ownCost }) => ownCost > most);

function writeGoals(into: QueryStruct, goals: readonly End[], offset: number): void {
  const { view } = into.goals.reserve(GOAL_SLOTS * goals.length);
  goals.forEach(({ at, cost }, i) => {
    // The kernel's `Goal`. It works out the position itself, from the node or from x and y.
    const [x, y, z, node] = typeof at === "number" ? [0, 0, 0, at] : [at.x, at.y, 0, -1];
    view.set([x, y, z, cost - offset, node], GOAL_SLOTS * i);
  });
  into.goalCount = goals.length;
}

/** A searcher has one, and loads it again for each run. */
export class Attempt {
  plan!: Plan;
  /** The endpoints that the search grows from: all of them, and the cheapest at each node in order. */
  roots: Endpoint[] = [];
  sources: Endpoint[] = [];
  /** The same for those that it looks for. */
  leaves: Endpoint[] = [];
  targets: Endpoint[] = [];
  /**
   * The own cost that all sources share, and that all targets share. The kernel never sees them, since a large one
   * would leave float32 no digits for the steps.
   */
  sourceOffset = 0;
  targetOffset = 0;
  #maxCost = Infinity;
  epoch = 0;
  /** The best path that passes no node, which the search has to beat. */
  withinEdge: WithinEdgePath | undefined;
  closestPart: ClosestPart | undefined;
  readonly space: SearchSpace;
  readonly #places: Places;
  readonly #connectivity: Connectivity;

  constructor(space: SearchSpace, places: Places, connectivity: Connectivity) {
    this.#connectivity = connectivity;
    this.space = space;
    this.#places = places;
  }

  /** Drops the search under way, if any, and sets up another. Returns the `PathMethod` bits of what will run. */
  load(query: PathQuery, plan: Plan, purpose: Purpose): number {
    const space = this.space;
    const { search } = space;
    this.plan = plan;
    this.epoch = this.#places.epoch;
    this.closestPart = undefined;
    this.#findEndpoints(query, purpose);
    this.#writeQuery(query, purpose);
    this.#writeLimits(query.options);
    const asks = !plan.ignoresConnectivity && !isOneToAll(purpose) && query.options.within === undefined;
    search.isProvedUnreachable = asks && !this.#connectivity.mayJoin(this.sources, this.targets, query.options);
    const methods = space.configure(plan, query.options, this.sources, this.targets);
    const seedCount = Math.max(this.sources.length, search.isBidirectional ? this.targets.length : 0);
    fitFrontiers(search, space.stateCount, seedCount * space.statesPerNode);
    fitPath(search.path, 1);
    search.expanded = 0;
    search.outcome = Outcome.New;
    return methods;
  }

  #findEndpoints(query: NarrowedQuery, purpose: Purpose): void {
    const { from, to, options, snapping = options, admits, rootState: state, passesNode } = query;
    const reversed = purpose === "field-to";
    let roots = isOneToAll(purpose)
      ? rootsOf(this.#places, reversed ? to : from, snapping, reversed)
      : this.#places.endpointsOf(from, snapping, false, admits ? [] : to);
    let leaves = isOneToAll(purpose) ? [] : this.#places.endpointsOf(to, snapping, true, admits ? [] : from);
    if (snapping !== options) {
      const isAllowed = ({ part }: Endpoint): boolean => !part || !options.avoidEdges.includes(part.at.edge);
      [roots, leaves] = [roots.filter(isAllowed), leaves.filter(isAllowed)];
    }
    if (admits)
      [roots, leaves] = [roots.filter((root) => admits(root, false)), leaves.filter((leaf) => admits(leaf, true))];
    if (state !== undefined) roots = roots.map((root) => ({ ...root, state }));
    this.roots = roots;
    this.leaves = leaves;
    this.sources = sortEndpoints(roots);
    this.targets = sortEndpoints(leaves);
    // A watched search shows its costs as they are.
    this.sourceOffset = purpose === "watch" ? 0 : leastOwnCost(roots);
    const usesGoals = !isOneToAll(purpose) && (options.within !== undefined || this.targets.length === 0);
    this.targetOffset = leastOwnCost(usesGoals ? to.map(({ cost }) => ({ ownCost: cost })) : leaves);
    this.withinEdge = passesNode ? undefined : RootsOnEdges.cheapestPathBetween(roots, leaves);
  }

  #writeQuery({ to, options }: PathQuery, purpose: Purpose): void {
    const { query, main } = this.space.search;
    const closest = options.closest && visitsAll(this.plan);
    writeEndpoints(query.sources, this.sources, this.sourceOffset);
    writeEndpoints(query.targets, this.targets, this.targetOffset);
    if (closest || options.within !== undefined) writeGoals(query, to, this.targetOffset);
    else query.goalCount = 0;
    query.within = options.within ?? -1;
    query.extent = extentOf(options);
    query.closest = closest;
    query.isOneToAll = isOneToAll(purpose);
    query.wantsPath = purpose !== "cost" || options.closest || this.plan.isApproximate || this.#hasWideSpread();
    query.heuristicWeight = this.plan.method === "astar" ? heuristicWeightOf(options) : 1;
    main.reversed = purpose === "field-to";
  }

  #hasWideSpread(): boolean {
    const { sources, targets, sourceOffset, targetOffset } = this;
    return exceeds(sources, sourceOffset + WIDE_SPREAD) || exceeds(targets, targetOffset + WIDE_SPREAD);
  }

  #writeLimits({ maxCost, maxExpanded }: Options): void {
    const { search } = this.space;
    const { query } = search;
    const limit = withRounding((this.#maxCost = maxCost), this.plan.rounding ?? 0) - this.sourceOffset;
    query.maxCostToNode = limit;
    query.maxCost = limit - this.targetOffset;
    query.maxExpanded = Math.min(maxExpanded, MAX_INT32);
    const direct = this.withinEdge;
    const isWithin = direct !== undefined && direct.cost <= withLeeway(maxCost);
    search.bestCost = isWithin ? Math.max(direct.cost - this.sourceOffset - this.targetOffset, 0) : Infinity;
  }

  /** Runs until the search has expanded `stopAt` in all. Returns true once it has finished. */
  advance(stopAt: number): boolean {
    const space = this.space;
    const { search } = space;
    for (;;) {
      const outcome = space.run(Math.min(stopAt - search.expanded, MAX_INT32));
      if (outcome === Outcome.Paused) return false;
      if (outcome === Outcome.PathBufferFull) fitPath(search.path, search.path.capacity + 1);
      else if (outcome === Outcome.HeapFull) widenFrontiers(search);
      else if (outcome === Outcome.Found || this.closestPart || !this.#concludeFailure(outcome)) return true;
    }
  }

  /** The kernel sees only nodes, so this looks for an answer inside an edge. Returns true if the path has changed. */
  #concludeFailure(outcome: Outcome): boolean {
    const space = this.space;
    const { search } = space;
    if (this.withinEdge && outcome === Outcome.Unreachable) {
      search.outcome = search.bestCost < Infinity ? Outcome.Found : Outcome.OverCost;
      if (search.outcome === Outcome.Found) search.bestState = -1;
    }
    if (search.outcome === Outcome.Found || !search.query.closest) return false;
    this.closestPart = space.findClosestPart?.(this.roots, this.sourceOffset, this.#maxCost);
    return this.closestPart !== undefined;
  }

  get status(): Status {
    const { outcome } = this.space.search;
    if (outcome === Outcome.Found) return "found";
    return outcome === Outcome.Unreachable ? "unreachable" : outcome === Outcome.OverCost ? "over-cost" : "over-budget";
  }

  /** The cost of the path that was found. Throws if that is more than float32 can hold. */
  checkedCost(): number {
    return checkTotal(this.space.search.bestCost + this.sourceOffset + this.targetOffset);
  }
}
