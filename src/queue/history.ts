// The latest edits of a map. A position is a count of edits, and stands for the map as it was then.
import { checkWhole } from "../base/checks.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import { readNumber, writeNumber } from "../records/varint.js";
import { type Block, type Edit, Effect } from "../search/edit.js";

const EFFECTS = [Effect.Closes, Effect.Opens, Effect.Raises, Effect.Lowers];
/** Of older edits only the effects are known. */
export const KEPT_EDITS = 4096;
/** The effect, and the block's first element, width and height. A width of 0 stands for the whole map. */
const SLOTS = 4;

export class EditHistory {
  /** The map as it is now. */
  position = 0;
  /** For each of `EFFECTS`, the position after the last edit that had it. */
  readonly #positionOfEffect = [0, 0, 0, 0];
  #ring: Int32Array | undefined;

  #slotOf(position: number): number {
    this.#ring ??= new Int32Array(SLOTS * KEPT_EDITS);
    return SLOTS * (position % KEPT_EDITS);
  }

  add({ effect, block, also }: Pick<Edit, "effect" | "block" | "also">): void {
    also?.forEach((part) => this.add(part));
    if (effect === Effect.None) return;
    const slot = this.#slotOf(this.position++);
    this.#ring!.set([effect, block?.first ?? 0, block?.width ?? 0, block?.height ?? 0], slot);
    for (let i = 0; i < EFFECTS.length; i++) if (effect & EFFECTS[i]) this.#positionOfEffect[i] = this.position;
  }

  effectsSince(position: number): Effect {
    let effects = Effect.None;
    for (let i = 0; i < EFFECTS.length; i++) if (this.#positionOfEffect[i] > position) effects |= EFFECTS[i];
    return effects;
  }

  /** The blocks of the edits since a position that had one of some effects; `undefined` for the whole map. */
  blocksSince(position: number, effects: Effect): Block[] | undefined {
    const blocks: Block[] = [];
    if (!(this.effectsSince(position) & effects)) return blocks;
    if (this.position - position > KEPT_EDITS) return undefined;
    for (; position < this.position; position++) {
      const slot = this.#slotOf(position);
      const ring = this.#ring!;
      if (!(ring[slot] & effects)) continue;
      if (ring[slot + 2] === 0) return undefined;
      blocks.push({ first: ring[slot + 1], width: ring[slot + 2], height: ring[slot + 3] });
    }
    return blocks;
  }

  /** Leaves out the blocks before `oldest`. */
  write(writer: ByteWriter, oldest: number): void {
    const count = Math.min(this.position - oldest, KEPT_EDITS);
    for (const value of [this.position, ...this.#positionOfEffect, count]) writeNumber(writer, value);
    for (let position = this.position - count; position < this.position; position++) {
      const slot = this.#slotOf(position);
      for (let i = 0; i < SLOTS; i++) writer.varint(this.#ring![slot + i]);
    }
  }

  readPosition(reader: ByteReader): number {
    return checkWhole(readNumber(reader), 0, this.position, "A count of edits");
  }

  /** Into a new history. */
  read(reader: ByteReader, elementCount: number): void {
    this.position = checkWhole(readNumber(reader), 0, 2 ** 52, "A count of edits");
    for (let i = 0; i < EFFECTS.length; i++) this.#positionOfEffect[i] = this.readPosition(reader);
    for (let position = this.position - this.readPosition(reader); position < this.position; position++) {
      const slot = this.#slotOf(position);
      const limits = [Effect.Any, Math.max(elementCount - 1, 0), elementCount, elementCount];
      limits.forEach((most, i) => (this.#ring![slot + i] = checkWhole(reader.varint(), 0, most, "A part of an edit")));
    }
  }
}
