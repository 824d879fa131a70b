// Packs the pieces of a graph's routes with what their edges hold now, and tells what they cost later.
import { costOfDelay, costOfEdge, durationOfEdge, EdgeFlag, STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import { directedEdge, edgeOf } from "../search/directed-edge.js";
import type { Options } from "../search/query.js";
import { type Earlier, StepSlot, type StepPacker, type Steps } from "../search/steps.js";
import { FOLLOWS_DURATION, Value } from "./edge-versions.js";
import { PieceCodec } from "./pieces.js";
import { createPieceReader, createPieceWriter } from "./saved-pieces.js";
import type { GraphStore } from "./store.js";
import { travellerAt } from "./turns/piece-delays.js";

export class GraphPacker implements StepPacker {
  readonly unpacker: PieceCodec;
  readonly #store: GraphStore;

  constructor(store: GraphStore) {
    this.#store = store;
    this.unpacker = new PieceCodec(store.columns.extraNames, store.nodes.splits);
  }

  catchUp(): boolean {
    return this.#store.turns.catchUp();
  }

  updateCosts(steps: Steps, first: number, options: Options, route?: Earlier, piece?: number): boolean {
    const traveller = travellerAt(this.#store, this.unpacker, route, piece);
    const filter = this.#store.filter.set(options);
    const lengths = this.#store.graph.length.view;
    for (let step = first; step < steps.count; step++) {
      const edge = steps.edges[step];
      const forward = steps.get(step, StepSlot.Forward);
      const cost = this.#store.nodes.splits.firstSince(edge, steps.epoch) ? Infinity : costOfEdge(filter, edge);
      steps.set(step, forward, cost, lengths[edge], durationOfEdge(filter, edge));
    }
    steps.lastTurn.fill(0);
    for (let step = 0; traveller && step < steps.count; step++) {
      const delay = traveller.take(directedEdge(steps.edges[step], steps.get(step, StepSlot.Forward) === 0));
      if (step >= first) steps.addTurn(step, costOfDelay(filter, delay), delay);
    }
    return steps.sum(StepSlot.Cost, first) < Infinity;
  }

  pack(steps: Steps, route?: Earlier, index?: number): string {
    const traveller = travellerAt(this.#store, this.unpacker, route, index);
    const { graph, edgeCount } = this.#store;
    const { piece, versions, values } = this.unpacker;
    const [from, to, flags, extras] = [graph.from.view, graph.to.view, graph.flags.view, graph.extras.view];
    const [costs, lengths, speeds] = [graph.cost.view, graph.length.view, graph.speed.exists && graph.speed.view];
    const extraCount = values.length - Value.FirstExtra;
    versions.reserve(edgeCount);
    piece.count = steps.count;
    piece.epoch = steps.epoch;
    piece.turnCount = 0;
    for (let step = 0; step < steps.count; step++) {
      const edge = steps.edges[step];
      values[Value.Cost] = flags[edge] & EdgeFlag.OwnCost ? costs[edge] : FOLLOWS_DURATION;
      values[Value.Length] = lengths[edge];
      values[Value.Speed] = speeds ? speeds[edge] : 1;
      for (let i = 0; i < extraCount; i++) values[Value.FirstExtra + i] = extras[edge * extraCount + i];
      piece.directedEdges[step] = directedEdge(edge, steps.get(step, StepSlot.Forward) === 0);
      piece.versions[step] = versions.obtain(edge, from[edge] ^ to[edge], values);
      const delay = traveller?.take(piece.directedEdges[step]);
      if (!delay) continue;
      piece.turnSteps[piece.turnCount] = step;
      piece.delays[piece.turnCount++] = delay;
    }
    piece.node = steps.count > 0 ? this.#store.headOf(piece.directedEdges[0] ^ 1, steps.epoch) : steps.nodes[0];
    return this.unpacker.encode();
  }

  unpackCostsNow(
    packed: string,
    first: number,
    options: Options,
    into: Steps,
    route?: Earlier,
    piece?: number,
  ): boolean {
    const traveller = travellerAt(this.#store, this.unpacker, route, piece);
    const { count, epoch, directedEdges } = this.unpacker.decode(packed, false);
    const { graph, filter, nodes } = this.#store;
    const struct = filter.set(options);
    const [flags, costs, { stepCosts }] = [graph.flags.view, graph.cost.view, into];
    // Without a filter, an edge that has no flags costs just what its column says.
    const plainFlags = struct.isActive ? -1 : 0;
    into.count = count;
    for (let step = first; step < count; step++) {
      const edge = edgeOf(directedEdges[step]);
      const cost = flags[edge] === plainFlags ? costs[edge] : costOfEdge(struct, edge);
      if (cost === Infinity || nodes.splits.firstSince(edge, epoch)) return false;
      stepCosts[step * STEP_SLOTS + StepSlot.Cost] = cost;
    }
    into.lastTurn.fill(0);
    for (let step = 0; traveller && step < count; step++) {
      const delay = traveller.take(directedEdges[step]);
      if (step >= first && delay === Infinity) return false;
      if (step >= first) into.addTurn(step, costOfDelay(struct, delay), delay);
    }
    return true;
  }

  allowsBucket(edge: number, options: Options): boolean | undefined {
    if (this.#store.turns.exist || this.#store.nodes.splits.firstSince(edge, 0)) return undefined;
    return costOfEdge(this.#store.filter.set(options), edge) < Infinity;
  }

  release(packed: string): void {
    const { count, versions } = this.unpacker.decode(packed);
    for (let step = 0; step < count; step++) this.unpacker.versions.release(versions[step]);
  }

  createWriter(writer: ByteWriter): (packed: string) => void {
    const write = createPieceWriter(writer, this.#store, this.unpacker);
    return (packed) => write(this.unpacker.decode(packed));
  }

  createReader(reader: ByteReader): () => string {
    const read = createPieceReader(reader, this.#store, this.unpacker);
    return () => {
      read(this.unpacker.piece);
      return this.unpacker.encode();
    };
  }
}
