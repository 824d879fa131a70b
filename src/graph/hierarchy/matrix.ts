// The costs between all pairs of nodes. Each node's label is worked out once a block, not once a pair.
import { fillMatrixRow, type MetricStruct, relaxMatrixRow, storeTargets } from "../../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../../kernel/memory.js";
import { edgeOf } from "../../search/directed-edge.js";
import type { Options } from "../../search/query.js";
import type { GraphStore } from "../store.js";
import { reserveTargets } from "./contract.js";
import type { HierarchyMetric } from "./metric.js";

/** How many targets are stored at a time. */
const BLOCK = 1024;
/** Customizing in full, to close edges and again to open them, takes about as long as this many one-to-all searches. */
const TREES_PER_RECUSTOMIZATION = 8;

/** For a source, the steps out of it that the metric lacks. */
type Exits = Map<number, { cost: number; head: number }[]>;

function fillMatrix(
  metric: MetricStruct,
  sources: readonly number[],
  targets: readonly number[],
  exits?: Exits,
): Float32Array {
  const costs = new Float32Array(sources.length * targets.length);
  reserveTargets(metric.hierarchy, Math.min(BLOCK, targets.length));
  Arena.scoped((arena) => {
    const nodes = new KernelArray(arena, Int32Array).assign(targets);
    const row = new KernelArray(arena, Float32Array).resize(BLOCK);
    for (let first = 0; first < targets.length; first += BLOCK) {
      const count = Math.min(BLOCK, targets.length - first);
      storeTargets(metric, nodes, first, count);
      sources.forEach((source, i) => {
        fillMatrixRow(metric, source, count, row);
        exits?.get(source)?.forEach(({ cost, head }) => relaxMatrixRow(metric, cost, head, count, row));
        costs.set(row.view.subarray(0, count), i * targets.length + first);
      });
    }
  });
  return costs;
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
      open.map((step) => ({ cost: metric.edgeWeights.view[edgeOf(step)], head: store.headOf(step) })),
    );
  }
  return exits;
}

/** Row by row; `undefined` if the metric cannot be used, or if so much is avoided that searching is quicker. */
export function matrixByHierarchy(
  store: GraphStore,
  metric: HierarchyMetric,
  sources: readonly number[],
  targets: readonly number[],
  avoiding: Options | undefined,
): Float32Array | undefined {
  const { struct } = metric;
  if (!avoiding) return metric.refresh() ? fillMatrix(struct, sources, targets) : undefined;
  const closed = [
    ...avoiding.avoidEdges,
    ...[...avoiding.avoid].flatMap((node) => store.directedEdgesOf(node, true).map(edgeOf)),
  ];
  const isWorthIt =
    closed.length <= metric.mostChanged || Math.min(sources.length, targets.length) > TREES_PER_RECUSTOMIZATION;
  if (!isWorthIt || !metric.refresh()) return undefined;
  const exits = store.graph.directed ? undefined : exitsOf(store, struct, sources, avoiding);
  try {
    metric.close(closed);
    metric.refresh();
    return fillMatrix(struct, sources, targets, exits);
  } finally {
    metric.reopen();
  }
}
