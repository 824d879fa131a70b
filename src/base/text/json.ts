// JSON from text, bytes or gzip, with faults named by line on every engine.
import { printParseErrorCode, visit } from "jsonc-parser";
import { invalid, show, WayfareError } from "../errors.js";
import { type FileInput, isFileInput, type ReaderOptions, TextFile } from "./file.js";

/** A file's contents, or what `JSON.parse` made of them. */
export type JsonInput = FileInput | object;

/**
 * Parses a file; `name` is for messages. An object that is parsed already comes back as it is. Depth is not limited
 * here, so a reader that descends into the result must count its own.
 */
export function readJson(input: JsonInput, name: string, options?: ReaderOptions): unknown {
  if (isFileInput(input)) return parseJson(new TextFile(input, name, options).text(), name);
  if (typeof input !== "object" || input === null) throw invalid(name, "a string, bytes or a parsed object", input);
  return input;
}

export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const fault = faultIn(text);
    if (fault === undefined)
      throw new WayfareError("limit", `${name} is not valid JSON, and is nested too deeply`, { cause });
    throw new WayfareError("parse", `${name} is not valid JSON: ${fault}`, { cause });
  }
}

/** Engines do not all say where `JSON.parse` stopped. */
function faultIn(text: string): string | undefined {
  let fault: string | undefined;
  function onError(code: number, offset: number, _length: number, line: number): never {
    const found =
      offset < text.length ? `has ${show(text.slice(offset, offset + 20).split(/[\r\n]/)[0])}` : "ends too soon";
    const isComment = printParseErrorCode(code) === "InvalidCommentToken";
    fault = `line ${line + 1} ${isComment ? "has a comment, which JSON does not allow" : found}`;
    throw new SyntaxError(fault);
  }
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The first fault ends the visit, and so does a stack that overflows.
    return fault;
  }
  return "it has a stray character";
}
