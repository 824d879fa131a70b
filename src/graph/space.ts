// Sets the kernel up for a search over a graph.
import * as kernel from "../kernel/generated/bindings.js";
import { ClosestPointStruct, GraphSearchStruct, Speedup } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { PathMethod } from "../records/flags.js";
import { directedEdge, edgeOf, isBackward } from "../search/directed-edge.js";
import type { Endpoint } from "../search/endpoints.js";
import { writeAltHeuristic } from "../search/landmarks.js";
import type { Options } from "../search/query.js";
import { isForward, type Route } from "../search/route.js";
import type { ClosestPart, SearchSpace, TreeExtra } from "../search/space.js";
import type { GraphFilter } from "./filter.js";
import type { HeuristicScales } from "./heuristic.js";
import { findDetour, suitsDetour } from "./hierarchy/detour.js";
import type { HierarchyMetric } from "./hierarchy/metric.js";
import type { PreparedCosts } from "./mix.js";
import type { GraphPlan } from "./plan.js";
import { edgePointOf, type Snapper } from "./snap.js";
import { GraphSnapshot } from "./snapshot.js";
import type { GraphStore } from "./store.js";

/** A bidirectional search may overestimate by this share of the straight line between its ends, and then mend it. */
const SLACK_SHARE = 1 / 200;
/** Potentials are rounded sums, so they are lowered by this share. Under `maxCost` they allow for the worst case. */
const POTENTIAL_SAFETY = 2 ** -18;
/** A term of a mix with a smaller share is left out, since float32 could not hold it. */
const LEAST_TERM = 2 ** -100;

export class GraphSpace implements SearchSpace<PreparedCosts> {
  readonly search: GraphSearchStruct;
  readonly treeExtras: readonly TreeExtra[] = ["stepDistances", "stepDurations", "directedEdges"];
  readonly statesPerNode = 1;
  hasGivenUp = false;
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
    return this.search.graph.nodeCount;
  }

  /** Sets up what the plan can use of the preparation. */
  #writeSpeedup({ method, prepared, avoiding }: GraphPlan, maxCost: number): Speedup {
    this.#detour = undefined;
    this.hasGivenUp = false;
    if (!prepared) return Speedup.None;
    const { search } = this;
    const { heuristicWeight } = search.query;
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
    if (method === "hierarchy" || this.#detour) {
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
    potentials.values.reserve(this.stateCount, -Infinity);
    potentials.touched.reserve(this.stateCount);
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
    const allowance = hasPair ? SLACK_SHARE * kernel.chordBetween(graph, sources[0].node, targets[0].node) : 0;
    const { scale, slack } = this.#scales.scaleOf(options.profile, allowance);
    search.costPerDistance = scale;
    search.slack = slack;
    search.reopens = slack > 0;
    return sides | (scale > 0 || !isBidirectional ? PathMethod.AStar : PathMethod.Dijkstra);
  }

  run(budget: number): kernel.Outcome {
    const { search } = this;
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
    kernel.copyGraphTree(this.search, into, count);
  }

  readRow(row: kernel.MatrixRowStruct, hasEnded: boolean): void {
    kernel.readGraphRow(this.search, row, hasEnded);
  }

  measureRow(row: kernel.MatrixRowStruct, isDuration: boolean): void {
    kernel.measureGraphRow(this.search, row, isDuration);
  }

  findClosestPart(roots: readonly Endpoint[], offset: number, maxCost: number): ClosestPart | undefined {
    const { search } = this;
    const best = (this.#closest ??= new ClosestPointStruct(search.arena));
    best.maxCost = maxCost - offset;
    kernel.findClosestPoint(search, best);
    let start: Endpoint | undefined;
    for (const root of roots) {
      if (!root.part) continue;
      const { at, forward } = root.part;
      if (kernel.considerSegment(search, best, directedEdge(at.edge, !forward), at.fraction, root.ownCost - offset))
        start = root;
    }
    if (best.directedEdge < 0) return undefined;
    const [edge, forward, { fraction }] = [edgeOf(best.directedEdge), !isBackward(best.directedEdge), best];
    const at = edgePointOf(search.filter, edge, fraction, this.#snapper.geometry.pointAlong(edge, fraction));
    return { part: { at, forward, share: forward ? fraction : 1 - fraction }, start };
  }

  costOfSteps({ nodes, edges, stepCosts, start, end, epoch }: Route, options: Options): number {
    const { graph, nodeCount, edgeCount } = this.#store;
    const filter = this.#store.filter.set(options);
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
      const cost =
        isLegal && !this.#store.nodes.splits.firstSince(edge, epoch) ? kernel.costOfEdge(filter, edge) : Infinity;
      const share =
        (step === 0 ? start?.share : undefined) ?? (step === edges.length - 1 ? end?.share : undefined) ?? 1;
      sum += cost === Infinity ? cost : share * cost;
    }
    return sum;
  }
}
