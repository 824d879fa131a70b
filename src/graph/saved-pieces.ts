// The pieces of a graph's routes in a save. docs/saved-formats.md has the layout.
//
// A choice is a version of a directed edge. Each node has a list of the choices that earlier steps have made there, so
// most steps are one byte: a place in that list, counted from its end.
import { checkAmount, checkWhole } from "../base/checks.js";
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { edgeOf, isBackward } from "../search/directed-edge.js";
import { PIECE_STEPS } from "../search/steps.js";
import { FOLLOWS_DURATION, Value } from "./edge-versions.js";
import type { Piece, PieceCodec } from "./pieces.js";
import type { GraphStore } from "./store.js";

/** A step's code is this for a directed edge that is new. Else it is twice a place, plus 1 or 2. */
const NEW_EDGE = 0;
const SAME_VERSION = 1;
const NEW_VERSION = 2;
/** A mask says which of so many values follow. */
const MASK_BITS = 7;

/** The count of steps and that of turns share a number. */
const TURN_UNIT = 256;

/** The choices at each node, as pairs of a directed edge and a version. */
type Choices = (number[] | undefined)[];

/** Writes the values that differ from those before, which for a new edge are `FOLLOWS_DURATION` and then all 0. */
function writeChanges(writer: ByteWriter, before: Float32Array, values: Float32Array): void {
  for (let first = 0; first < values.length; first += MASK_BITS) {
    const end = Math.min(first + MASK_BITS, values.length);
    let mask = 0;
    for (let i = first; i < end; i++) if (values[i] !== before[i]) mask |= 1 << (i - first);
    writer.u8(mask);
    for (let i = first; i < end; i++) if (values[i] !== before[i]) writer.f32(values[i]);
  }
}

function blank(values: Float32Array): Float32Array {
  values.fill(0)[Value.Cost] = FOLLOWS_DURATION;
  return values;
}

/** The index of the last choice with a directed edge, and if given a version; negative if there is none. */
function lastChoice(choices: readonly number[], directed: number, version?: number): number {
  let at = choices.length - 2;
  while (at >= 0 && (choices[at] !== directed || (version !== undefined && choices[at + 1] !== version))) at -= 2;
  return at;
}

export function createPieceWriter(writer: ByteWriter, store: GraphStore, codec: PieceCodec): (piece: Piece) => void {
  const table = codec.versions;
  const hasEpochs = store.nodes.splits.epoch > 0;
  const { extraNames } = store.columns;
  const [before, values] = [0, 1].map(() => new Float32Array(Value.FirstExtra + extraNames.length));
  const choicesAt: Choices = [];
  writer.list(extraNames, (name) => writer.text(name));
  writer.u8(hasEpochs);
  return ({ node, count, epoch, directedEdges, versions, turnCount, turnSteps, delays }) => {
    writer.varint(node);
    writer.varint(turnCount * TURN_UNIT + count);
    if (hasEpochs) writer.varint(epoch);
    for (let i = 0; i < turnCount; i++) {
      writer.u8(turnSteps[i]);
      writer.f32(delays[i]);
    }
    for (let step = 0; step < count; step++) {
      const [directed, version] = [directedEdges[step], versions[step]];
      const choices = (choicesAt[node] ??= []);
      node = codec.across(edgeOf(directed), node, epoch);
      let at = lastChoice(choices, directed, version);
      if (at >= 0) {
        writer.varint(choices.length - 2 - at + SAME_VERSION);
        continue;
      }
      at = lastChoice(choices, directed);
      writer.varint(at < 0 ? NEW_EDGE : choices.length - 2 - at + NEW_VERSION);
      if (at < 0) writer.varint(directed);
      writeChanges(writer, at < 0 ? blank(before) : table.read(choices[at + 1], before), table.read(version, values));
      remember(choices, directed, version);
    }
  };
}

/** A node remembers so many choices, which keeps a step's code in one byte and a hub from taking long. */
const MAX_CHOICES = 63;

function remember(choices: number[], directed: number, version: number): void {
  if (choices.push(directed, version) > 2 * MAX_CHOICES) choices.splice(0, 2);
}

export function createPieceReader(reader: ByteReader, store: GraphStore, codec: PieceCodec): (into: Piece) => void {
  const table = codec.versions;
  const { columns, graph, nodeCount, edgeCount } = store;
  // Where each saved value goes. The map may have its columns in another order, or lack one.
  const extras = reader.list(() => columns.extraNames.indexOf(reader.text()));
  const hasEpochs = reader.flag();
  const indexes = [Value.Cost, Value.Length, Value.Speed, ...extras.map((i) => (i < 0 ? i : Value.FirstExtra + i))];
  const values = new Float32Array(Value.FirstExtra + columns.extraNames.length);
  const choicesAt: Choices = [];
  table.reserve(edgeCount);

  function readChanges(): void {
    for (let i = 0, mask = 0; i < indexes.length; i++, mask >>= 1) {
      if (i % MASK_BITS === 0) mask = reader.u8();
      if ((mask & 1) === 0) continue;
      const value = reader.f32();
      if (i !== Value.Cost || value !== FOLLOWS_DURATION) checkAmount(value, "A value of an edge");
      if (indexes[i] >= 0) values[indexes[i]] = value;
    }
  }

  function readStep(node: number, into: Piece, step: number): void {
    const choices = (choicesAt[node] ??= []);
    const code = reader.varint();
    const at = choices.length - 2 - ((code - 1) & ~1);
    if (code !== NEW_EDGE && !(at >= 0 && code <= 2 * MAX_CHOICES)) throw corrupt("a path makes an unknown choice");
    const directed = (into.directedEdges[step] = code === NEW_EDGE ? reader.varint() : choices[at]);
    if (code % 2 === SAME_VERSION) return void (into.versions[step] = table.retain(choices[at + 1]));
    const edge = checkWhole(directed >>> 1, 0, edgeCount - 1, "A path's edge");
    if (store.headOf(directed ^ 1, into.epoch) !== node || (graph.directed && isBackward(directed)))
      throw corrupt("a path has an edge that does not leave its node");
    if (code === NEW_EDGE) blank(values);
    else table.read(choices[at + 1], values);
    readChanges();
    into.versions[step] = table.obtain(edge, graph.from.view[edge] ^ graph.to.view[edge], values);
    remember(choices, directed, into.versions[step]);
  }

  return (into) => {
    let node = (into.node = checkWhole(reader.varint(), 0, nodeCount - 1, "A path's node"));
    const counts = reader.varint();
    into.count = checkWhole(counts % TURN_UNIT, 0, PIECE_STEPS, "A count of steps");
    into.turnCount = checkWhole(Math.floor(counts / TURN_UNIT), 0, into.count, "A count of turns");
    into.epoch = hasEpochs ? reader.varint() : 0;
    for (let i = 0; i < into.turnCount; i++) {
      into.turnSteps[i] = checkWhole(reader.u8(), 0, into.count - 1, "The step of a turn");
      into.delays[i] = checkAmount(reader.f32(), "A turn's delay");
    }
    for (let step = 0; step < into.count; step++) {
      readStep(node, into, step);
      node = codec.across(edgeOf(into.directedEdges[step]), node, into.epoch);
    }
  };
}
