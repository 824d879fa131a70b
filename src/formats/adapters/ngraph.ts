import { invalid } from "../../base/errors.js";
import type { Graph } from "../../index.js";
import { type AdapterOptions, convert, type Source } from "./convert.js";

/** The part of an ngraph.graph that is read. */
export interface NgraphLike<NodeData, LinkData> {
  forEachNode(visit: (node: { id: string | number; data: NodeData }) => void): unknown;
  forEachLink(visit: (link: { fromId: string | number; toId: string | number; data: LinkData }) => void): unknown;
}

/** Copies an ngraph.graph. Ids become keys, and links are one-way unless `directed` is false. */
export function fromNgraph<NodeData, LinkData>(
  graph: NgraphLike<NodeData, LinkData>,
  options: AdapterOptions<NodeData, LinkData> = {},
): Graph {
  if (typeof graph?.forEachLink !== "function") throw invalid("fromNgraph's graph", "an ngraph.graph", graph);
  const source: Source<NodeData, LinkData> = { nodes: [], edges: [], directed: true };
  // ngraph stops at a visitor that returns anything true.
  graph.forEachNode((node) => void source.nodes.push(node));
  graph.forEachLink(
    ({ fromId, toId, data }) => void source.edges.push({ from: fromId, to: toId, data, isTwoWay: false }),
  );
  return convert(source, options, "fromNgraph");
}
