// Runs a one-to-all search, and copies out its shortest-path tree.
import { unsupported } from "../base/errors.js";
import { checkTotal } from "../base/limits.js";
import { TREE_BATCH, TreeBatchStruct } from "../kernel/generated/bindings.js";
import type { Endpoint } from "./endpoints.js";
import { extentOf, type Options, type PathQuery } from "./query.js";
import { whyEmpty } from "./reason.js";
import type { Searcher } from "./searcher.js";
import type { Reason, Status } from "./types.js";

/** One entry for each closed state, cheapest first. The kernel's `TreeBatch` says what the arrays hold. */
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
  roots: readonly Endpoint[];
  sortedRoots: readonly Endpoint[];
  /** The own cost that all roots share, which `costs` leave out. */
  offset: number;
  stateCount: number;
  /** What holds for all that was not reached. */
  status: Status;
  reason: Reason;
}

type Column = Int32Array | Float32Array;

/** Each searcher keeps its batch. */
const batchOf = /* @__PURE__ */ new WeakMap<Searcher, TreeBatchStruct>();

function checkServes(options: Options, reversed: boolean): void {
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

/** Puts `values` after the first `total` of a column, which grows to `capacity` if they do not fit. */
function append(column: Column | undefined, values: Column, total: number, capacity: number): Column {
  if (!column || column.length < total + values.length) {
    const wider = new (values.constructor as Int32ArrayConstructor)(capacity);
    if (column) wider.set(column);
    column = wider;
  }
  column.set(values, total);
  return column;
}

function trim(column: Column, length: number): Column {
  if (column.length === length) return column;
  return length < column.length / 2 ? column.slice(0, length) : column.subarray(0, length);
}

export function growTree(searcher: Searcher, query: PathQuery, purpose: "field-from" | "field-to"): ShortestPathTree {
  const reversed = purpose === "field-to";
  checkServes(query.options, reversed);
  searcher.start(query, purpose);
  const { space, attempt } = searcher;
  const { stateCount } = space;
  if (!batchOf.has(searcher)) batchOf.set(searcher, new TreeBatchStruct(searcher.arena));
  const batch = batchOf.get(searcher)!;
  const names: (keyof Entries)[] = ["states", "costs", "parents", "stepCosts", ...space.treeExtras];
  if (batch.nodes.exists && !names.includes("nodes")) batch.nodes.release();
  for (const name of names) batch[name].reserve(TREE_BATCH);

  const columns: Partial<Record<keyof Entries, Column>> = {};
  let total = 0;
  for (let done = false; !done; total = searcher.expanded) {
    done = searcher.run(TREE_BATCH);
    const { expanded } = searcher;
    const capacity = done ? expanded : Math.min(16 * expanded, stateCount);
    space.copyTree(batch, expanded - total);
    for (const name of names)
      columns[name] = append(columns[name], batch[name].view.subarray(0, expanded - total), total, capacity);
  }
  for (const name of names) columns[name] = trim(columns[name]!, total);
  const { roots, sources: sortedRoots, sourceOffset: offset, status } = attempt;
  if (total > 0) checkTotal(columns.costs![total - 1] + offset);
  const reason = total > 0 ? "disconnected" : whyEmpty(reversed ? query.to : query.from, roots, reversed);
  return Object.assign(columns as Entries, { reversed, roots, sortedRoots, offset, stateCount, status, reason });
}
