// Streams delimited text (RFC 4180, and what spreadsheets make of it) as rows of trimmed cells.
import Papa from "papaparse";
import { WayfareError } from "../errors.js";
import type { TextFile } from "../text/file.js";
import type { Remedy } from "../warnings.js";

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  cells: string[];
}

const MAX_COLUMNS = 16384;

export function placeOf(name: string, line: number): string {
  return `In ${name}, line ${line}`;
}

export function errorAt(name: string, line: number, problem: string, remedy?: Remedy): WayfareError {
  return new WayfareError("parse", `${placeOf(name, line)}: ${problem}`, remedy);
}

/** How many cells a row has, up to its last that is not empty. */
export function widthOf({ cells }: Row): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1] === "") width--;
  return width;
}

/** The text in blocks of whole lines, each of which ends in "\n". */
export function* blocksOf(file: TextFile): Generator<string> {
  const unify = (text: string): string =>
    !text.includes("\r")
      ? text
      : text.replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)));
  let rest = "";
  for (const chunk of file.chunks()) {
    if (chunk.includes("\0")) throw new WayfareError("parse", `${file.name} is not text`);
    // A "\r" at the end of a chunk may be the start of "\r\n".
    let last = chunk.length - 1;
    while (chunk[last] === "\r") last--;
    const end = last < 0 ? 0 : Math.max(chunk.lastIndexOf("\n", last), chunk.lastIndexOf("\r", last)) + 1;
    if (end > 0) yield unify(rest + chunk.slice(0, end));
    rest = (end > 0 ? "" : rest) + chunk.slice(end);
  }
  if (rest !== "") yield unify(`${rest}\n`);
}

/** The rows that are not empty. Only one block of them is held at a time. */
export function* rowsOf(file: TextFile, delimiter: string): Generator<Row> {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let line = 1;
  /** The start of a row whose quoted cell runs on, and what has been read since. */
  let [open, later] = ["", ""];

  function* parse(): Generator<Row> {
    const text = tighten(open + later, delimiter);
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
    const hasQuotes = text.includes('"');
    for (let i = 0; i < data.length && i !== errors[0]?.row; i++) {
      const row = { line: line++, cells: data[i] };
      const { cells } = row;
      if (cells.length > MAX_COLUMNS) {
        throw new WayfareError("limit", `${placeOf(file.name, row.line)}: there are more than ${MAX_COLUMNS} columns`);
      }
      for (let column = 0; column < cells.length; column++) {
        if (hasQuotes && cells[column].includes("\n")) line += cells[column].split("\n").length - 1;
        cells[column] = cells[column].trim();
      }
      if (widthOf(row) > 0) yield row;
    }
    if (errors.length > 0) throw unclosedQuote();
    [open, later] = [text.slice(meta.cursor), ""];
  }
  const unclosedQuote = (): WayfareError =>
    errorAt(file.name, line, "a quoted cell does not end with its closing quote");

  for (const block of blocksOf(file)) {
    later += block;
    // An open row is parsed again each time, so waiting until the text has doubled keeps the time linear.
    if (later.length >= open.length) yield* parse();
  }
  if (later !== "") yield* parse();
  if (open !== "") throw unclosedQuote();
}

/** Takes out the blanks that would hide a cell's quotes, and those that only align columns. */
function tighten(text: string, delimiter: string): string {
  if (delimiter === " ") {
    if (!/ {2}|^ | $/m.test(text)) return text;
    return text.replace(/("[^"]*")| +/g, (_, quoted?: string) => quoted ?? " ").replace(/^ | $/gm, "");
  }
  if (!text.includes(' "') && !text.includes('" ')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*)*") *`, "g"), "$1$2");
}
