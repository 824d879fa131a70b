// JSON from text, bytes or gzip, within limits, with faults named by line on every engine.
import { invalid, show, WayfareError } from "../errors.js";
import { decodeText, type FileInput, toUtf8, isFileInput } from "./input.js";

/** A file's contents, or what `JSON.parse` made of them. */
export type JsonInput = FileInput | object;

/** Engines limit a string to about 512 MiB. */
const MAX_MEBIBYTES = 500;
/** Most lists and objects within each other. */
export const MAX_NESTING = 200;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x22, 0x5c, 0x5b, 0x5d, 0x7b, 0x7d];

/**
 * Parses a file; `what` names it in messages. An object that is parsed already comes back as it is, unchecked, so a
 * reader that descends into it must count its own depth.
 */
export function readJson(input: JsonInput, what: string): unknown {
  if (!isFileInput(input)) {
    if (typeof input !== "object" || input === null) throw invalid(what, "a string, bytes or a parsed object", input);
    return input;
  }
  const bytes = toUtf8(input as FileInput, what);
  if (bytes.length > MAX_MEBIBYTES * 2 ** 20) {
    throw new WayfareError("limit", `${what} is more than ${MAX_MEBIBYTES} MiB of JSON`);
  }
  checkNesting(bytes, what);
  const text = decodeText(bytes, what);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const at = faultIn(text);
    let line = 1;
    for (let i = text.indexOf("\n"); i >= 0 && i < at; i = text.indexOf("\n", i + 1)) line++;
    const found = at < text.length ? `has ${show(text.slice(at, at + 20).split(/[\r\n]/)[0])}` : "ends too soon";
    throw new WayfareError("parse", `${what} is not valid JSON: line ${line} ${found}`, { cause });
  }
}

function checkNesting(bytes: Uint8Array, what: string): void {
  for (let i = 0, depth = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === QUOTE) {
      for (i++; i < bytes.length && bytes[i] !== QUOTE; i++) if (bytes[i] === BACKSLASH) i++;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > MAX_NESTING) {
      throw new WayfareError("limit", `${what} is nested more than ${MAX_NESTING} levels deep`);
    }
  }
}

/** Where text that `JSON.parse` refused stops being JSON. Engines do not all say. */
function faultIn(text: string): number {
  let at = 0;
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const token = (pattern: RegExp): boolean => take(/[ \t\r\n]*/y) && take(pattern);
  const string = (): boolean => {
    if (!token(/"/y)) return false;
    while (take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y));
    return take(/"/y);
  };
  const items = (item: () => boolean, end: RegExp): boolean => {
    if (token(end)) return true;
    do if (!item()) return false;
    while (token(/,/y));
    return token(end);
  };
  const value = (): boolean => {
    if (token(/\[/y)) return items(value, /]/y);
    if (token(/{/y)) return items(() => string() && token(/:/y) && value(), /}/y);
    return token(/true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y) || string();
  };
  if (value()) token(/$/y);
  return at;
}
