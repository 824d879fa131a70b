// Turn rules in a graph's save. docs/saved-formats.md has the layout.
import { checkAmount } from "../../base/checks.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import { isBackward } from "../../search/directed-edge.js";
import type { GraphStore } from "../store.js";

export function writeTurns(writer: ByteWriter, { turns }: GraphStore): void {
  writer.f32(turns.uTurnCost);
  writer.list(turns.rules.all, ({ edges, delay }) => {
    writer.list(edges, (directed) => writer.varint(directed));
    writer.f32(delay);
  });
}

export function readTurns(reader: ByteReader, store: GraphStore): void {
  const { graph, turns, edgeCount } = store;
  turns.uTurnCost = checkAmount(reader.f32(), "uTurnCost");
  reader.list(() => {
    const edges = reader.list(() => reader.varint());
    const follows = (directed: number, i: number): boolean =>
      directed < 2 * edgeCount &&
      !(graph.directed && isBackward(directed)) &&
      (i === 0 || store.headOf(edges[i - 1]) === store.headOf(directed ^ 1));
    if (edges.length < 2 || !edges.every(follows)) throw corrupt("the edges of a turn do not join");
    turns.rules.checkRoom(1);
    turns.set(edges, checkAmount(reader.f32(), "A turn's delay"));
  });
}
