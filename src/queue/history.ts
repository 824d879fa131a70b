// The latest edits of a map. A position is a count of edits, and stands for the map as it was then.
import { checkWhole } from "../base/checks.js";
import { countLeading } from "../base/sorted.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import { readNumber, writeNumber } from "../records/varint.js";
import { type Block, type Edit, Effect } from "../search/edit.js";

/** More edits than this, with one effect, count as an edit of the whole map. */
export const KEPT_EDITS = 4096;

/** The edits that had one effect. Each has its own list, so that many rises do not push out the few closings. */
class EffectLog {
  readonly effect: Effect;
  /** The position after the last edit that may have affected the whole map. */
  wholeAt = 0;
  /** The blocks of those since, each with the position after it. */
  positions: number[] = [];
  blocks: Block[] = [];

  constructor(effect: Effect) {
    this.effect = effect;
  }

  get lastAt(): number {
    return this.positions.at(-1) ?? this.wholeAt;
  }

  indexAfter(position: number): number {
    return countLeading(this.positions, (each) => each <= position);
  }

  /** Forgets the blocks before an index. */
  #forget(end: number): void {
    this.wholeAt = this.positions[end - 1];
    this.positions = this.positions.slice(end);
    this.blocks = this.blocks.slice(end);
  }

  add(position: number, block: Block | undefined): void {
    const count = this.positions.push(position);
    if (!block) return this.#forget(count);
    this.blocks.push(block);
    if (count > 2 * KEPT_EDITS) this.#forget(KEPT_EDITS);
  }
}

export class EditHistory {
  /** The map as it is now. */
  position = 0;
  readonly #logs = [Effect.Closes, Effect.Opens, Effect.Raises, Effect.Lowers].map((effect) => new EffectLog(effect));

  add({ effect, block, also }: Pick<Edit, "effect" | "block" | "also">): void {
    also?.forEach((part) => this.add(part));
    if (effect === Effect.None) return;
    this.position++;
    for (const log of this.#logs) if (effect & log.effect) log.add(this.position, block);
  }

  /** Adds the edits that another history has had since one of its positions. */
  append(other: EditHistory, since: number): void {
    const offset = this.position - since;
    other.#logs.forEach((log, i) => {
      if (log.wholeAt > since) this.#logs[i].add(log.wholeAt + offset, undefined);
      for (let k = log.indexAfter(since); k < log.blocks.length; k++)
        this.#logs[i].add(log.positions[k] + offset, log.blocks[k]);
    });
    this.position = other.position + offset;
  }

  effectsSince(position: number): Effect {
    let effects = Effect.None;
    for (const log of this.#logs) if (log.lastAt > position) effects |= log.effect;
    return effects;
  }

  /** The blocks of the edits since a position that had one of some effects; `undefined` for the whole map. */
  blocksSince(position: number, effects: Effect): Block[] | undefined {
    let blocks: Block[] = [];
    for (const log of this.#logs) {
      if (!(log.effect & effects) || log.lastAt <= position) continue;
      const first = log.indexAfter(position);
      if (log.wholeAt > position || log.blocks.length - first > KEPT_EDITS) return undefined;
      blocks = blocks.concat(log.blocks.slice(first));
    }
    return blocks;
  }

  /** Leaves out the blocks up to `oldest`. */
  write(writer: ByteWriter, oldest: number): void {
    writeNumber(writer, this.position);
    for (const log of this.#logs) {
      const first = Math.max(log.indexAfter(oldest), log.blocks.length - KEPT_EDITS);
      writeNumber(writer, log.positions[first - 1] ?? log.wholeAt);
      writer.u32(log.blocks.length - first);
      for (let k = first; k < log.blocks.length; k++) {
        const { first: element, width, height } = log.blocks[k];
        for (const value of [log.positions[k], element, width, height]) writeNumber(writer, value);
      }
    }
  }

  readPosition(reader: ByteReader, least = 0): number {
    return checkWhole(readNumber(reader), least, this.position, "A count of edits");
  }

  /** Into a new history. */
  read(reader: ByteReader, elementCount: number): void {
    this.position = checkWhole(readNumber(reader), 0, 2 ** 52, "A count of edits");
    const readUpTo = (most: number): number => checkWhole(readNumber(reader), 0, most, "A part of an edit");
    for (const log of this.#logs) {
      log.wholeAt = this.readPosition(reader);
      reader.list(() => {
        const position = this.readPosition(reader, log.lastAt + 1);
        log.add(position, {
          first: readUpTo(elementCount - 1),
          width: readUpTo(elementCount),
          height: readUpTo(elementCount),
        });
      });
    }
  }
}
