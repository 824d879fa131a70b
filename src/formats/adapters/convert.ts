// What the adapters share: from another library's nodes and edges, with their data, to a Graph.
import { checkBoolean, checkFields, checkFunction, checkObject } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { type EdgeFields, Graph, type GraphOptions, type Point } from "../../index.js";
import { checkEdgeFields, EdgeLists } from "../edge-fields.js";
import { isRecord } from "../is-record.js";

/** The options of `fromNgraph` and `fromGraphology`. */
export interface AdapterOptions<NodeData, EdgeData> extends GraphOptions {
  /** A node's coordinates. By default its `x` and `y`, if every node has them. */
  node?: (data: NodeData, key: string) => Point;
  /** An edge's fields, or `null` to drop it. By default its `cost` or `weight`, `length`, `speed`, `modes` and `columns`. */
  edge?: (data: EdgeData, from: string, to: string) => EdgeFields | null;
}

export interface Source<NodeData, EdgeData> {
  nodes: { id: string | number; data: NodeData }[];
  edges: { from: string | number; to: string | number; data: EdgeData; isTwoWay: boolean }[];
  directed: boolean;
}

function recordOf(data: unknown): Record<string, unknown> | undefined {
  return isRecord(data) ? data : undefined;
}

function usualFields(data: unknown): EdgeFields {
  if (typeof data === "number") return { cost: data };
  const { cost, weight, length, speed, modes, columns } = recordOf(data) ?? {};
  const fields = Object.entries({ cost: cost ?? weight, length, speed, modes, columns });
  return Object.fromEntries(fields.filter(([, value]) => value !== null));
}

export function convert<N, E>(source: Source<N, E>, options: AdapterOptions<N, E>, name: string): Graph {
  checkFields(options, ["node", "edge", "directed", "geographic"], name);
  const { node, edge = usualFields, directed = source.directed, geographic } = options;
  if (node !== undefined) checkFunction(node, "node");
  checkFunction(edge, "edge");
  checkBoolean(directed, "directed");

  const keys = source.nodes.map(({ id }) => String(id));
  const nodeOfId = new Map(source.nodes.map(({ id }, i) => [id, i]));
  const points = source.nodes.map(({ data }, i): Partial<Point> => {
    return node ? checkObject(node(data, keys[i]), `The point of node ${show(keys[i])}`) : (recordOf(data) ?? {});
  });
  const isPlaced = node || geographic || points.every(({ x, y }) => typeof x === "number" && typeof y === "number");

  const edges = new EdgeLists();
  const reverseEdges: Parameters<EdgeLists["add"]>[] = [];
  for (const { from, to, data, isTwoWay } of source.edges) {
    const fields = edge(data, String(from), String(to));
    if (fields === null) continue;
    checkEdgeFields(fields, `the edge from ${show(from)} to ${show(to)}`);
    const [tail, head] = [nodeOfId.get(from)!, nodeOfId.get(to)!];
    edges.add(tail, head, fields, recordOf(data));
    if (isTwoWay && directed && tail !== head) reverseEdges.push([head, tail, { ...fields }, recordOf(data)]);
  }
  // These come last, so that the other edges keep their places as ids.
  for (const reverseEdge of reverseEdges) edges.add(...reverseEdge);

  const places = isPlaced && keys.length > 0 ? { x: points.map(({ x }) => x!), y: points.map(({ y }) => y!) } : {};
  return new Graph({ nodeCount: keys.length, ...edges.toFields(), keys, ...places, directed, geographic });
}
