// Reads a shortest-path tree by node: its costs, its routes and its single steps.
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import { edgeOf, isBackward } from "./directed-edge.js";
import { addParts, withSnaps } from "./edge-parts.js";
import { type Endpoint, endpointAt } from "./endpoints.js";
import { IdLookup } from "./id-lookup.js";
import type { Root } from "./roots.js";
import { addStep, emptyRoute, type Geometry, type Route } from "./route.js";
import type { ShortestPathTree } from "./tree.js";
import type { Status } from "./types.js";

const MARKS_PER_SLICE = 1024;

/**
 * If a node has several states, its cheapest stands for it. A state's parent was closed before it, so following parents
 * always ends.
 */
export class IndexedTree {
  readonly tree: ShortestPathTree;
  /** The node of each entry. */
  readonly entryNodes: Int32Array;
  readonly #nodeCount: number;
  readonly #geometry: Geometry;
  #nodeLookup: IdLookup | undefined;
  #stateLookup: IdLookup | undefined;
  /** If a node has several states: 1 for each entry that lies on the path of some node. */
  #isUsed: Uint8Array | undefined;
  /** The entries before this one have yet to pass that mark to their parents. */
  #marksLeft: number;
  /** For each entry, the end that its root belongs to. */
  #ends: Int32Array | undefined;

  constructor(tree: ShortestPathTree, nodeCount: number, geometry: Geometry) {
    this.tree = tree;
    this.entryNodes = tree.nodes ?? tree.states;
    this.#nodeCount = nodeCount;
    this.#geometry = geometry;
    this.#marksLeft = tree.layout ? 0 : (tree.nodes?.length ?? 0);
  }

  get #byNode(): IdLookup {
    return (this.#nodeLookup ??= new IdLookup(this.entryNodes, this.#nodeCount));
  }

  get #byState(): IdLookup {
    const { nodes, states, stateCount } = this.tree;
    return nodes ? (this.#stateLookup ??= new IdLookup(states, stateCount)) : this.#byNode;
  }

  /** -1 if the node was not reached, or under turn rules not in the state of a `leaf` at it. */
  entryAt(node: number, leaf?: Endpoint): number {
    const { layout, reversed } = this.tree;
    // A path to the roots starts at rest, whatever another state of its node costs.
    const state = leaf?.state ?? (reversed ? node : undefined);
    if (!layout || state === undefined) return this.#byNode.indexOf(node);
    const entry = state < 0 ? -1 : this.#byState.indexOf(state);
    return this.entryNodes[entry] === node ? entry : -1;
  }

  #parentOf(entry: number): number {
    const parent = this.tree.parents[entry];
    return parent < 0 ? -1 : this.#byState.indexOf(parent);
  }

  /** Returns which entries are used, as far as that is known. */
  #markUsed(count: number): Uint8Array {
    const isUsed = (this.#isUsed ??= new Uint8Array(this.entryNodes.length));
    for (; count > 0 && this.#marksLeft > 0; count--) {
      const entry = --this.#marksLeft;
      if (this.entryAt(this.entryNodes[entry]) === entry) isUsed[entry] = 1;
      const parent = isUsed[entry] ? this.#parentOf(entry) : -1;
      if (parent >= 0) isUsed[parent] = 1;
    }
    return isUsed;
  }

  /** A slice of the work that the first use of any other method would begin with. Returns true once none is left. */
  indexSome(): boolean {
    if (!this.#byNode.buildSome() || !this.#byState.buildSome()) return false;
    if (this.#marksLeft > 0) this.#markUsed(MARKS_PER_SLICE);
    return this.#marksLeft === 0;
  }

  reaches(node: number): boolean {
    return this.entryAt(node) >= 0;
  }

  /** More precise than a field's costs, which round it to float32. */
  costOf(node: number, leaf?: Endpoint): number {
    return (this.tree.costs[this.entryAt(node, leaf)] ?? Infinity) + this.tree.offset;
  }

  /** -1 at a root, and where the tree does not reach. */
  nextOf(node: number): number {
    const entry = this.entryAt(node);
    if (entry < 0) return -1;
    return this.tree.nodes ? (this.entryNodes[this.#parentOf(entry)] ?? -1) : this.tree.parents[entry];
  }

  emptyRoute(status: Status): Route {
    const route = emptyRoute(status, this.tree.states.length, PathMethod.Dijkstra, this.#geometry);
    route.epoch = this.tree.epoch;
    if (status === "unreachable") route.reason = this.tree.reason;
    return route;
  }

  /** Writes the step between an entry and its parent. */
  #writeStep(route: Route, step: number, entry: number, stepCosts: Float32Array): void {
    const { stepDistances, stepDurations, directedEdges } = this.tree;
    const distance = stepDistances?.[entry] ?? route.geometry.lengthOfStep!(route.nodes[step], route.nodes[step + 1]);
    const cost = stepDistances ? stepCosts[entry] : distance * stepCosts[entry];
    if (directedEdges) route.edges[step] = edgeOf(directedEdges[entry]);
    const forward = !directedEdges || !isBackward(directedEdges[entry]);
    addStep(route, step, forward, cost, distance, stepDurations?.[entry] ?? cost);
  }

  /** The route over some entries, each of which is followed by its parent. It may reorder them. */
  #routeOver(entries: number[], endCost: number, stepCosts: Float32Array): Route {
    const { directedEdges, reversed } = this.tree;
    const route = this.emptyRoute("found");
    route.cost = route.endCost = endCost;
    route.distance = route.duration = 0;
    if (!reversed) entries.reverse();
    route.nodes = Int32Array.from(entries, (entry) => this.entryNodes[entry]);
    if (directedEdges) route.edges = new Int32Array(entries.length - 1);
    route.stepCosts = new Float64Array((entries.length - 1) * STEP_SLOTS);
    for (let step = 0; step < entries.length - 1; step++)
      this.#writeStep(route, step, entries[reversed ? step : step + 1], stepCosts);
    return route;
  }

  #rootAt(entry: number): Root {
    return endpointAt(this.tree.sortedRoots, (this.tree.layout ? this.tree.states : this.entryNodes)[entry])!;
  }

  /** The index of the end that serves a node; -1 where the tree does not reach. */
  endAt(node: number, leaf?: Endpoint): number {
    if (!this.#ends) {
      const ends = (this.#ends = new Int32Array(this.entryNodes.length));
      for (let entry = 0; entry < ends.length; entry++) {
        const parent = this.#parentOf(entry);
        ends[entry] = parent < 0 ? this.#rootAt(entry).end! : ends[parent];
      }
    }
    return this.#ends[this.entryAt(node, leaf)] ?? -1;
  }

  #addEnds(route: Route, root: Endpoint, leaf?: Endpoint): Route {
    const [start, end] = this.tree.reversed ? [leaf, root] : [root, leaf];
    return withSnaps(addParts(route, start?.part, end?.part), start?.snap, end?.snap);
  }

  /** The route between a node and its root. It goes on to a point if that is what the `leaf` at the node is for. */
  routeTo(node: number, leaf?: Endpoint): Route {
    const entries: number[] = [];
    for (let entry = this.entryAt(node, leaf); entry >= 0; entry = this.#parentOf(entry)) entries.push(entry);
    if (entries.length === 0) return this.emptyRoute(this.tree.status);
    const root = this.#rootAt(entries.at(-1)!);
    return this.#addEnds(this.#routeOver(entries, root.ownCost, this.tree.stepCosts), root, leaf);
  }

  /** The entries of a node that lie on the path of some node. */
  #usedEntriesAt(node: number): number[] {
    if (!this.reaches(node)) return [];
    if (!this.tree.nodes) return [this.entryAt(node)];
    const isUsed = this.#markUsed(Infinity);
    const statesPerNode = this.tree.stateCount / this.#nodeCount;
    const entries: number[] = [];
    for (let state = node * statesPerNode; state < (node + 1) * statesPerNode; state++) {
      const entry = this.#byState.indexOf(state);
      if (entry >= 0 && isUsed[entry]) entries.push(entry);
    }
    return entries;
  }

  /**
   * The steps between a node and its parents, as routes in the direction of travel, without turn costs or the ends' own
   * costs. A root gives a route of itself alone, with its part of an edge if it is a snapped point.
   */
  stepsInto(node: number): Route[] {
    const { nodes, stepCosts, stepDurations } = this.tree;
    // Where states have headings, a step's duration is its cost without the turn.
    const costs = nodes ? stepDurations! : stepCosts;
    return this.#usedEntriesAt(node).map((entry) => {
      const parent = this.#parentOf(entry);
      if (parent >= 0) return this.#routeOver([entry, parent], 0, costs);
      return this.#addEnds(this.#routeOver([entry], 0, costs), this.#rootAt(entry));
    });
  }
}
