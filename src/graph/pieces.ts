// A piece of a graph's route, in a string: the first node, the count of steps, the epoch, the directed edges, and their
// versions, and then the turns that have a delay. Both lists hold the difference to the number before. A step's costs follow from its version and the
// profile.
import { MAX_FLOAT32 } from "../base/limits.js";
import { MAX_VARINT_BYTES, StringReader, StringWriter, unzigzag, zigzag } from "../records/varint.js";
import { edgeOf, isBackward } from "../search/directed-edge.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import type { Options } from "../search/query.js";
import { PIECE_STEPS, type Steps, type StepUnpacker } from "../search/steps.js";
import { EdgeVersions, FOLLOWS_DURATION, Value } from "./edge-versions.js";
import type { Splits } from "./splits.js";

export class Piece {
  node = 0;
  count = 0;
  epoch = 0;
  readonly directedEdges = new Int32Array(PIECE_STEPS);
  readonly versions = new Int32Array(PIECE_STEPS);
  /** The steps whose turns have a delay, and those delays. */
  turnCount = 0;
  readonly turnSteps = new Uint8Array(PIECE_STEPS);
  readonly delays = new Float32Array(PIECE_STEPS);
  readonly delayBits = new Uint32Array(this.delays.buffer);
}

const NO_NAMES: readonly string[] = [];

/** It outlives the graph. */
export class PieceCodec implements StepUnpacker {
  readonly versions = new EdgeVersions();
  /** What `decode` fills, and `encode` reads. */
  readonly piece = new Piece();
  readonly #extraNames: readonly string[];
  readonly #splits: Splits;
  readonly #writer = new StringWriter(MAX_VARINT_BYTES * (4 + 4 * PIECE_STEPS));
  #values = new Float32Array(0);

  /** Both are the graph's own lists, which only grow. */
  constructor(extraNames: readonly string[], splits: Splits) {
    this.#extraNames = extraNames;
    this.#splits = splits;
  }

  /** The node at the other end of an edge that has a version. */
  across(edge: number, node: number, epoch: number): number {
    const split = this.#splits.firstSince(edge, epoch);
    return split ? node ^ split.from ^ split.to : this.versions.across(edge, node);
  }

  /** Room for the values of one version. */
  get values(): Float32Array {
    const width = Value.FirstExtra + this.#extraNames.length;
    return this.#values.length === width ? this.#values : (this.#values = new Float32Array(width));
  }

  encode(): string {
    const { node, count, epoch, directedEdges, versions } = this.piece;
    const writer = this.#writer;
    writer.varint(node);
    writer.varint(count);
    writer.varint(epoch);
    for (let i = 0, last = 0; i < count; last = directedEdges[i++]) writer.varint(zigzag(directedEdges[i] - last));
    for (let i = 0, last = 0; i < count; last = versions[i++]) writer.varint(zigzag(versions[i] - last));
    writer.varint(this.piece.turnCount);
    for (let i = 0; i < this.piece.turnCount; i++) {
      writer.varint(this.piece.turnSteps[i]);
      writer.varint(this.piece.delayBits[i]);
    }
    return writer.take();
  }

  decode(packed: string, withVersions = true): Piece {
    const { piece } = this;
    const reader = new StringReader(packed);
    piece.node = reader.varint();
    const count = (piece.count = reader.varint());
    piece.epoch = reader.varint();
    for (let i = 0, last = 0; i < count; i++) piece.directedEdges[i] = last += unzigzag(reader.varint());
    for (let i = 0, last = 0; i < count && withVersions; i++) piece.versions[i] = last += unzigzag(reader.varint());
    piece.turnCount = withVersions ? reader.varint() : 0;
    for (let i = 0; i < piece.turnCount; i++) {
      piece.turnSteps[i] = reader.varint();
      piece.delayBits[i] = reader.varint();
    }
    return piece;
  }

  /** The sums are those of the kernel's `GraphFilter`, term for term. */
  unpack(packed: string, { profile }: Options, into: Steps): void {
    const { node, count, epoch, directedEdges, versions } = this.decode(packed);
    const { values } = this;
    const weights = profile?.weights ?? DEFAULT_WEIGHTS;
    const maxSpeed = profile?.maxSpeed ?? Infinity;
    const { cost: costWeight = 0, length: lengthWeight = 0, duration: durationWeight = 0 } = weights;
    const names = this.#extraNames;
    const extras = profile
      ? Object.keys(weights).filter((name) => weights[name] > 0 && names.includes(name))
      : NO_NAMES;
    const indexes = extras.map((name) => Value.FirstExtra + names.indexOf(name));
    into.count = count;
    into.epoch = epoch;
    into.nodes[0] = node;
    for (let step = 0; step < count; step++) {
      this.versions.read(versions[step], values);
      const length = values[Value.Length];
      const speed = values[Value.Speed];
      const duration = length / Math.min(speed, maxSpeed);
      let own = values[Value.Cost];
      if (own === FOLLOWS_DURATION) own = speed > maxSpeed ? duration : Math.min(Math.fround(duration), MAX_FLOAT32);
      let cost = costWeight * own;
      if (lengthWeight > 0) cost += lengthWeight * length;
      if (durationWeight > 0) cost += durationWeight * duration;
      for (let i = 0; i < extras.length; i++) cost += weights[extras[i]] * values[indexes[i]];
      const edge = (into.edges[step] = edgeOf(directedEdges[step]));
      into.nodes[step + 1] = this.across(edge, into.nodes[step], epoch);
      into.set(step, isBackward(directedEdges[step]) ? 0 : 1, cost, length, duration);
    }
    into.lastTurn.fill(0);
    for (let i = 0, { turnCount, turnSteps, delays } = this.piece; i < turnCount; i++)
      into.addTurn(
        turnSteps[i],
        delays[i] === Infinity ? Infinity : delays[i] * (costWeight + durationWeight),
        delays[i],
      );
  }
}
