// Turns whatever a reader is handed into plain UTF-8 bytes.
import { Inflate } from "pako";
import { asBytes } from "../bytes.js";
import { invalid, WayfareError } from "../errors.js";
import { decoder, encode } from "./codecs.js";

/** A file's contents: text, or bytes in UTF-8 or UTF-16, which may be packed with gzip. */
export type FileInput = string | ArrayBufferView | ArrayBuffer;

export function isFileInput(value: unknown): value is FileInput {
  return typeof value === "string" || asBytes(value) !== undefined;
}

const MEBIBYTE = 2 ** 20;
/** A gzip file may unpack to this many bytes, or to `MAX_RATIO` times its own size if that is more. */
const UNPACKED_ALLOWANCE = 128 * MEBIBYTE;
const MAX_RATIO = 50;
const MAX_UNPACKED = 2048 * MEBIBYTE;
/** UTF-16 is decoded into one string, and engines limit a string to about 2^29 characters. */
const MAX_UTF16 = 512 * MEBIBYTE;
const MAX_TEXT = 500 * MEBIBYTE;

/** The input as UTF-8 with no byte-order mark. The result may share the input's memory. `name` is for messages. */
export function toUtf8(input: FileInput, name: string): Uint8Array {
  const bytes = typeof input === "string" ? encode(input) : fromBytes(input, name);
  return startsWith(bytes, 0xef, 0xbb, 0xbf) ? bytes.subarray(3) : bytes;
}

/** The input as one string. Bytes that are neither UTF-8 nor UTF-16 are taken for Windows-1252. */
export function decodeText(input: FileInput, name: string): string {
  if (typeof input === "string") return input.replace(/^\ufeff/, "");
  const bytes = toUtf8(input, name);
  if (bytes.length > MAX_TEXT) throw new WayfareError("limit", `${name} is over ${MAX_TEXT / MEBIBYTE} MiB of text`);
  try {
    return decoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Unless it streams, Node 20 decodes this as Latin-1, which has no euro sign and no curly quotes.
    return decoder("windows-1252").decode(bytes, { stream: true });
  }
}

function fromBytes(input: unknown, name: string): Uint8Array {
  let bytes = asBytes(input);
  if (bytes === undefined) throw invalid(name, "a string or bytes", input);
  if (startsWith(bytes, 0x1f, 0x8b)) bytes = gunzip(bytes, name);

  const encoding = utf16Encoding(bytes);
  if (encoding === undefined) return bytes;
  if (bytes.length > MAX_UTF16) {
    throw new WayfareError("limit", `${name} is over ${MAX_UTF16 / MEBIBYTE} MiB of UTF-16; save it as UTF-8`);
  }
  return encode(decoder(encoding).decode(bytes));
}

function startsWith(bytes: Uint8Array, ...prefix: number[]): boolean {
  return prefix.every((byte, index) => bytes[index] === byte);
}

/** Without a byte-order mark, UTF-16 shows by the zero half of its first character. */
function utf16Encoding(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, 0xff, 0xfe) || (bytes[0] > 0 && bytes[1] === 0)) return "utf-16le";
  if (startsWith(bytes, 0xfe, 0xff) || (bytes[0] === 0 && bytes[1] > 0)) return "utf-16be";
  return undefined;
}

/** Unpacks in chunks, so that a file is stopped at the limit whatever size it claims. */
function gunzip(packed: Uint8Array, name: string): Uint8Array {
  const limit = Math.min(Math.max(UNPACKED_ALLOWANCE, MAX_RATIO * packed.length), MAX_UNPACKED);
  const inflater = new Inflate();
  const keep = inflater.onData.bind(inflater);
  let size = 0;
  inflater.onData = (chunk) => {
    size += chunk.length;
    if (size > limit) {
      const most = Math.floor(limit / MEBIBYTE);
      throw new WayfareError("limit", `${name} unpacks to more than ${most} MiB; if it is meant to, unpack it first`);
    }
    keep(chunk);
  };
  if (!inflater.push(packed, true)) {
    throw new WayfareError("parse", `${name} is gzip data that is damaged or cut short (${inflater.msg})`);
  }
  return inflater.result;
}
