// Turn rules in a graph's save. docs/saved-formats.md has the layout.
import { checkAmount } from "../../base/checks.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import { readNumber, unzigzag, writeNumber, zigzag } from "../../records/varint.js";
import { isBackward } from "../../search/directed-edge.js";
import type { GraphStore } from "../store.js";

export function writeTurns(writer: ByteWriter, { graph, turns, edgeCount }: GraphStore): void {
  writer.f32(turns.uTurnCost);
  for (let last = 0; last < 2 * edgeCount; last += graph.directed ? 2 : 1) {
    const after = turns.rules.turnsAfter(last);
    writer.varint(after.length / 2);
    for (let i = 0; i < after.length; i += 2) {
      writer.varint(zigzag(after[i] - last));
      writeNumber(writer, after[i + 1]);
    }
  }
  writer.list([...turns.rules.sequences.values()], ({ edges, delay }) => {
    writer.list(edges, (directed) => writer.varint(directed));
    writeNumber(writer, delay);
  });
}

export function readTurns(reader: ByteReader, store: GraphStore): void {
  const { graph, turns, edgeCount } = store;
  const follows = (directed: number, i: number, edges: number[]): boolean =>
    directed >= 0 &&
    directed < 2 * edgeCount &&
    !(graph.directed && isBackward(directed)) &&
    (i === 0 || store.headOf(edges[i - 1]) === store.headOf(directed ^ 1));
  const readRule = (edges: number[]): void => {
    if (edges.length < 2 || !edges.every(follows)) throw corrupt("the edges of a turn do not join");
    turns.add(edges, checkAmount(readNumber(reader), "A turn's delay"));
  };
  turns.uTurnCost = checkAmount(reader.f32(), "uTurnCost");
  for (let last = 0; last < 2 * edgeCount; last += graph.directed ? 2 : 1)
    for (let count = reader.varint(); count > 0; count--) readRule([last, last + unzigzag(reader.varint())]);
  reader.list(() => readRule(reader.list(() => reader.varint())));
}
