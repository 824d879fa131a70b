// Packs the pieces of routes on a mesh. A piece is its count of steps, and for each waypoint its polygon, its slots, and
// after a link that one's cost.
import { type ByteReader, type ByteWriter, corrupt } from "../records/bytes.js";
import { MAX_VARINT_BYTES, readNumber, StringReader, StringWriter, writeNumber } from "../records/varint.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import { Waypoint } from "../search/route.js";
import { PIECE_STEPS, type StepPacker, Steps, StepSlot, type StepUnpacker } from "../search/steps.js";
import { isWalkable } from "./moves.js";
import { lengthOfStepTo } from "./routes.js";
import type { MeshParts } from "./searcher.js";

/** A number takes up to three varints. */
const MAX_PIECE_BYTES = (PIECE_STEPS + 2) * (Waypoint.Slots + 2) * 3 * MAX_VARINT_BYTES;

class WaypointUnpacker implements StepUnpacker {
  readonly #waypoints = new Float64Array((PIECE_STEPS + 1) * Waypoint.Slots);

  unpack(packed: string, _options: Options, into: Steps): void {
    const source = new StringReader(packed);
    into.count = Math.min(source.varint(), PIECE_STEPS);
    const waypoints = (into.waypoints = this.#waypoints.subarray(0, (into.count + 1) * Waypoint.Slots));
    for (let i = 0, at = 0; i <= into.count; i++, at += Waypoint.Slots) {
      into.nodes[i] = source.varint();
      for (let slot = 0; slot < Waypoint.Link; slot++) waypoints[at + slot] = readNumber(source);
      const link = (waypoints[at + Waypoint.Link] = readNumber(source) - 1);
      if (i === 0) continue;
      const distance = lengthOfStepTo(waypoints, at);
      const cost = link < 0 ? distance : readNumber(source);
      into.set(i - 1, 1, cost, distance, cost);
    }
  }
}

export class MeshPacker implements StepPacker {
  readonly unpacker = new WaypointUnpacker();
  readonly #parts: MeshParts;
  readonly #sink = new StringWriter(MAX_PIECE_BYTES);

  constructor(parts: MeshParts) {
    this.#parts = parts;
  }

  /** No edit changes what a step costs. */
  updateCosts({ waypoints, nodes }: Steps, first: number): boolean {
    return isWalkable(this.#parts, waypoints!, nodes, first);
  }

  pack(steps: Steps): string {
    const [sink, waypoints] = [this.#sink, steps.waypoints!];
    sink.varint(steps.count);
    for (let i = 0, at = 0; i <= steps.count; i++, at += Waypoint.Slots) {
      sink.varint(steps.nodes[i]);
      for (let slot = 0; slot < Waypoint.Link; slot++) writeNumber(sink, waypoints[at + slot]);
      writeNumber(sink, waypoints[at + Waypoint.Link] + 1);
      if (i > 0 && waypoints[at + Waypoint.Link] >= 0) writeNumber(sink, steps.get(i - 1, StepSlot.Cost));
    }
    return sink.take();
  }

  unpackCostsNow(packed: string, first: number, options: Options, into: Steps): boolean {
    this.unpacker.unpack(packed, options, into);
    return this.updateCosts(into, first);
  }

  createWriter(writer: ByteWriter): (packed: string) => void {
    return (packed) => {
      writer.varint(packed.length);
      for (let i = 0; i < packed.length; i++) writer.u8(packed.charCodeAt(i));
    };
  }

  createReader(reader: ByteReader): () => string {
    const steps = new Steps();
    return () => {
      const length = reader.varint();
      const packed = length <= MAX_PIECE_BYTES ? String.fromCharCode(...reader.borrow(Uint8Array, length)) : "";
      this.unpacker.unpack(packed, DEFAULT_OPTIONS, steps);
      const isOnMesh = steps.nodes
        .subarray(0, steps.count + 1)
        .every((node) => node >= 0 && node < this.#parts.store.baseCount);
      const hasAmounts = steps.waypoints!.every(Number.isFinite) && steps.sum(StepSlot.Cost) >= 0;
      if (!isOnMesh || !hasAmounts || this.pack(steps) !== packed) throw corrupt("a path does not fit the mesh");
      return packed;
    };
  }
}
