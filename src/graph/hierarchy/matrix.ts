// The costs between all pairs of nodes. Each node's label is worked out once a block, not once a pair.
import * as kernel from "../../kernel/generated/bindings.js";
import { MeasuredBlockStruct, type MeasuresStruct, type MetricStruct } from "../../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../../kernel/memory.js";
import { edgeOf } from "../../search/directed-edge.js";
import type { Options } from "../../search/query.js";
import type { Matrices } from "../../search/space.js";
import type { GraphStore } from "../store.js";
import { reserveTargets } from "./contract.js";
import { type MeasureRequest, measuresOf } from "./measures.js";
import type { HierarchyMetric } from "./metric.js";

/** How many targets are stored at a time. */
const BLOCK = 1024;
/** Customizing in full, to close edges and again to open them, takes about as long as this many one-to-all searches. */
const TREES_PER_RECUSTOMIZATION = 8;

/** For a source, the steps out of it that the metric lacks. */
type Exits = Map<number, { edge: number; cost: number; head: number }[]>;

export interface MatrixRequest extends MeasureRequest {
  sources: readonly number[];
  targets: readonly number[];
  options: Options;
}

function fillCosts(metric: MetricStruct, { sources, targets }: MatrixRequest, exits?: Exits): Matrices {
  const costs = new Float32Array(sources.length * targets.length);
  reserveTargets(metric.hierarchy, Math.min(BLOCK, targets.length));
  Arena.scoped((arena) => {
    const nodes = new KernelArray(arena, Int32Array).assign(targets);
    const row = new KernelArray(arena, Float32Array).resize(BLOCK);
    for (let first = 0; first < targets.length; first += BLOCK) {
      const count = Math.min(BLOCK, targets.length - first);
      kernel.storeTargets(metric, nodes, first, count);
      sources.forEach((source, i) => {
        kernel.fillMatrixRow(metric, source, count, row);
        exits?.get(source)?.forEach(({ cost, head }) => kernel.relaxMatrixRow(metric, cost, head, count, row));
        costs.set(row.view.subarray(0, count), i * targets.length + first);
      });
    }
  });
  return [costs, costs];
}

function fillMeasures(measures: MeasuresStruct, { sources, targets }: MatrixRequest, exits?: Exits): Matrices {
  const [costs, values] = [0, 1].map(() => new Float32Array(sources.length * targets.length));
  const { hierarchy, added } = measures.metric;
  const most = Math.min(BLOCK, targets.length);
  Arena.scoped((arena) => {
    const block = new MeasuredBlockStruct(arena);
    block.measures = measures;
    block.labels.resize((most + 1) * kernel.MEASURED_LABEL_ARRAYS * hierarchy.scratchLength);
    if (added.count > 0)
      for (const array of [block.addedCosts, block.addedNexts]) array.resize(most * kernel.ADDED_ARC_LIMIT);
    const row = [block.rowCosts.resize(most), block.rowMeasures.resize(most)];
    for (let first = 0; first < targets.length; first += BLOCK) {
      const count = (block.count = Math.min(BLOCK, targets.length - first));
      block.targets.assign(targets.slice(first, first + count));
      kernel.storeMeasuredTargets(block);
      sources.forEach((source, i) => {
        for (const { view } of row) view.fill(Infinity);
        kernel.relaxMeasuredRow(block, 0, 0, source);
        for (const { edge, cost, head } of exits?.get(source) ?? [])
          kernel.relaxMeasuredRow(block, cost, measures.ofEdges.view[edge], head);
        costs.set(block.rowCosts.view.subarray(0, count), i * targets.length + first);
        values.set(block.rowMeasures.view.subarray(0, count), i * targets.length + first);
      });
    }
  });
  return [costs, values];
}

/** An avoided node can be left but not entered, and an undirected edge can only be closed both ways. */
function exitsOf(store: GraphStore, metric: MetricStruct, sources: readonly number[], options: Options): Exits {
  const [nodes, edges] = [new Set(options.avoid), new Set(options.avoidEdges)];
  const exits: Exits = new Map();
  for (const source of sources.filter((node) => nodes.has(node))) {
    const open = store
      .directedEdgesOf(source)
      .filter((step) => !edges.has(edgeOf(step)) && !nodes.has(store.headOf(step)));
    exits.set(
      source,
      open.map((step) => ({
        edge: edgeOf(step),
        cost: metric.edgeWeights.view[edgeOf(step)],
        head: store.headOf(step),
      })),
    );
  }
  return exits;
}

/** `undefined` if the metric cannot be used, or if so much is avoided that searching is quicker. */
export function matrixByHierarchy(
  store: GraphStore,
  metric: HierarchyMetric,
  request: MatrixRequest,
  avoids: boolean,
): Matrices | undefined {
  const { struct } = metric;
  const { sources, targets, options, measure } = request;
  const fill = (closed: readonly number[], exits?: Exits): Matrices =>
    measure === "cost"
      ? fillCosts(struct, request, exits)
      : fillMeasures(measuresOf(store, metric, request, closed), request, exits);
  if (!avoids) return metric.refresh() ? fill([]) : undefined;
  const closed = [
    ...options.avoidEdges,
    ...[...options.avoid].flatMap((node) => store.directedEdgesOf(node, true).map(edgeOf)),
  ];
  const isWorthIt =
    closed.length <= metric.mostChanged || Math.min(sources.length, targets.length) > TREES_PER_RECUSTOMIZATION;
  if (!isWorthIt || !metric.refresh()) return undefined;
  const exits = store.graph.directed ? undefined : exitsOf(store, struct, sources, options);
  try {
    metric.close(closed);
    metric.refresh();
    return fill(closed, exits);
  } finally {
    metric.reopen();
  }
}
