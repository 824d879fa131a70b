// Reads a graph's body from a save, through the checks that a user's input gets.
import { MAX_EDGES, MAX_NODES } from "../../base/limits.js";
import { EdgeFlag } from "../../kernel/generated/bindings.js";
import { type ByteReader, corrupt } from "../../records/bytes.js";
import { asLoaded, checkFullyRead, restoring } from "../../records/envelope.js";
import { Keys } from "../../records/keys.js";
import { buildGraph } from "../build.js";
import type { GraphCore } from "../core.js";
import type { GraphStore } from "../store.js";
import type { GraphFields } from "../types.js";
import { readProperties } from "./properties.js";
import { readShapes } from "./shapes.js";
import { readTurns } from "./turns.js";
import { Trait } from "./write.js";

const KNOWN_FLAGS =
  EdgeFlag.Closed | EdgeFlag.Removed | EdgeFlag.OwnCost | EdgeFlag.LengthIsCost | EdgeFlag.Unsnappable;

function readSplit(reader: ByteReader, { graph, nodes, nodeCount, edgeCount }: GraphStore): void {
  const [edge, rest, to, fraction, isAtBend] = [reader.u32(), reader.u32(), reader.u32(), reader.f64(), reader.flag()];
  const hasIds = edge < rest && rest >= nodes.splits.epoch && rest < edgeCount && to < nodeCount;
  if (!hasIds || !(fraction > 0 && fraction < 1)) throw corrupt("a split of an edge does not fit the graph");
  nodes.splits.add({ edge, from: graph.from.view[edge], to, fraction, node: graph.from.view[rest], rest, isAtBend });
}

function checkFlags(flags: Uint8Array): void {
  for (let edge = 0; edge < flags.length; edge++) {
    if (flags[edge] & ~KNOWN_FLAGS) throw corrupt(`edge ${edge} has unknown flags`);
  }
}

export function readGraph(reader: ByteReader): GraphCore {
  const [nodeCount, edgeCount] = [reader.u32(), reader.u32()];
  if (nodeCount > MAX_NODES || edgeCount > MAX_EDGES)
    throw corrupt(`${nodeCount} nodes and ${edgeCount} edges are beyond the limits`);
  const [directed, geographic, placed] = [reader.flag(), reader.flag(), reader.flag()];
  const traits = reader.u8();
  if (traits > (reader.version < 2 ? 0 : Trait.All)) throw corrupt("the graph has traits that are unknown");
  const readColumn = (): Float32Array => reader.borrow(Float32Array, edgeCount);
  const fields: GraphFields = {
    nodeCount,
    directed,
    geographic,
    snap: traits & Trait.SnapsConnected ? "connected" : "nearest",
    x: placed ? reader.borrow(Float64Array, nodeCount) : undefined,
    y: placed ? reader.borrow(Float64Array, nodeCount) : undefined,
    from: reader.borrow(Int32Array, edgeCount),
    to: reader.borrow(Int32Array, edgeCount),
    cost: readColumn(),
    length: readColumn(),
    speed: reader.optional(readColumn),
    modes: reader.optional(() => reader.array(Uint32Array, edgeCount)),
    columns: Object.fromEntries(reader.list(() => [reader.text(), readColumn()])),
    properties: reader.optional(() => readProperties(reader, edgeCount)),
  };
  const flags = reader.borrow(Uint8Array, edgeCount);
  checkFlags(flags);
  const keys = asLoaded(() => Keys.read(reader, nodeCount));
  const shapes = traits & Trait.HasShapes ? readShapes(reader, fields) : undefined;
  const core = asLoaded(() => buildGraph(fields, { keys, flags, shapes }));
  return restoring(core, () => {
    if (traits & Trait.HasSplits) reader.list(() => readSplit(reader, core.store));
    if (traits & Trait.HasTurns) readTurns(reader, core.store);
    core.preparation.read(reader);
    checkFullyRead(reader);
  });
}
