// Sets the kernel up for a search over a grid.
import * as kernel from "../kernel/generated/bindings.js";
import { type GridFilterStruct, GridSearchStruct, MAX_DIAGONAL_JUMP } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { fitFrontiers, fitPath } from "../kernel/search-memory.js";
import { PathMethod } from "../records/flags.js";
import { writeAltHeuristic } from "../search/landmarks.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import type { Route } from "../search/route.js";
import type { SearchSpace, TreeExtra } from "../search/space.js";
import { filteredBy, writeFilter } from "./filter.js";
import type { GridPlan } from "./plan.js";
import type { ScaledLandmarks } from "./preparation.js";
import type { GridStore } from "./store.js";

export class GridSpace implements SearchSpace<ScaledLandmarks> {
  readonly search: GridSearchStruct;
  statesPerNode = 1;
  readonly #store: GridStore;
  /** The options that the filter holds. */
  #options: Options | undefined;

  constructor(arena: Arena, store: GridStore) {
    const search = (this.search = new GridSearchStruct(arena));
    this.#store = store;
    search.grid = search.filter.grid = store.grid;
    search.filter.frontier = search.main;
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

  get skipped(): number {
    return this.search.scanned;
  }

  #setFilter(options: Options): void {
    const { filter } = this.search;
    if (!filteredBy(options)) options = DEFAULT_OPTIONS;
    filter.isActive = options !== DEFAULT_OPTIONS || this.#store.irregularity !== undefined;
    if (options === this.#options) return;
    this.#options = undefined;
    writeFilter(filter, options);
    this.statesPerNode = 1 << filter.headingBits;
    this.#options = options;
  }

  configure({ method, prepared }: GridPlan, options: Options): number {
    const { search } = this;
    const store = this.#store;
    this.#setFilter(options);
    const leastCost = store.grid.leastCost * store.leastFactor(options.profile);
    search.costPerDistance = method !== "dijkstra" && leastCost < Infinity ? leastCost : 0;
    search.usesJumps = method === "jps";
    search.usesLandmarks = prepared !== undefined;
    if (prepared) writeAltHeuristic(search.alt, prepared.landmarks, prepared.scale * search.query.heuristicWeight);
    const landmarks = prepared ? PathMethod.Landmarks : PathMethod.None;
    if (method === "jps") {
      search.fanOut = 8 * Math.min(MAX_DIAGONAL_JUMP, Math.max(store.shape.width, store.shape.height)) + 12;
      return landmarks | PathMethod.JumpPoint;
    }
    search.fanOut = 8 + store.links.openCount;
    return method === "dijkstra" ? PathMethod.Dijkstra : landmarks | PathMethod.AStar;
  }

  run(budget: number): kernel.Outcome {
    return kernel.runGridSearch(this.search, budget);
  }

  copyTree(into: kernel.TreeBatchStruct, count: number): void {
    kernel.copyGridTree(this.search, into, count);
  }

  readRow(row: kernel.MatrixRowStruct, hasEnded: boolean): void {
    kernel.readGridRow(this.search, row, hasEnded);
  }

  /** Drops the search under way, if any, and returns a filter that is ready for use outside a search. */
  filterFor(options: Options): GridFilterStruct {
    const { search } = this;
    this.#setFilter(options);
    if (search.filter.isActive) fitFrontiers(search, this.stateCount, 0);
    kernel.resetFilter(search.filter);
    return search.filter;
  }

  costOfSteps({ nodes, edges }: Route, options: Options): number {
    const { nodeCount } = this.#store;
    if (edges.length > 0 || nodes.length === 0 || nodes.some((cell) => cell < 0 || cell >= nodeCount)) return Infinity;
    const { path } = this.search;
    fitPath(path, nodes.length);
    path.nodes.assign(nodes);
    path.length = nodes.length;
    return kernel.costOfCells(this.filterFor(options), path);
  }
}
