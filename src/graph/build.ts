// Checks a graph's fields and copies them into the kernel.
import { areBelow } from "../base/bytes.js";
import {
  checkAmount,
  checkBoolean,
  checkChoice,
  checkFields,
  checkList,
  checkObject,
  checkWhole,
  entriesOf,
  isWhole,
} from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_EDGES, MAX_NODES } from "../base/limits.js";
import { buildArcs, EdgeFlag, fillDefaults, type GraphStruct, placeNodes } from "../kernel/generated/bindings.js";
import { graphModule } from "../kernel/generated/modules.js";
import { start } from "../kernel/instance.js";
import { Arena } from "../kernel/memory.js";
import { HANDOVER, type Handover, type ShapeList } from "../records/handover.js";
import { SNAP_RULES } from "../search/query.js";
import { reserveArcs } from "./arcs.js";
import { checkColumn, checkExtraName, type ColumnValues, OWN_COLUMNS, trustColumn } from "./columns.js";
import { GraphCore } from "./core.js";
import { checkCoordinate, isCoordinate } from "./coordinates.js";
import { checkShapes, reserveShapes, writeShapes } from "./shaping.js";
import { GraphStore } from "./store.js";
import type { GraphFields } from "./types.js";

const FIELDS =
  "nodeCount from to cost length speed modes columns properties x y keys geographic directed shape snappable snap uTurnCost";

/** The columns that are given among some fields, each under its name. */
export function namedValues<T>(
  fields: { [name in "cost" | "length" | "speed" | "modes"]?: T } & { columns?: Readonly<Record<string, T>> },
): [string, T][] {
  const named = fields.columns === undefined ? [] : entriesOf(fields.columns, "columns");
  for (const [name] of named) checkExtraName(name);
  for (const name of OWN_COLUMNS as ("cost" | "length" | "speed" | "modes")[]) {
    if (fields[name] !== undefined) named.push([name, fields[name]]);
  }
  return named;
}

/** The flags that an edge's `snappable` stands for. A typed array has 0 and 1 for false and true. */
export function snapFlagOf(snappable: unknown, edge: number): number {
  if (snappable === undefined || snappable === true || snappable === 1) return 0;
  if (snappable === false || snappable === 0) return EdgeFlag.Unsnappable;
  throw invalid(`The snappable of edge ${edge}`, "true or false", snappable);
}

function checkNodeColumn(nodes: ArrayLike<number>, name: string, nodeCount: number): void {
  if (nodes instanceof Int32Array && areBelow(nodes, nodeCount)) return;
  for (let edge = 0; edge < nodes.length; edge++) {
    if (!isWhole(nodes[edge], 0, nodeCount - 1))
      checkWhole(nodes[edge], 0, nodeCount - 1, `The "${name}" of edge ${edge}`);
  }
}

function checkCoordinates({ nodeCount, x, y }: GraphFields, geographic: boolean): Float64Array | undefined {
  if (x === undefined && y === undefined) {
    if (geographic && nodeCount > 0) throw new WayfareError("invalid-input", "A geographic graph needs x and y");
    return undefined;
  }
  const [xs, ys] = [checkList(x!, "x", nodeCount), checkList(y!, "y", nodeCount)];
  const coordinates = new Float64Array(2 * nodeCount);
  for (let node = 0; node < nodeCount; node++) {
    if (!isCoordinate(xs[node], "x", geographic)) checkCoordinate(xs[node], "x", geographic, `node ${node}`);
    if (!isCoordinate(ys[node], "y", geographic)) checkCoordinate(ys[node], "y", geographic, `node ${node}`);
    coordinates[2 * node] = xs[node];
    coordinates[2 * node + 1] = ys[node];
  }
  return coordinates;
}

/** Works out the positions of the nodes from `first` on, for which there must be room. */
export function writePositions(graph: GraphStruct, coordinates: Float64Array, first: number, end: number): void {
  const rows = graph.positions.view;
  for (let node = first; node < end; node++) {
    rows[3 * node] = coordinates[2 * node];
    rows[3 * node + 1] = coordinates[2 * node + 1];
  }
  placeNodes(graph, first, end);
}

/** Derives all else from the coordinates and columns of a new graph. */
function completeGraph(
  store: GraphStore,
  nodeCount: number,
  edgeCount: number,
  shapes: ShapeList | undefined,
): GraphCore {
  const { graph, nodes } = store;
  store.nodeCount = graph.nodeCount = nodeCount;
  store.edgeCount = graph.edgeCount = edgeCount;
  if (nodes.coordinates) {
    graph.positions.resize(3 * nodeCount);
    writePositions(graph, nodes.coordinates, 0, nodeCount);
  }
  reserveShapes(store, edgeCount, shapes);
  if (shapes) writeShapes(store, 0, shapes);
  fillDefaults(graph, 0, edgeCount);
  reserveArcs(graph, nodeCount, graph.directed ? edgeCount : 2 * edgeCount);
  buildArcs(graph);
  return new GraphCore(store);
}

/** `saved` has what only a save can hold. */
export function buildGraph(
  fields: GraphFields & { [HANDOVER]?: Handover },
  saved?: Pick<Handover, "keys" | "shapes"> & { flags: Uint8Array },
): GraphCore {
  const { from, to, keys, properties } = checkFields(fields, FIELDS.split(" "), "A graph");
  const nodeCount = checkWhole(fields.nodeCount, 0, Infinity, "nodeCount");
  const edgeCount = checkList(from, "from").length;
  checkLimit(nodeCount, MAX_NODES, "nodes");
  checkLimit(edgeCount, MAX_EDGES, "edges");
  checkNodeColumn(from, "from", nodeCount);
  checkNodeColumn(checkList(to, "to", edgeCount), "to", nodeCount);
  const directed = fields.directed === undefined || checkBoolean(fields.directed, "directed");
  const geographic = fields.geographic !== undefined && checkBoolean(fields.geographic, "geographic");
  const coordinates = checkCoordinates(fields, geographic);
  const snap = fields.snap === undefined ? "nearest" : checkChoice(fields.snap, SNAP_RULES, "snap");
  const uTurnCost = fields.uTurnCost === undefined ? 0 : checkAmount(fields.uTurnCost, "uTurnCost");
  const handover = fields[HANDOVER];
  const shapes =
    fields.shape === undefined
      ? (saved ?? handover)?.shapes
      : checkShapes(checkList(fields.shape, "shape", edgeCount), 0, coordinates && geographic);
  const snapFlags =
    fields.snappable === undefined
      ? undefined
      : Uint8Array.from(checkList(fields.snappable, "snappable", edgeCount), snapFlagOf);
  const given = namedValues<ColumnValues>(fields).map(([name, values]) =>
    handover ? trustColumn(name, values, 0) : checkColumn(name, values, 0, edgeCount),
  );
  if (keys !== undefined) checkList(keys, "keys", nodeCount);
  if (properties !== undefined && !Array.isArray(checkList(properties, "properties", edgeCount))) {
    throw invalid("properties", "an array of objects", properties);
  }

  start(graphModule);
  return Arena.build(undefined, (arena) => {
    const store = new GraphStore(arena);
    const { graph, columns, nodes } = store;
    graph.directed = directed;
    graph.geographic = geographic;
    store.snap = snap;
    store.turns.uTurnCost = uTurnCost;
    nodes.coordinates = coordinates;
    for (let node = 0; keys && node < nodeCount; node++) nodes.keys.add(keys[node], node);
    for (let edge = 0; properties && edge < edgeCount; edge++) {
      const own = properties[edge];
      columns.properties.set(edge, own === undefined ? own : checkObject(own, `The properties of edge ${edge}`));
    }
    columns.reserve(edgeCount, given);
    if (snapFlags) graph.flags.assign(snapFlags);
    graph.from.assign(from);
    graph.to.assign(to);
    for (const column of given) columns.write(column);
    if (saved) graph.flags.assign(saved.flags);
    nodes.keys = (saved ?? handover)?.keys ?? nodes.keys;
    columns.properties.makeOnDemand(edgeCount, handover?.propertiesOf);
    handover?.release?.();
    const core = completeGraph(store, nodeCount, edgeCount, shapes);
    handover?.setTurns?.((edges, delay) => store.turns.add(edges, delay));
    return core;
  });
}
