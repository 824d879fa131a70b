import { invalid } from "../../base/errors.js";
import type { Graph } from "../../index.js";
import { type AdapterOptions, convert } from "./convert.js";

/** The part of a graphology graph that is read. */
export interface GraphologyLike<NodeData, EdgeData> {
  type: string;
  nodeEntries(): Iterable<{ node: string; attributes: NodeData }>;
  edgeEntries(): Iterable<{ source: string; target: string; attributes: EdgeData; undirected: boolean }>;
}

/** Copies a graphology graph with its keys. In a mixed graph, an undirected edge becomes one edge in each direction. */
export function fromGraphology<NodeData, EdgeData>(
  graph: GraphologyLike<NodeData, EdgeData>,
  options: AdapterOptions<NodeData, EdgeData> = {},
): Graph {
  if (typeof graph?.edgeEntries !== "function") throw invalid("fromGraphology's graph", "a graphology graph", graph);
  const nodes = Array.from(graph.nodeEntries(), ({ node, attributes }) => ({ id: node, data: attributes }));
  const edges = Array.from(graph.edgeEntries(), ({ source, target, attributes, undirected }) => ({
    from: source,
    to: target,
    data: attributes,
    isTwoWay: undirected,
  }));
  return convert({ nodes, edges, directed: graph.type !== "undirected" }, options, "fromGraphology");
}
