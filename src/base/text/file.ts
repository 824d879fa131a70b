// Turns whatever a reader is handed into text.
import Encoding from "encoding-japanese";
import { asBytes } from "../bytes.js";
import { invalid, show, WayfareError } from "../errors.js";
import { type ReaderWarning, type Warn, warnerOf } from "../warnings.js";
import { decoder, encode } from "./codecs.js";
import { unpacked } from "./gzip.js";

/** A file's contents: text, or bytes, which may be packed with gzip. */
export type FileInput = string | ArrayBufferView | ArrayBuffer;

/** The options that every reader takes. */
export interface ReaderOptions {
  /** The encoding of the bytes, as `TextDecoder` names it. Unless set, it is UTF-8, UTF-16 or else Windows-1252. */
  encoding?: string;
  /** Told of whatever was guessed, defaulted or left out that can change a route. */
  onWarning?: (warning: ReaderWarning) => void;
}

export const READER_OPTIONS = ["encoding", "onWarning"] as const;

export function isFileInput(value: unknown): value is FileInput {
  return typeof value === "string" || asBytes(value) !== undefined;
}

/** Engines limit a string to about 512 MiB. */
const MAX_MEBIBYTES = 500;
/** Small enough that what is made of a chunk dies young. */
const CHUNK_LENGTH = 2 ** 16;
const LINE_FEED = 10;
const UNICODE: Partial<Record<string, string>> = { UTF16LE: "utf-16le", UTF16BE: "utf-16be", UTF8: "utf-8" };
const LEGACY = "windows-1252";
const WORD_BREAK = /[\s,;|"<>]/;

function detectEncoding(bytes: Uint8Array): string {
  return UNICODE[Encoding.detect(bytes, ["UTF16LE", "UTF16BE", "UTF8"]) || ""] ?? LEGACY;
}

/** The standard name of the option's value. */
function checkEncoding(label: unknown): string | undefined {
  try {
    return label === undefined ? undefined : decoder(label as string).encoding;
  } catch {
    const problem = `${show(label)} is no encoding that is known here, such as "utf-8" or "windows-1251"`;
    throw new WayfareError("invalid-input", problem, { option: "encoding" });
  }
}

/** A file that is read as text: whole, in chunks, or byte by byte. It shares the input's memory unless that is gzip. */
export class TextFile {
  /** For messages. */
  readonly name: string;
  /** The input, unpacked. Hand this on, so that it is not unpacked again. */
  readonly source: string | Uint8Array;
  /** The same with no byte-order mark of UTF-8. */
  readonly contents: string | Uint8Array;
  readonly #warn: Warn;
  readonly #chosen: string | undefined;
  #detected: string | undefined;
  /** Whether a doubt about the encoding has been reported. */
  #hasWarned = false;

  constructor(input: FileInput, name: string, { encoding, onWarning }: ReaderOptions = {}) {
    this.name = name;
    this.#warn = warnerOf(onWarning);
    this.#chosen = checkEncoding(encoding);
    if (typeof input === "string") {
      this.source = this.contents = input.replace(/^\ufeff/, "");
      return;
    }
    const packed = asBytes(input);
    if (packed === undefined) throw invalid(name, "a string or bytes", input);
    const bytes = (this.source = unpacked(packed, name));
    const isMarked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    this.contents = isMarked ? bytes.subarray(3) : bytes;
    // As in browsers, a byte-order mark outranks the label, which may be meant for another file of the call.
    if (isMarked) this.#chosen &&= "utf-8";
    if (bytes[0] + bytes[1] === 0xff + 0xfe) this.#chosen = undefined;
  }

  /** The first lines, to tell the format by. */
  get head(): string {
    const { contents } = this;
    if (typeof contents === "string") return contents.slice(0, CHUNK_LENGTH);
    // A character that is cut in two would not pass for UTF-8.
    const end = contents.length > CHUNK_LENGTH ? contents.lastIndexOf(LINE_FEED, CHUNK_LENGTH) + 1 : 0;
    const bytes = contents.subarray(0, end || CHUNK_LENGTH);
    return decoder(this.#chosen ?? detectEncoding(bytes)).decode(bytes, { stream: true });
  }

  /** The text, in pieces that may end anywhere. */
  *chunks(): Generator<string> {
    const { contents } = this;
    if (contents.length > MAX_MEBIBYTES * 2 ** 20) {
      throw new WayfareError("limit", `${this.name} is over ${MAX_MEBIBYTES} MiB of text`);
    }
    if (typeof contents === "string") {
      for (let at = 0; at < contents.length; at += CHUNK_LENGTH) yield contents.slice(at, at + CHUNK_LENGTH);
      return;
    }
    const stream = decoder(this.#encodingOf(contents));
    for (let at = 0; at < contents.length; at += CHUNK_LENGTH) {
      yield this.#checked(stream.decode(contents.subarray(at, at + CHUNK_LENGTH), { stream: true }));
    }
    yield this.#checked(stream.decode());
  }

  text(): string {
    return [...this.chunks()].join("");
  }

  /** For formats that are ASCII but for comments and names, so that only UTF-16 needs converting. */
  bytes(): Uint8Array {
    const { contents } = this;
    if (typeof contents === "string") return encode(contents);
    return this.#encodingOf(contents).startsWith("utf-16") ? encode(this.text()) : contents;
  }

  /** Decodes a few of the file's `bytes()`. */
  textOf(bytes: Uint8Array): string {
    const encoding = this.#chosen ?? this.#detected;
    const isConverted = typeof this.contents === "string" || encoding!.startsWith("utf-16");
    const stream = decoder(isConverted ? "utf-8" : encoding);
    // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, which has no euro sign and no curly quotes.
    return this.#checked(stream.decode(bytes, { stream: true }) + stream.decode());
  }

  #encodingOf(bytes: Uint8Array): string {
    return this.#chosen ?? (this.#detected ??= detectEncoding(bytes));
  }

  /** Warns of the first word that may be garbled: by a guess, or by bytes that the chosen encoding does not have. */
  #checked(text: string): string {
    const isGuess = this.#detected === LEGACY;
    if (this.#hasWarned || (!isGuess && this.#chosen === undefined)) return text;
    const at = text.search(isGuess ? /[^\0-\x7f]/ : /\ufffd/);
    if (at < 0) return text;
    this.#hasWarned = true;
    const start = text
      .slice(Math.max(at - 20, 0), at)
      .split(WORD_BREAK)
      .at(-1)!;
    const word = show(start + text.slice(at, at + 20).split(WORD_BREAK)[0]);
    const problem = isGuess
      ? `${this.name} is not UTF-8, so it was read as ${LEGACY}, which gives ${word}`
      : `${this.name} is not all ${this.#chosen}, which gives ${word}`;
    this.#warn("encoding", problem, { option: "encoding", advice: "if that is wrong, set the option encoding" });
    return text;
  }
}
