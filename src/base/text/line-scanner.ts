import { show, WayfareError, type ErrorCode } from "../errors.js";
import { DECIMAL } from "./decimal.js";
import type { TextFile } from "./file.js";

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
/** Any integer of this many digits is exact in a float64. */
const EXACT_DIGITS = 15;
/** Longer fields are cut when they are made into text: no name or number is so long. */
const MAX_TEXT = 4096;

/**
 * Walks a text file line by line and field by field, straight over its bytes: plain numbers, the bulk of a large
 * file, are read without making a string. Spaces and tabs part the fields; LF, CRLF or CR ends a line; blank lines are passed
 * over. Every error names the file and the line.
 */
export class LineScanner {
  readonly #bytes: Uint8Array;
  readonly #file: TextFile;
  /** The next byte to read; never a space or a tab. */
  #position = 0;
  /** Where the field last read starts. */
  #fieldStart = 0;
  /** The number of the current line, from 1; 0 before the first. */
  #line = 0;

  constructor(file: TextFile) {
    this.#file = file;
    this.#bytes = file.bytes();
  }

  /** The size of the file in bytes, which bounds what it can hold. */
  get size(): number {
    return this.#bytes.length;
  }

  /** The number of the current line, from 1. */
  get line(): number {
    return this.#line;
  }

  /** Drops the rest of the current line and moves to the next that is not blank; false at the end of the file. */
  nextLine(): boolean {
    const bytes = this.#bytes;
    let position = this.#position;
    let line = this.#line;
    if (line === 0) line = this.#line = 1;
    else while (position < bytes.length && !isLineEnd(bytes[position])) position++;

    for (; position < bytes.length; position++) {
      const byte = bytes[position];
      if (byte === LINE_FEED || (byte === RETURN && bytes[position + 1] !== LINE_FEED)) line++;
      else if (byte !== RETURN && !isBlank(byte)) break;
    }
    this.#position = position;
    if (position === bytes.length) return false;
    this.#line = line;
    return true;
  }

  /** Whether the current line has another field. */
  hasField(): boolean {
    return this.#position < this.#bytes.length && !isLineEnd(this.#bytes[this.#position]);
  }

  /** The number of fields left on the current line. */
  countFields(): number {
    const position = this.#position;
    let count = 0;
    for (; this.hasField(); count++) this.#skipField();
    this.#position = position;
    return count;
  }

  /** Whether the next field starts with this sign, or this lower-case letter in either case. */
  startsWith(letter: string): boolean {
    return (this.#bytes[this.#position] | 0x20) === letter.charCodeAt(0);
  }

  /** Moves past the next field if it is this lower-case word, in any case. */
  accept(word: string): boolean {
    const bytes = this.#bytes;
    const start = this.#position;
    for (let i = 0; i < word.length; i++) if ((bytes[start + i] | 0x20) !== word.charCodeAt(i)) return false;
    if (!this.#endsField(start + word.length)) return false;
    this.#advance(start + word.length);
    return true;
  }

  /** Moves past this byte if it is all that is left of the line. */
  acceptLast(byte: number): boolean {
    const position = this.#position;
    if (this.#bytes[position] !== byte) return false;
    this.#advance(position + 1);
    if (!this.hasField()) return true;
    this.#position = position;
    return false;
  }

  /** The next field, as a view of the file's bytes. */
  field(what: string): Uint8Array {
    if (!this.hasField()) throw this.error(`${what} is missing`);
    const start = this.#position;
    return this.#bytes.subarray(start, this.#skipField());
  }

  /** The next field as text. */
  word(what: string): string {
    return this.textOf(this.field(what));
  }

  /** A part of a field as text. */
  textOf(bytes: Uint8Array): string {
    return this.#file.textOf(bytes.subarray(0, MAX_TEXT));
  }

  /** The next field as a number from `least` to `most`, with or without a fraction and an exponent. */
  number(what: string, least = 0, most = Number.MAX_VALUE): number {
    const value = this.#number(what);
    if (value >= least && value <= most) return value;
    throw this.#unfit(what, `a number ${range(least, most)}`);
  }

  /** The next field as a whole number from `least` to `most`. */
  whole(what: string, least = 0, most = Number.MAX_VALUE): number {
    const value = this.#number(what);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw this.#unfit(what, `a whole number ${range(least, most)}`);
  }

  /** Refuses anything more on the current line. */
  endLine(): void {
    if (this.hasField()) throw this.unexpected("the end of the line");
  }

  /** The error for a next field that is not the one `wanted`. */
  unexpected(wanted: string): WayfareError {
    return this.error(`expected ${wanted}, not ${this.hasField() ? show(this.word(wanted)) : "the end of the line"}`);
  }

  /** An error at the current line; at the end of the file, that is the last that was not blank. */
  error(message: string, code: ErrorCode = "parse", line = this.#line): WayfareError {
    return new WayfareError(code, `${this.#file.name}, line ${line}: ${message}`);
  }

  /** Refuses a size that the file claims, before anything is allocated for it. */
  checkLimit(count: number, limit: number, what: string): void {
    if (count > limit) throw this.error(`${count} ${what} are more than the ${limit} that a map can hold`, "limit");
  }

  /** The next field's value; NaN if it is no number. */
  #number(what: string): number {
    const bytes = this.#bytes;
    const negative = bytes[this.#position] === MINUS;
    const start = this.#position + (negative ? 1 : 0);
    let end = start;
    let value = 0;
    while (end < bytes.length && bytes[end] >= ZERO && bytes[end] <= NINE) value = value * 10 + (bytes[end++] - ZERO);
    // Both the digits and the power of ten are exact, so their quotient is rounded as `Number` would round.
    if (end > start && bytes[end] === POINT) {
      let scale = 1;
      for (end++; bytes[end] >= ZERO && bytes[end] <= NINE; scale *= 10) value = value * 10 + (bytes[end++] - ZERO);
      value /= scale;
    }

    if (end > start && end - start <= EXACT_DIGITS && this.#endsField(end)) {
      this.#advance(end);
      return negative ? 0 - value : value;
    }
    const text = this.word(what);
    return text.length < MAX_TEXT && DECIMAL.test(text) ? Number(text) : NaN;
  }

  #unfit(what: string, wanted: string): WayfareError {
    this.#position = this.#fieldStart;
    return this.error(`${what} must be ${wanted}, not ${show(this.word(what))}`);
  }

  #endsField(position: number): boolean {
    return position >= this.#bytes.length || isBlank(this.#bytes[position]) || isLineEnd(this.#bytes[position]);
  }

  /** Moves past the next field and returns where it ends. */
  #skipField(): number {
    let end = this.#position;
    while (!this.#endsField(end)) end++;
    this.#advance(end);
    return end;
  }

  /** Moves past a field that stops at `end`, and the blanks after it. */
  #advance(end: number): void {
    const bytes = this.#bytes;
    while (end < bytes.length && isBlank(bytes[end])) end++;
    this.#fieldStart = this.#position;
    this.#position = end;
  }
}

function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB;
}

function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === RETURN;
}

function range(least: number, most: number): string {
  const brief = (bound: number): string => String(bound).replace(/(\.\d)\d*e\+/, "$1e");
  if (least === -Number.MAX_VALUE) return "that is finite";
  return most === Number.MAX_VALUE ? `of ${least} or more` : `from ${brief(least)} to ${brief(most)}`;
}
