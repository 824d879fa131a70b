// Runs a one-to-all search, and copies out its shortest-path tree.
import { unsupported } from "../base/errors.js";
import { checkTotal } from "../base/limits.js";
import { TREE_BATCH, TreeBatchStruct } from "../kernel/generated/bindings.js";
import type { NodeCore } from "./core.js";
import { endpointAt, type StateLayout } from "./endpoints.js";
import { type Column, GrowingColumn } from "./growing-column.js";
import type { Places } from "./places.js";
import { extentOf, type Location, type Options, type PathQuery } from "./query.js";
import { whyEmpty } from "./reason.js";
import { endsOf, type Root } from "./roots.js";
import type { Searcher } from "./searcher.js";
import type { Reason, Status } from "./types.js";

/**
 * One entry for each closed state, cheapest first. The kernel's `TreeBatch` says what the arrays hold. A root has
 * the parent -1, and 0 for all of its step.
 */
interface Entries {
  states: Int32Array;
  nodes?: Int32Array;
  costs: Float32Array;
  parents: Int32Array;
  stepCosts: Float32Array;
  stepDistances?: Float32Array;
  stepDurations?: Float32Array;
  directedEdges?: Int32Array;
}

export interface ShortestPathTree extends Entries {
  /** Whether it grew from targets, against the direction of travel. */
  reversed: boolean;
  /** All of them, and the cheapest at each node in order. */
  roots: readonly Root[];
  sortedRoots: readonly Root[];
  /** The own cost that all roots share, which `costs` leave out. */
  offset: number;
  stateCount: number;
  /** Under turn rules. */
  layout?: StateLayout;
  /** That of its routes. */
  epoch: number;
  /** What holds for all that was not reached. */
  status: Status;
  reason: Reason;
}

const STEP_COLUMNS: readonly (keyof Entries)[] = ["stepCosts", "stepDistances", "stepDurations", "directedEdges"];

/** A tree that is grown at once is trimmed at its end, so it can take more room meanwhile than one grown in slices. */
const GROWTH_AT_ONCE = 16;
const GROWTH_IN_SLICES = 4;
/** The most entries that are copied in a slice to trim a tree. */
const MAX_TRIM = 2 * TREE_BATCH;

/** Each searcher keeps its batch. */
const batchOf = /* @__PURE__ */ new WeakMap<Searcher, TreeBatchStruct>();

export function checkFieldServes(options: Options, reversed: boolean): void {
  const { algorithm, closest, within, heuristicWeight, heading } = options;
  const needsTarget =
    (algorithm !== "auto" && algorithm !== "dijkstra" && `"${algorithm}"`) ||
    (closest && "closest") ||
    (within !== undefined && "within") ||
    (heuristicWeight > 1 && "heuristicWeight");
  if (needsTarget) throw unsupported(`${needsTarget} needs a single pair of ends, and a field reaches every node`);
  if (reversed && heading) throw unsupported("heading belongs to one start, and fieldTo serves every start");
  if (!reversed && extentOf(options) > 0) throw unsupported("footprint needs targets, and fieldFrom has none");
}

/**
 * The nodes whose costs decide those of some places, without the nodes that a started search can never close. Where it
 * takes a certain state of a node, that stands in its place, inverted.
 */
function nodesAwaited(
  { space, attempt }: Searcher,
  places: Places,
  until: readonly Location[],
  options: Options,
  reversed: boolean,
): Set<number> {
  const ends = until.map((at) => ({ at, cost: 0 }));
  const nodes = new Set<number>();
  for (const { node, cost, part, state = node } of places.endpointsOf(
    ends,
    options,
    !reversed,
    endsOf(attempt.roots, attempt.epoch),
  )) {
    // An agent may stay on a source that it could not enter.
    const asStart = reversed || endpointAt(attempt.sources, node) !== undefined;
    if (cost === Infinity || !space.allows(node, asStart)) continue;
    if (!space.layout || !(reversed || part)) nodes.add(node);
    else if (state !== node || asStart) nodes.add(~state);
  }
  return nodes;
}

/**
 * Grows a tree, at once or in slices. Only the constructor reads the live map, so the searcher's space may be frozen
 * between two slices. The tree does not depend on how the work was sliced.
 */
export class TreeGrower {
  readonly #searcher: Searcher;
  readonly #query: PathQuery;
  readonly #reversed: boolean;
  readonly #stateCount: number;
  readonly #batch: TreeBatchStruct;
  readonly #columns = new Map<keyof Entries, GrowingColumn>();
  /** The nodes of `until` that are not yet closed. */
  readonly #awaited: Set<number> | undefined;
  /** At most so many roots are not yet closed. */
  #rootsLeft: number;
  #expanded = 0;
  #isSliced = false;
  /** Set once the tree is whole. */
  #status: Status | undefined;

  /** With `until`, the tree ends at the entry that makes the cost of the last of those places final. */
  constructor(
    searcher: Searcher,
    query: PathQuery,
    reversed: boolean,
    until: readonly Location[] | undefined,
    places: Places,
  ) {
    checkFieldServes(query.options, reversed);
    searcher.start(query, reversed ? "field-to" : "field-from");
    const { space, attempt } = searcher;
    this.#searcher = searcher;
    this.#query = query;
    this.#reversed = reversed;
    this.#stateCount = space.stateCount;
    this.#rootsLeft = attempt.sources.length * space.statesPerNode;
    this.#awaited = until && nodesAwaited(searcher, places, until, query.options, reversed);
    if (this.#awaited?.size === 0) this.#status = "over-budget";

    if (!batchOf.has(searcher)) batchOf.set(searcher, new TreeBatchStruct(searcher.arena));
    const batch = (this.#batch = batchOf.get(searcher)!);
    const names: (keyof Entries)[] = ["states", "costs", "parents", "stepCosts", ...space.treeExtras];
    if (batch.nodes.exists && !names.includes("nodes")) batch.nodes.release();
    for (const name of names) this.#columns.set(name, new GrowingColumn(batch[name].reserve(TREE_BATCH).view));
  }

  /** The number of entries so far. The searcher's own count does not hold for a tree. */
  get expanded(): number {
    return this.#expanded;
  }

  /** Expands up to `budget` states into the batch, and returns how many. */
  #fillBatch(budget: number): number {
    const { space, attempt } = this.#searcher;
    const { search } = space;
    if (this.#searcher.run(budget)) this.#status = attempt.status;
    const count = search.expanded;
    space.copyTree(this.#batch, count);
    // The kernel lists closed states by their number and copies from the first on, so each batch counts from 0.
    search.query.maxExpanded -= count;
    search.expanded = 0;
    return count;
  }

  /** How many entries of the batch to keep. Ends the tree if the last awaited node is among them. */
  #cutBatch(count: number, awaited: Set<number>): number {
    const { nodes, states } = this.#batch;
    const closed = (nodes.exists ? nodes : states).view;
    for (let i = 0; i < count; i++) {
      awaited.delete(closed[i]);
      awaited.delete(~states.view[i]);
      if (awaited.size > 0) continue;
      this.#status = "over-budget";
      return i + 1;
    }
    return count;
  }

  /** The kernel leaves anything in the step of a root, which would make equal trees save as different bytes. */
  #clearRootSteps(count: number): void {
    const batch = this.#batch;
    const parents = batch.parents.view;
    for (let i = 0; i < count && this.#rootsLeft > 0; i++) {
      if (parents[i] >= 0) continue;
      for (const name of STEP_COLUMNS) if (batch[name].exists) batch[name].view[i] = 0;
      this.#rootsLeft--;
    }
  }

  #keepBatch(count: number): void {
    const total = (this.#expanded += count);
    const growth = this.#isSliced ? GROWTH_IN_SLICES : GROWTH_AT_ONCE;
    const capacity = this.#status ? total : Math.min(growth * Math.max(total, TREE_BATCH), this.#stateCount);
    for (const [name, column] of this.#columns) {
      column.append(this.#batch[name].view.subarray(0, count), capacity);
      if (this.#isSliced && !this.#status) column.copyAhead(growth, this.#stateCount);
    }
  }

  /** Expands up to `budget` states, in time that follows that number. Returns true once the tree is whole. */
  run(budget: number): boolean {
    const stopAt = this.#expanded + budget;
    this.#isSliced = budget < Infinity;
    while (!this.#status) {
      let count = this.#fillBatch(Math.min(stopAt - this.#expanded, TREE_BATCH));
      if (this.#awaited) count = this.#cutBatch(count, this.#awaited);
      this.#clearRootSteps(count);
      this.#keepBatch(count);
      if (this.#expanded >= stopAt) break;
    }
    return this.#status !== undefined;
  }

  /** The whole tree, to be taken before the searcher starts again. Throws if a cost is more than float32 can hold. */
  tree(): ShortestPathTree {
    const [reversed, stateCount, total, status] = [this.#reversed, this.#stateCount, this.#expanded, this.#status!];
    const { roots, sources: sortedRoots, sourceOffset: offset, epoch } = this.#searcher.attempt;
    const columns: Partial<Record<keyof Entries, Column>> = {};
    for (const [name, column] of this.#columns) columns[name] = column.finish(this.#isSliced ? MAX_TRIM : Infinity);
    if (total > 0) checkTotal(columns.costs![total - 1] + offset);
    const reason = total > 0 ? "disconnected" : whyEmpty(this.#query[reversed ? "to" : "from"], roots, reversed);
    return Object.assign(columns as Entries, {
      reversed,
      roots,
      sortedRoots,
      offset,
      stateCount,
      layout: this.#searcher.space.layout,
      epoch,
      status,
      reason,
    });
  }
}

/** Grows a tree at once, with the map's own searcher. */
export function growTree(
  { searcher, places }: NodeCore,
  query: PathQuery,
  reversed: boolean,
  until?: readonly Location[],
): ShortestPathTree {
  const grower = new TreeGrower(searcher, query, reversed, until, places);
  grower.run(Infinity);
  return grower.tree();
}
