// Writes a graph's body into a save. docs/saved-formats.md has the layout.
import type { ByteWriter } from "../../records/bytes.js";
import { writeProperties } from "./properties.js";
import { writeShapes } from "./shapes.js";
import type { Split } from "../splits.js";
import type { GraphStore } from "../store.js";
import { writeTurns } from "./turns.js";

/** The bits of a byte that is 0 in format 1. */
export const enum Trait {
  SnapsConnected = 1,
  HasShapes = 2,
  HasSplits = 4,
  HasTurns = 8,
  All = 15,
}

function traitsOf({ snap, nodes, turns }: GraphStore): number {
  return (
    (snap === "connected" ? Trait.SnapsConnected : 0) |
    (nodes.shapes.pointCount > 0 ? Trait.HasShapes : 0) |
    (nodes.splits.epoch > 0 ? Trait.HasSplits : 0) |
    (turns.exist ? Trait.HasTurns : 0)
  );
}

function axisOf(coordinates: Float64Array, axis: number, nodeCount: number): Float64Array {
  const values = new Float64Array(nodeCount);
  for (let node = 0; node < nodeCount; node++) values[node] = coordinates[2 * node + axis];
  return values;
}

function writeSplit(writer: ByteWriter, { edge, rest, to, fraction, isAtBend }: Split): void {
  for (const id of [edge, rest, to]) writer.u32(id);
  writer.f64(fraction);
  writer.u8(isAtBend);
}

export function writeGraph(writer: ByteWriter, store: GraphStore, withProperties: boolean): void {
  const { graph, nodes, columns, nodeCount, edgeCount } = store;
  writer.reserve(16 * nodeCount + (25 + 4 * graph.extraCount) * edgeCount);
  writer.u32(nodeCount);
  writer.u32(edgeCount);
  writer.u8(graph.directed);
  writer.u8(graph.geographic);
  const { coordinates } = nodes;
  writer.u8(coordinates !== undefined);
  const traits = traitsOf(store);
  writer.u8(traits);
  // From here on the large arrays are aligned, so that loading need not copy them before it checks them.
  for (const axis of coordinates ? [0, 1] : []) writer.array(axisOf(coordinates!, axis, nodeCount));
  for (const column of [graph.from, graph.to, graph.cost, graph.length])
    writer.array(column.view.subarray(0, edgeCount));
  for (const column of [graph.speed, graph.modes]) {
    writer.optional(column.exists ? column.view.subarray(0, edgeCount) : undefined, (values) => writer.array(values));
  }
  writer.list(columns.extraNames, (name) => {
    writer.text(name);
    writer.array(columns.copyOf(name));
  });
  const hasProperties = withProperties && !columns.properties.isEmpty;
  writer.optional(hasProperties ? columns.properties : undefined, (all) => writeProperties(writer, all, edgeCount));
  writer.array(graph.flags.view.subarray(0, edgeCount));
  nodes.keys.write(writer);
  if (traits & Trait.HasShapes) writeShapes(writer, store);
  if (traits & Trait.HasSplits) writer.list(nodes.splits.all, (split) => writeSplit(writer, split));
  if (traits & Trait.HasTurns) writeTurns(writer, store);
}
