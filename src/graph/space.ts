// Sets the kernel up for a search over a graph.
import * as kernel from "../kernel/generated/bindings.js";
import { ClosestPointStruct, GraphSearchStruct, Speedup } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { PathMethod } from "../records/flags.js";
import { directedEdge, edgeOf, isBackward } from "../search/directed-edge.js";
import { type Endpoint, sortEndpoints, type StateLayout, writeEndpoints } from "../search/endpoints.js";
import { writeAltHeuristic } from "../search/landmarks.js";
import type { Options } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { ClosestPart, SearchSpace, TreeExtra } from "../search/space.js";
import type { GraphFilter } from "./filter.js";
import type { HeuristicScales } from "./heuristic.js";
import { findDetour, suitsDetour } from "./hierarchy/detour.js";
import type { HierarchyMetric } from "./hierarchy/metric.js";
import type { PreparedCosts } from "./mix.js";
import type { GraphPlan } from "./plan.js";
import { edgePointOf, type Snapper } from "./snap.js";
import { GraphSnapshot } from "./snapshot.js";
import { costOfSteps } from "./step-costs.js";
import type { GraphStore } from "./store.js";
import { layoutOf, stateCountOf } from "./turns/states.js";

/** A bidirectional search may overestimate by this share of the straight line between its ends, and then mend it. */
const SLACK_SHARE = 1 / 200;
/** Potentials are rounded sums, so they are lowered by this share. Under `maxCost` they allow for the worst case. */
const POTENTIAL_SAFETY = 2 ** -18;
/** A term of a mix with a smaller share is left out, since float32 could not hold it. */
const LEAST_TERM = 2 ** -100;

const STEP_EXTRAS: readonly TreeExtra[] = ["stepDistances", "stepDurations", "directedEdges"];

export class GraphSpace implements SearchSpace<PreparedCosts> {
  readonly search: GraphSearchStruct;
  readonly statesPerNode = 1;
  hasGivenUp = false;
  layout: StateLayout | undefined;
  readonly #store: GraphStore;
  readonly #scales: HeuristicScales;
  readonly #snapper: Snapper;
  readonly #filter: GraphFilter;
  #snapshot: GraphSnapshot | undefined;
  #closest: ClosestPointStruct | undefined;
  #detour: { metric: HierarchyMetric; avoided: readonly number[] } | undefined;

  constructor(arena: Arena, store: GraphStore, scales: HeuristicScales, snapper: Snapper) {
    this.#store = store;
    this.#scales = scales;
    this.#snapper = snapper;
    this.#filter = store.createFilter(arena);
    this.search = new GraphSearchStruct(arena);
    this.search.graph = store.graph;
    this.search.filter = this.#filter.struct;
  }

  get stateCount(): number {
    return this.layout ? stateCountOf(this.search.graph) : this.search.graph.nodeCount;
  }

  get treeExtras(): readonly TreeExtra[] {
    return this.layout ? ["nodes", ...STEP_EXTRAS] : STEP_EXTRAS;
  }

  nodeOf(state: number): number {
    return kernel.nodeOfState(this.search.graph, state);
  }

  /** Sets up a search under turn rules, whose heuristics take the nodes of its ends. */
  #writeTurns(sources: readonly Endpoint[], targets: readonly Endpoint[]): void {
    const { search } = this;
    search.fanOut += this.#store.turns.mostPrefixes + 1;
    for (const [into, ends, written] of [
      [search.sourceNodes, sources, search.query.sources],
      [search.targetNodes, targets, search.query.targets],
    ] as const) {
      const atNodes = ends.map(({ node }, i) => ({ node, cost: written.costs.view[i], ownCost: 0 }));
      writeEndpoints(into, sortEndpoints(atNodes), 0);
    }
  }

  /** Sets up what the plan can use of the preparation. */
  #writeSpeedup({ method, prepared, avoiding, states }: GraphPlan, maxCost: number): Speedup {
    this.#detour = undefined;
    this.hasGivenUp = false;
    if (!prepared) return Speedup.None;
    const { search } = this;
    const { heuristicWeight } = search.query;
    if (states?.refresh().metric!.refresh()) {
      search.metric = states.metric!.struct;
      return Speedup.Hierarchy;
    }
    if (prepared.landmarks) {
      const { source, scale } = prepared.landmarks;
      const landmarks = source.refresh();
      for (const alt of [search.mainAlt, search.oppositeAlt])
        writeAltHeuristic(alt, landmarks, scale * heuristicWeight);
      return Speedup.Landmarks;
    }
    const { metrics } = prepared;
    if (method === "bidirectional" || !metrics.every(({ source }) => source.refresh())) return Speedup.None;
    const [{ source: metric }] = metrics;
    if (avoiding && suitsDetour(metric, avoiding)) this.#detour = { metric, avoided: avoiding.avoidEdges };
    if ((method === "hierarchy" && !states) || this.#detour) {
      search.metric = metric.struct;
      return Speedup.Hierarchy;
    }
    const safety = Math.max(POTENTIAL_SAFETY, maxCost < Infinity ? metric.hierarchy.growth.rounding : 0);
    this.#writePotentials(metrics, heuristicWeight * (1 - safety));
    return Speedup.Potentials;
  }

  #writePotentials(metrics: PreparedCosts["metrics"], factor: number): void {
    const { potentials } = this.search;
    const greatest = Math.max(...metrics.map(({ scale }) => scale));
    const terms = metrics.filter(({ scale }) => scale >= LEAST_TERM * greatest).sort((a, b) => b.scale - a.scale);
    potentials.values.reserve(this.#store.nodeCount, -Infinity);
    potentials.touched.reserve(this.#store.nodeCount);
    potentials.scale = greatest * factor;
    let term: kernel.TermStruct | undefined;
    terms.forEach(({ source, scale }, i) => {
      term = term ? term.next : potentials.firstTerm;
      term.metric = source.struct;
      term.share = scale / greatest;
      term.laterCount = terms.length - 1 - i;
    });
  }

  configure(plan: GraphPlan, options: Options, sources: readonly Endpoint[], targets: readonly Endpoint[]): number {
    const { search } = this;
    const { graph } = this.#store;
    search.graph = this.#filter.set(options).graph = graph;
    search.fanOut = graph.maxDegree;
    this.layout = this.#store.turns.refresh() ? layoutOf(graph) : undefined;
    if (this.layout) this.#writeTurns(sources, targets);
    search.costPerDistance = search.slack = 0;
    search.isBidirectional = false;
    const speedup = (search.speedup = this.#writeSpeedup(plan, options.maxCost));
    // Potentials are rounded sums, so like a heuristic with slack they are not quite consistent.
    search.reopens = speedup === Speedup.Potentials && search.query.heuristicWeight === 1;
    if (plan.method === "dijkstra") return PathMethod.Dijkstra;
    if (speedup === Speedup.Hierarchy) return PathMethod.Hierarchy;
    if (speedup === Speedup.Potentials) return PathMethod.Hierarchy | PathMethod.AStar;

    // This is also where a hierarchy with costs too large for it falls back to.
    const isBidirectional = (search.isBidirectional = plan.method !== "astar");
    const sides = isBidirectional ? PathMethod.Bidirectional : PathMethod.None;
    if (speedup === Speedup.Landmarks) return sides | PathMethod.Landmarks | PathMethod.AStar;
    const hasPair = isBidirectional && graph.positions.exists && sources.length > 0 && targets.length > 0;
    // The slack is for a path that takes each edge once. Under turn rules it may do so once in each state of the edge.
    const passes = this.layout ? (graph.directed ? 1 : 2) * (1 + this.#store.turns.mostPrefixes) : 1;
    const allowance = hasPair
      ? (SLACK_SHARE / passes) * kernel.chordBetween(graph, sources[0].node, targets[0].node)
      : 0;
    const { scale, slack } = this.#scales.scaleOf(options.profile, allowance);
    search.costPerDistance = scale;
    search.slack = passes * slack;
    search.reopens = slack > 0;
    return sides | (scale > 0 || !isBidirectional ? PathMethod.AStar : PathMethod.Dijkstra);
  }

  run(budget: number): kernel.Outcome {
    const { search } = this;
    if (this.layout) return kernel.runTurnSearch(search, budget);
    if (!this.#detour) return kernel.runGraphSearch(search, budget);
    this.hasGivenUp = !findDetour(search, this.#detour.metric, this.#detour.avoided);
    return search.outcome;
  }

  freeze(): boolean {
    const { search } = this;
    if (search.speedup >= Speedup.Potentials) return false;
    search.graph = search.filter.graph = (this.#snapshot ??= new GraphSnapshot(search.arena, this.#store)).update();
    return true;
  }

  allows(node: number, asStart: boolean): boolean {
    return asStart || !this.#filter.avoidsNode(node);
  }

  copyTree(into: kernel.TreeBatchStruct, count: number): void {
    (this.layout ? kernel.copyTurnTree : kernel.copyGraphTree)(this.search, into, count);
  }

  readRow(row: kernel.MatrixRowStruct, hasEnded: boolean): void {
    (this.layout ? kernel.readTurnRow : kernel.readGraphRow)(this.search, row, hasEnded);
  }

  measureRow(row: kernel.MatrixRowStruct, isDuration: boolean): void {
    (this.layout ? kernel.measureTurnRow : kernel.measureGraphRow)(this.search, row, isDuration);
  }

  findClosestPart(roots: readonly Endpoint[], offset: number, maxCost: number): ClosestPart | undefined {
    const { search } = this;
    const best = (this.#closest ??= new ClosestPointStruct(search.arena));
    best.maxCost = maxCost - offset;
    kernel.findClosestPoint(search, best, this.layout !== undefined);
    let start: Endpoint | undefined;
    for (const root of roots) {
      if (!root.part) continue;
      const { at, forward } = root.part;
      if (kernel.considerSegment(search, best, directedEdge(at.edge, !forward), at.fraction, root.ownCost - offset))
        start = root;
    }
    if (best.directedEdge < 0) return undefined;
    const [edge, forward, { fraction, delay }] = [edgeOf(best.directedEdge), !isBackward(best.directedEdge), best];
    const at = edgePointOf(search.filter, edge, fraction, this.#snapper.geometry.pointAlong(edge, fraction));
    const turn = { delay, cost: kernel.costOfDelay(search.filter, delay) };
    return { part: { at, forward, share: forward ? fraction : 1 - fraction, turn }, start };
  }

  costOfSteps(route: Route, options: Options): number {
    return costOfSteps(this.#store, route, options);
  }
}
