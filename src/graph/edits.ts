// Changes to a graph. Each checks its input and makes room before it writes anything.
import { checkBoolean, checkFields, checkList, checkObject, checkWhole } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_EDGES, MAX_NODES } from "../base/limits.js";
import {
  appendArcs,
  buildArcs,
  EdgeFlag,
  fillDefaults,
  refreshAllEdges,
  refreshEdge,
  removeArcs,
} from "../kernel/generated/bindings.js";
import { blockOf, Effect } from "../search/edit.js";
import { adjacenciesOf, namedValues, reserveArcs, snapFlagOf, writePositions } from "./build.js";
import { checkColumn, checkExtraName, OWN_COLUMNS } from "./columns.js";
import type { GraphCore } from "./core.js";
import { effectOfChange, effectOfColumns } from "./effects.js";
import { EDGE_FIELDS, NODE_FIELDS } from "./from-edges.js";
import { checkCoordinate } from "./coordinates.js";
import { checkShapes, reserveShapes, writeShapes } from "./shaping.js";
import type { GraphStore } from "./store.js";
import type { EdgeChange, EdgeInput, NodeInput } from "./types.js";

const CHANGE_FIELDS = ["cost", "length", "speed", "modes", "columns", "closed", "snappable"];

/** Checks an edge's fields and makes room for them. The function that it returns writes them, and cannot fail. */
function stage({ graph, columns, edgeCount }: GraphStore, edge: number, fields: EdgeChange): () => void {
  const given = namedValues(fields).map(([name, value]) => checkColumn(name, [value], edge, 1));
  const kept = fields.snappable === undefined ? ~0 : ~EdgeFlag.Unsnappable;
  const snapFlag = snapFlagOf(fields.snappable, edge);
  columns.reserve(Math.max(edgeCount, edge + 1), given);
  return () => {
    for (const column of given) columns.write(column);
    graph.flags.view[edge] = (graph.flags.view[edge] & kept) | snapFlag;
  };
}

function copyOf({ cost, length, speed, modes, columns, snappable }: EdgeChange): EdgeChange {
  return { cost, length, speed, modes, columns: columns && { ...columns }, snappable };
}

/** Runs `write`, which changes an edge's columns, and brings all that follows from them up to date. */
function change(
  core: GraphCore,
  edge: number,
  call: string,
  args: () => unknown[],
  write: (flags: Uint8Array) => void,
): void {
  const before = core.isWatched ? core.store.columns.edgeAt(edge) : undefined;
  const { flags } = core.store.graph;
  const ownCost = flags.view[edge] & EdgeFlag.OwnCost;
  core.scales.countEdge(edge, -1);
  write(flags.view);
  refreshEdge(core.store.graph, edge);
  core.scales.countEdge(edge, 1);
  core.preparation.noteChange(edge);
  core.store.noteEdit(edge);
  core.edited(() => {
    // A cost that stops following the duration no longer follows `maxSpeed` either.
    const uncoupled = ownCost === (flags.view[edge] & EdgeFlag.OwnCost) ? Effect.None : Effect.Lowers;
    return {
      call,
      args: args(),
      effect: uncoupled | effectOfChange(before!, core.store.columns.edgeAt(edge)),
      block: blockOf(edge),
    };
  });
}

export function setEdge(core: GraphCore, edge: number, fields: EdgeChange): void {
  checkWhole(edge, 0, core.store.edgeCount - 1, "edge");
  const { closed } = checkFields(fields, CHANGE_FIELDS, `The change to edge ${edge}`);
  if (closed !== undefined) checkBoolean(closed, "closed");
  if (core.store.columns.isRemoved(edge))
    throw new WayfareError("invalid-input", `Edge ${edge} has been removed for good`);
  const writeColumns = stage(core.store, edge, fields);
  const args = (): unknown[] => [edge, { ...copyOf(fields), closed }];
  change(core, edge, "setEdge", args, (flags) => {
    writeColumns();
    if (closed !== undefined) flags[edge] = closed ? flags[edge] | EdgeFlag.Closed : flags[edge] & ~EdgeFlag.Closed;
  });
}

export function removeEdge(core: GraphCore, edge: number): void {
  const { graph, columns, nodeCount, edgeCount } = core.store;
  checkWhole(edge, 0, edgeCount - 1, "edge");
  if (columns.isRemoved(edge)) return core.edited(() => ({ call: "removeEdge", args: [edge], effect: Effect.None }));
  for (const { removedCounts } of adjacenciesOf(graph)) removedCounts.reserve(nodeCount, 0);
  core.snapper.noteRemoval();
  core.preparation.noteRemoval();
  core.store.layoutCount++;
  change(
    core,
    edge,
    "removeEdge",
    () => [edge],
    (flags) => (flags[edge] |= EdgeFlag.Removed),
  );
  removeArcs(graph, edge);
}

export function setColumn(core: GraphCore, name: string, values: ArrayLike<number>): void {
  const { columns, edgeCount } = core.store;
  if (!OWN_COLUMNS.includes(name)) checkExtraName(name);
  const hole = Array.isArray(checkList(values, name, edgeCount))
    ? (values as number[]).findIndex((value) => value === undefined)
    : -1;
  if (hole >= 0) throw invalid(`The ${name} of edge ${hole}`, "a number", undefined);
  const column = checkColumn(name, values, 0, edgeCount);
  columns.reserve(edgeCount, [column]);
  // A new cost may also change lengths that follow it, and stop following `maxSpeed`.
  const uncouples = name === "cost" && core.isWatched && columns.ownCostCount < edgeCount;
  const before = core.isWatched ? columns.copyOf(name) : undefined;
  columns.write(column);
  refreshAllEdges(core.store.graph);
  core.scales.forget(name);
  const upkeep = core.preparation.noteChange();
  core.store.noteEdit();
  core.edited(() => {
    const after = columns.copyOf(name);
    const { effect, also } = effectOfColumns(name, before!, after);
    const uncoupled = uncouples ? Effect.Raises | Effect.Lowers : Effect.None;
    return { call: "setColumn", args: [name, after], effect: effect | uncoupled, also, upkeep };
  });
}

export function addNode(core: GraphCore, fields: NodeInput): number {
  const { graph, nodes, nodeCount: node } = core.store;
  const { key, x, y } = checkFields(fields, NODE_FIELDS, "The new node");
  checkLimit(node + 1, MAX_NODES, "nodes");
  if (key !== undefined) nodes.keys.checkNew(key, node);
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
    nodes.place(node, point);
    writePositions(graph, nodes.coordinates!, node, node + 1);
  }
  if (key !== undefined) nodes.keys.add(key, node);
  core.store.nodeCount = ++graph.nodeCount;
  core.store.layoutCount++;
  const upkeep = core.preparation.noteAddition();
  core.edited(() => ({ call: "addNode", args: [{ key, x, y }], effect: Effect.None, upkeep }));
  return node;
}

function checkEdgeNode(core: GraphCore, end: unknown, where: string): number {
  if (typeof end === "object") throw invalid(where, "a node id or a key", end);
  return core.places.locate(end, where) as number;
}

export function addEdge(core: GraphCore, fields: EdgeInput): number {
  const { graph, columns, edgeCount: edge } = core.store;
  const { properties } = checkFields(fields, EDGE_FIELDS, "The new edge");
  const [from, to] = [checkEdgeNode(core, fields.from, "from"), checkEdgeNode(core, fields.to, "to")];
  if (properties !== undefined) checkObject(properties, "properties");
  const shapes = checkShapes([fields.shape], edge, graph.positions.exists ? graph.geographic : undefined);
  checkLimit(edge + 1, MAX_EDGES, "edges");
  // A node whose arcs move leaves a gap, and the gaps are closed once they far outweigh the arcs and nodes.
  const mostSlots = (graph.directed ? 4 : 8) * edge + core.store.nodeCount;
  if (adjacenciesOf(graph).some(({ slotCount }) => slotCount > mostSlots)) {
    buildArcs(graph);
    core.store.noteEdit();
    core.store.layoutCount++;
  }
  reserveShapes(core.store, edge + 1, shapes);
  reserveArcs(graph, core.store.nodeCount, 3 * graph.maxDegree + 4);
  stage(core.store, edge, fields)();
  graph.from.view[edge] = from;
  graph.to.view[edge] = to;
  if (properties !== undefined) columns.properties.set(edge, properties);
  if (shapes) writeShapes(core.store, edge, shapes);
  core.store.edgeCount = ++graph.edgeCount;
  core.store.layoutCount++;
  fillDefaults(graph, edge, edge + 1);
  appendArcs(graph);
  const upkeep = core.preparation.noteAddition();
  core.store.noteEdit(edge);
  core.scales.countEdge(edge, 1);
  core.edited(() => ({
    call: "addEdge",
    args: [{ ...copyOf(fields), from, to, shape: shapes && core.store.nodes.shapes.pointsOf(edge) }],
    effect: Effect.Opens,
    block: blockOf(edge),
    upkeep,
  }));
  return edge;
}
