// Sets the kernel up for a search over a grid.
import * as kernel from "../kernel/generated/bindings.js";
import { CLUSTER_SIZE, GridSearchStruct, MAX_DIAGONAL_JUMP, Expansion } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { fitPath } from "../kernel/search-memory.js";
import { PathMethod } from "../records/flags.js";
import type { Endpoint } from "../search/endpoints.js";
import { writeAltHeuristic } from "../search/landmarks.js";
import type { Options } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { SearchSpace, TreeExtra } from "../search/space.js";
import { soleRegion } from "./connectivity.js";
import { GridFilter } from "./filter.js";
import type { HeuristicScales } from "./heuristic.js";
import type { Layers } from "./layers.js";
import type { PreparedData, GridPlan } from "./plan.js";
import { GridSnapshot } from "./snapshot.js";
import { NO_STOPS, type Stops } from "./stops.js";
import type { GridStore } from "./store.js";

/** A cell lies in up to four clusters, and any of their cells may be a portal. */
const MAX_PORTALS_AROUND = 4 * (CLUSTER_SIZE + 1) ** 2;

export class GridSpace implements SearchSpace<PreparedData> {
  readonly search: GridSearchStruct;
  readonly filter: GridFilter;
  readonly #store: GridStore;
  readonly #scales: HeuristicScales;
  /** For a search that jumps. */
  #stops: Stops | undefined;
  #snapshot: GridSnapshot | undefined;
  /** Whether the search reads the snapshot. */
  #isFrozen = false;

  constructor(arena: Arena, store: GridStore, layers: Layers, scales: HeuristicScales) {
    const search = (this.search = new GridSearchStruct(arena));
    this.filter = new GridFilter(search.filter, store, layers);
    this.#store = store;
    this.#scales = scales;
    search.grid = store.grid;
  }

  get statesPerNode(): number {
    return 1 << this.filter.struct.headingBits;
  }

  get stateCount(): number {
    return this.#store.nodeCount * this.statesPerNode;
  }

  get treeExtras(): TreeExtra[] {
    const { isActive, headingBits } = this.search.filter;
    return !isActive
      ? []
      : headingBits > 0
        ? ["stepDistances", "stepDurations", "nodes"]
        : ["stepDistances", "stepDurations"];
  }

  #writeHeuristic({ method, prepared }: GridPlan, { profile }: Options, source?: Endpoint, target?: Endpoint): void {
    const { search } = this;
    const isBlind = method === "dijkstra" || this.#scales.isUseless;
    const least = isBlind ? 0 : this.#scales.least(profile);
    const landmarks = prepared?.landmarks;
    search.usesLandmarks = landmarks !== undefined;
    if (landmarks) writeAltHeuristic(search.alt, landmarks, prepared.scale! * search.query.heuristicWeight);
    search.costPerDistance = method === "hpa" && !isBlind ? this.#scales.inflated(profile) : least;
    search.reopens = false;
    search.savings = 0;
    search.leastShare = 1;
    if (method !== "jps" || isBlind || landmarks || !source || !target) return;

    // Ignoring the few cheapest cells lets states reopen, so it must raise the heuristic by well more than they save.
    const common = this.#scales.common(profile);
    if (common && (common.scale - least) * this.#store.stepsBetween(source.node, target.node) > 2 * common.savings) {
      search.costPerDistance = common.scale;
      search.reopens = true;
      search.savings = common.savings;
      search.leastShare = least / common.scale;
    }
  }

  configure(plan: GridPlan, options: Options, sources: readonly Endpoint[], targets: readonly Endpoint[]): number {
    const { search } = this;
    const { method, prepared } = plan;
    const { links, shape } = this.#store;
    this.#thaw();
    if (prepared?.clusters && !search.isProvedUnreachable) prepared.clusters.refresh();
    this.filter.set(options);
    this.#writeHeuristic(plan, options, sources[0], targets[0]);
    const readsRegions = search.query.goalCount > 0 && !plan.ignoresConnectivity;
    const region = readsRegions ? soleRegion(this.filter.layer, sources, options) : undefined;
    search.staysInRegion = region !== undefined;
    search.region = region ?? 0;

    const landmarks = search.usesLandmarks ? PathMethod.Landmarks : PathMethod.None;
    this.#stops = undefined;
    if (method === "jps") {
      // Jumps look out for a single target by themselves.
      if (!search.isProvedUnreachable)
        this.#stops = { avoid: options.avoid, targets: targets.length > 1 ? targets : NO_STOPS.targets };
      search.expansion = Expansion.Jumps;
      search.fanOut =
        8 * Math.min(MAX_DIAGONAL_JUMP, Math.max(shape.width, shape.height)) +
        kernel.EXTRA_SUCCESSORS +
        links.openCount;
      return landmarks | PathMethod.JumpPoint;
    }
    if (prepared?.clusters) {
      search.expansion = Expansion.Clusters;
      search.clusters = prepared.clusters.struct;
      search.fanOut = MAX_PORTALS_AROUND + links.openCount;
      return PathMethod.Hpa;
    }
    search.expansion = Expansion.Steps;
    search.fanOut = 8 + links.openCount;
    return method === "dijkstra" ? PathMethod.Dijkstra : landmarks | PathMethod.AStar;
  }

  run(budget: number): kernel.Outcome {
    if (!this.#isFrozen) {
      const layer = this.filter.currentLayer;
      if (this.#stops) layer.forceStops(this.#stops);
    }
    return kernel.runGridSearch(this.search, budget);
  }

  #read(grid: kernel.GridStruct, layer: kernel.LayerStruct): void {
    const { search } = this;
    search.grid = search.filter.grid = grid;
    search.filter.layer = layer;
  }

  freeze(): boolean {
    const { search } = this;
    if (search.expansion === Expansion.Clusters) return false;
    if (this.#isFrozen) return true;
    // The snapshot has no regions, which only the start of a search reads.
    if (search.outcome === kernel.Outcome.New) this.run(0);
    const snapshot = (this.#snapshot ??= Arena.build(search.arena, (arena) => new GridSnapshot(arena, this.#store)));
    snapshot.take(this.filter.currentLayer, this.#stops ?? NO_STOPS);
    this.#read(snapshot.grid, snapshot.layer);
    search.staysInRegion = false;
    return (this.#isFrozen = true);
  }

  #thaw(): void {
    if (this.#isFrozen) this.#read(this.#store.grid, this.filter.layer.struct);
    this.#isFrozen = false;
  }

  allows(cell: number, asStart: boolean): boolean {
    return kernel.allowsCell(this.filter.struct, cell, asStart);
  }

  copyTree(into: kernel.TreeBatchStruct, count: number): void {
    kernel.copyGridTree(this.search, into, count);
  }

  readRow(row: kernel.MatrixRowStruct, hasEnded: boolean): void {
    kernel.readGridRow(this.search, row, hasEnded);
  }

  measureRow(row: kernel.MatrixRowStruct, isDuration: boolean): void {
    kernel.measureGridRow(this.search, row, isDuration);
  }

  /** Leaves the route's cells in the path buffer. */
  costOfSteps({ nodes, edges }: Route, options: Options): number {
    const { nodeCount } = this.#store;
    if (edges.length > 0 || nodes.length === 0 || nodes.some((cell) => cell < 0 || cell >= nodeCount)) return Infinity;
    this.#thaw();
    const { path } = this.search;
    fitPath(path, nodes.length);
    path.nodes.assign(nodes);
    path.length = nodes.length;
    return kernel.costOfCells(this.filter.set(options), path);
  }

  /** The cells at which the lines of a route end, once it is pulled taut; none if it is no longer legal. */
  smooth(route: Route, options: Options): Int32Array {
    const { path, filter } = this.search;
    if (this.costOfSteps(route, options) === Infinity) return new Int32Array(0);
    kernel.smoothPath(filter, path);
    return path.nodes.copy(path.length);
  }
}
