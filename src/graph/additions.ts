// The edits that make a graph grow. Each checks its input and makes room before it writes anything.
import { checkFields, checkObject, checkWhole } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_EDGES, MAX_NODES } from "../base/limits.js";
import { appendArcs, buildArcs, fillDefaults, moveHead, refreshEdge } from "../kernel/generated/bindings.js";
import type { ShapeList } from "../records/handover.js";
import { blockOf, Effect } from "../search/edit.js";
import type { Point } from "../search/types.js";
import { adjacenciesOf, reserveArcs } from "./arcs.js";
import { writePositions } from "./build.js";
import { checkCoordinate } from "./coordinates.js";
import type { GraphCore } from "./core.js";
import { checkNotRemoved, copyOf, stage } from "./edits.js";
import { EDGE_FIELDS, NODE_FIELDS } from "./from-edges.js";
import { SAME_FRACTION } from "./shapes.js";
import { checkShapes, reserveShapes, splitShape, writeShapes } from "./shaping.js";
import type { GraphStore } from "./store.js";
import { stageTurnSplit } from "./turns/edits.js";
import type { EdgeInput, NodeInput, SplitEdge } from "./types.js";

function reserveNode({ graph, nodeCount }: GraphStore, isPlaced: boolean): void {
  checkLimit(nodeCount + 1, MAX_NODES, "nodes");
  reserveArcs(graph, nodeCount + 1, 0);
  if (graph.components.parents.exists) graph.components.parents.reserve(nodeCount + 1, -1);
  if (isPlaced) graph.positions.reserve(3 * (nodeCount + 1));
}

function appendNode(store: GraphStore, point: Point | undefined): void {
  const { graph, nodes, nodeCount: node } = store;
  if (point) {
    nodes.place(node, point);
    writePositions(graph, nodes.coordinates!, node, node + 1);
  }
  store.nodeCount = ++graph.nodeCount;
  store.layoutCount++;
}

export function addNode(core: GraphCore, fields: NodeInput): number {
  const { graph, nodes, nodeCount: node } = core.store;
  const { key, x, y } = checkFields(fields, NODE_FIELDS, "The new node");
  if (key !== undefined) nodes.keys.checkNew(key, node);
  const placed = x !== undefined || y !== undefined || graph.positions.exists || graph.geographic;
  if (placed && node > 0 && !graph.positions.exists) {
    throw new WayfareError("invalid-input", "The new node has an x or a y, but this graph has no coordinates");
  }
  const coordinate = (value: unknown, axis: "x" | "y"): number =>
    checkCoordinate(value, axis, graph.geographic, "the new node");
  const point = placed ? { x: coordinate(x, "x"), y: coordinate(y, "y") } : undefined;
  reserveNode(core.store, placed);
  if (key !== undefined) nodes.keys.add(key, node);
  appendNode(core.store, point);
  const upkeep = core.preparation.noteAddition();
  core.edited(() => ({ call: "addNode", args: [{ key, x, y }], effect: Effect.None, upkeep }));
  return node;
}

/** Makes room for all of one more edge but its columns. */
function reserveEdge(store: GraphStore, shapes?: ShapeList): void {
  const { graph, nodeCount, edgeCount } = store;
  checkLimit(edgeCount + 1, MAX_EDGES, "edges");
  // A node whose arcs move leaves a gap, and the gaps are closed once they far outweigh the arcs and nodes.
  const mostSlots = (graph.directed ? 4 : 8) * edgeCount + nodeCount;
  if (adjacenciesOf(graph).some(({ slotCount }) => slotCount > mostSlots)) {
    buildArcs(graph);
    store.noteEdit();
    store.layoutCount++;
  }
  reserveShapes(store, edgeCount + 1, shapes);
  reserveArcs(graph, nodeCount, 3 * graph.maxDegree + 8);
}

/** Takes in the edge whose ends, columns and shape have just been written. Returns the edit's upkeep. */
function appendEdge({ store, preparation, scales }: GraphCore): number {
  const { graph, edgeCount: edge } = store;
  store.edgeCount = ++graph.edgeCount;
  store.layoutCount++;
  fillDefaults(graph, edge, edge + 1);
  appendArcs(graph);
  const upkeep = preparation.noteAddition();
  store.noteEdit(edge);
  scales.countEdge(edge, 1);
  return upkeep;
}

function checkEdgeNode(core: GraphCore, end: unknown, where: string): number {
  if (typeof end === "object") throw invalid(where, "a node id or a key", end);
  return core.places.locate(end, where) as number;
}

export function addEdge(core: GraphCore, fields: EdgeInput): number {
  const { store } = core;
  const { graph, columns, edgeCount: edge } = store;
  const { properties } = checkFields(fields, EDGE_FIELDS, "The new edge");
  const [from, to] = [checkEdgeNode(core, fields.from, "from"), checkEdgeNode(core, fields.to, "to")];
  if (properties !== undefined) checkObject(properties, "properties");
  const shapes = checkShapes([fields.shape], edge, graph.positions.exists ? graph.geographic : undefined);
  reserveEdge(store, shapes);
  stage(store, edge, fields)();
  graph.from.view[edge] = from;
  graph.to.view[edge] = to;
  if (properties !== undefined) columns.properties.set(edge, properties);
  if (shapes) writeShapes(store, edge, shapes);
  const upkeep = appendEdge(core);
  core.edited(() => ({
    call: "addEdge",
    args: [{ ...copyOf(fields), from, to, shape: shapes && store.nodes.shapes.pointsOf(edge) }],
    effect: Effect.Opens,
    block: blockOf(edge),
    upkeep,
  }));
  return edge;
}

export function splitEdge(core: GraphCore, edge: number, fraction: number): SplitEdge {
  const { store, scales, snapper, preparation } = core;
  const { graph, columns, nodes, nodeCount: node, edgeCount: rest } = store;
  checkNotRemoved(store, checkWhole(edge, 0, rest - 1, "edge"));
  if (typeof fraction !== "number" || !(fraction > 0 && fraction < 1))
    throw invalid("fraction", "a number above 0 and below 1", fraction);
  const bend = nodes.shapes.bendsOf(edge).find((each) => Math.abs(each.fraction - fraction) <= SAME_FRACTION);
  const point = graph.positions.exists ? (bend?.point ?? snapper.geometry.pointAlong(edge, fraction)) : undefined;
  reserveNode(store, point !== undefined);
  reserveEdge(store);
  columns.reserve(rest + 1, []);
  const splitTurns = stageTurnSplit(store, edge, rest);

  const [from, to] = [graph.from.view[edge], graph.to.view[edge]];
  scales.countEdge(edge, -1);
  appendNode(store, point);
  nodes.splits.add({ edge, from, to, fraction, node, rest, isAtBend: bend !== undefined });
  splitShape(store, edge, rest, fraction);
  columns.share(edge, rest, fraction);
  moveHead(graph, edge, node);
  refreshEdge(graph, edge);
  scales.countEdge(edge, 1);
  preparation.noteChange(edge);
  store.noteEdit(edge);
  graph.from.view[rest] = node;
  graph.to.view[rest] = to;
  const upkeep = appendEdge(core);
  splitTurns();
  // A path over the whole edge is no longer one of this graph.
  const effect = Effect.Closes | Effect.Opens;
  const also = [{ effect, block: blockOf(rest) }];
  core.edited(() => ({ call: "splitEdge", args: [edge, fraction], effect, block: blockOf(edge), also, upkeep }));
  return { node, edge: rest };
}
