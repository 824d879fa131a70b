import { type MetricStruct, fillMatrixRow, storeLabels } from "../../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../../kernel/memory.js";
import { reserveLabels } from "./contract.js";

/** How many targets' labels are stored at a time. */
const BLOCK = 1024;

/** The costs between all pairs of nodes, row by row. Each node's label is worked out once a block, not once a pair. */
export function matrixByHierarchy(
  metric: MetricStruct,
  sources: readonly number[],
  targets: readonly number[],
): Float32Array {
  const costs = new Float32Array(sources.length * targets.length);
  reserveLabels(metric.hierarchy, Math.min(BLOCK, targets.length));
  Arena.scoped((arena) => {
    const nodes = new KernelArray(arena, Int32Array).assign(targets);
    const row = new KernelArray(arena, Float32Array).resize(BLOCK);
    for (let first = 0; first < targets.length; first += BLOCK) {
      const count = Math.min(BLOCK, targets.length - first);
      storeLabels(metric, nodes, first, count);
      sources.forEach((source, i) => {
        fillMatrixRow(metric, source, count, row);
        costs.set(row.view.subarray(0, count), i * targets.length + first);
      });
    }
  });
  return costs;
}
