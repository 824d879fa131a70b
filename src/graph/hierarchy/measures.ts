// Keeps the distances or durations of a metric's arcs from one matrix to the next.
import * as kernel from "../../kernel/generated/bindings.js";
import { MeasuresStruct } from "../../kernel/generated/bindings.js";
import type { KernelArray } from "../../kernel/memory.js";
import type { Measure } from "../../search/trip-types.js";
import type { GraphStore } from "../store.js";
import type { HierarchyMetric } from "./metric.js";

/** With more edges closed or opened than this, it is about as quick to forget all arcs. */
const MAX_FORGOTTEN = 64;

export interface MeasureRequest {
  measure: Measure;
  /** Writes that of each edge. */
  measureEdges(into: KernelArray<Float32Array>): void;
  /** The graph's. */
  revision: number;
}

interface Kept {
  struct: MeasuresStruct;
  /** The graph's revision that the measures of the edges are for. */
  revision?: number;
  /** What those of the arcs are for; `undefined` if they are of no more use. */
  hierarchy?: kernel.HierarchyStruct;
  /** The edges that were closed for the last matrix. */
  closed: readonly number[];
}

/** Their memory is in the metric's arena, and goes with it. */
const keptFor = /* @__PURE__ */ new WeakMap<HierarchyMetric, Partial<Record<Measure, Kept>>>();

/** The measures of a metric that is up to date, and has some edges `closed`, for a query with its profile. */
export function measuresOf(
  store: GraphStore,
  metric: HierarchyMetric,
  { measure, measureEdges, revision }: MeasureRequest,
  closed: readonly number[],
): MeasuresStruct {
  const { arena, hierarchy, added } = metric.struct;
  if (!keptFor.has(metric)) keptFor.set(metric, {});
  const kept = (keptFor.get(metric)![measure] ??= { struct: new MeasuresStruct(arena), closed: [] });
  const { struct } = kept;
  if (kept.revision !== revision) {
    kept.hierarchy = undefined;
    struct.metric = metric.struct;
    struct.ofEdges.reserve(store.edgeCount);
    measureEdges(struct.ofEdges);
    kept.revision = revision;
  }
  const changed = kept.closed.concat(closed);
  if (kept.hierarchy === hierarchy && changed.length === 0) return struct;
  const keepsMost = kept.hierarchy === hierarchy && changed.length <= MAX_FORGOTTEN;
  kept.hierarchy = undefined;
  struct.addedLabels.reserve(2 * added.count * kernel.MEASURED_LABEL_ARRAYS * hierarchy.scratchLength);
  if (keepsMost) {
    for (const { view } of [store.graph.from, store.graph.to])
      for (const edge of changed) kernel.forgetArcsAbove(struct, view[edge]);
  } else {
    struct.ofArcs.reserve(2 * hierarchy.arcCount).view.fill(kernel.UNMEASURED);
  }
  kernel.labelAddedArcs(struct);
  Object.assign(kept, { hierarchy, closed });
  return struct;
}
