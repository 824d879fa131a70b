// Changes to a graph. Each checks its input and makes room before it writes anything.
import { checkBoolean, checkFields, checkList, checkObject, checkWhole } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_EDGES, MAX_NODES } from "../base/limits.js";
import { appendArcs, buildArcs, EdgeFlag, fillDefaults, refreshEdges } from "../kernel/generated/bindings.js";
import { checkCoordinate } from "./atlas.js";
import { namedValues, placeNodes, reserveArcs } from "./build.js";
import { checkColumn, checkExtraName, OWN_COLUMNS } from "./columns.js";
import type { GraphCore } from "./core.js";
import { EDGE_FIELDS, NODE_FIELDS } from "./from-edges.js";
import type { EdgeChange, EdgeFields, EdgeInput, NodeInput } from "./types.js";

const CHANGE_FIELDS = ["cost", "length", "speed", "modes", "columns", "closed"];

/** Checks an edge's fields and makes room for them. The function that it returns writes them, and cannot fail. */
function stage({ columns, edgeCount }: GraphCore, edge: number, fields: EdgeFields): () => void {
  const named = namedValues(fields);
  for (const [name, value] of named) checkColumn(name, [value], edge, 1);
  columns.reserve(
    Math.max(edgeCount, edge + 1),
    named.map(([name]) => name),
  );
  return () => named.forEach(([name, value]) => columns.write(name, [value], edge));
}

/** Runs `write`, which changes an edge's columns, and brings all that follows from them up to date. */
function change(core: GraphCore, edge: number, write: (flags: Uint8Array) => void): void {
  core.estimate.countEdge(edge, -1);
  write(core.graph.flags.view);
  refreshEdges(core.graph, edge, edge + 1);
  core.estimate.countEdge(edge, 1);
  core.revision++;
}

export function setEdge(core: GraphCore, edge: number, fields: EdgeChange): void {
  checkWhole(edge, 0, core.edgeCount - 1, "edge");
  const { closed } = checkFields(fields, CHANGE_FIELDS, `The change to edge ${edge}`);
  if (closed !== undefined) checkBoolean(closed, "closed");
  if (core.columns.isRemoved(edge)) throw new WayfareError("invalid-input", `Edge ${edge} has been removed for good`);
  const writeColumns = stage(core, edge, fields);
  change(core, edge, (flags) => {
    writeColumns();
    if (closed !== undefined) flags[edge] = closed ? flags[edge] | EdgeFlag.Closed : flags[edge] & ~EdgeFlag.Closed;
  });
}

export function removeEdge(core: GraphCore, edge: number): void {
  change(core, checkWhole(edge, 0, core.edgeCount - 1, "edge"), (flags) => (flags[edge] |= EdgeFlag.Removed));
}

export function setColumn(core: GraphCore, name: string, values: ArrayLike<number>): void {
  const { columns, edgeCount } = core;
  if (!OWN_COLUMNS.includes(name)) checkExtraName(name);
  const hole = Array.isArray(checkList(values, name, edgeCount))
    ? (values as number[]).findIndex((value) => value === undefined)
    : -1;
  if (hole >= 0) throw invalid(`The ${name} of edge ${hole}`, "a number", undefined);
  checkColumn(name, values, 0, edgeCount);
  columns.reserve(edgeCount, [name]);
  columns.write(name, values, 0);
  refreshEdges(core.graph, 0, edgeCount);
  core.estimate.forget();
  core.revision++;
}

export function addNode(core: GraphCore, fields: NodeInput): number {
  const { graph, atlas, nodeCount: node } = core;
  const { key, x, y } = checkFields(fields, NODE_FIELDS, "The new node");
  checkLimit(node + 1, MAX_NODES, "nodes");
  if (key !== undefined) atlas.keys.checkNew(key, node);
  const placed = x !== undefined || y !== undefined || graph.positions.exists || graph.geographic;
  if (placed && node > 0 && !graph.positions.exists) {
    throw new WayfareError("invalid-input", "The new node has an x or a y, but this graph has no coordinates");
  }
  const point = placed && {
    x: checkCoordinate(x, "x", graph.geographic, "the new node"),
    y: checkCoordinate(y, "y", graph.geographic, "the new node"),
  };
  reserveArcs(graph, node + 1, 0);
  if (graph.components.parents.exists) graph.components.parents.reserve(node + 1, -1);
  if (point) {
    graph.positions.reserve(3 * (node + 1));
    atlas.place(node, point);
    placeNodes(graph, atlas.coordinates!, node, node + 1);
  }
  if (key !== undefined) atlas.keys.add(key, node);
  core.nodeCount = ++graph.nodeCount;
  core.revision++;
  return node;
}

function checkEnd(core: GraphCore, end: unknown, where: string): number {
  if (typeof end === "object") throw invalid(where, "a node id or a key", end);
  return core.spotOf(end, where) as number;
}

export function addEdge(core: GraphCore, fields: EdgeInput): number {
  const { graph, columns, edgeCount: edge } = core;
  const { properties } = checkFields(fields, EDGE_FIELDS, "The new edge");
  const [from, to] = [checkEnd(core, fields.from, "from"), checkEnd(core, fields.to, "to")];
  if (properties !== undefined) checkObject(properties, "properties");
  checkLimit(edge + 1, MAX_EDGES, "edges");
  // A node that gains an arc leaves a gap, and the gaps are closed once they outweigh the arcs and nodes.
  if (Math.max(graph.outgoing.arcCount, graph.incoming.arcCount) > 4 * edge + core.nodeCount) buildArcs(graph);
  reserveArcs(graph, core.nodeCount, 2 * graph.maxDegree + 3);
  stage(core, edge, fields)();
  graph.from.view[edge] = from;
  graph.to.view[edge] = to;
  if (properties !== undefined) columns.properties[edge] = properties;
  core.edgeCount = ++graph.edgeCount;
  fillDefaults(graph, edge, edge + 1);
  appendArcs(graph);
  core.estimate.countEdge(edge, 1);
  core.revision++;
  return edge;
}
