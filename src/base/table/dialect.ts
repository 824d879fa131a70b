// Works out from a table's first lines how it splits into cells.
import Papa from "papaparse";
import type { TextFile } from "../text/file.js";
import { MAX_TITLE_ROWS } from "./header.js";
import { type Row, rowsOf } from "./rows.js";

export interface Dialect {
  /** A space stands for any run of spaces. */
  delimiter: string;
  isNetworkx?: boolean;
  /** Each call reads the file from its start. */
  rows(): Iterable<Row>;
}

/** Of two that fit equally, the earlier wins: a comma may also be a decimal mark. */
const DELIMITERS = ["\t", ";", "|", ","];
const ANY_DELIMITER = /[\t;|,]/;
/** The mark of a comment, as SNAP, NetworkX and KONECT write it. "#" before a delimiter is a column's header. */
export const COMMENT = /^[#%]+ +|^[#%]+$/;
/** A comment, or a row whose first key starts with its mark. */
export const MARKED = /^[#%]/;

/** The first lines that are neither blank nor comments. */
export function firstLinesOf(file: TextFile): string[] {
  return file.head
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !COMMENT.test(line))
    .slice(0, MAX_TITLE_ROWS + 1);
}

/** `namesColumns` tells a header from a title above it. */
export function dialectOf(file: TextFile, namesColumns: (cells: string[]) => boolean): Dialect {
  // Excel's way to state the delimiter.
  const stated = /^"?sep=([\t;|, ])"?[,;]*[\r\n]/i.exec(file.head)?.[1];
  const delimiter = stated ?? delimiterOf(sampleOf(firstLinesOf(file), namesColumns));
  return {
    delimiter,
    *rows() {
      for (const row of rowsOf(file, delimiter)) if (!stated || row.line > 1) yield row;
    },
  };
}

/** The header, or else some lines of data. A title's punctuation says nothing about the table. */
function sampleOf(lines: string[], namesColumns: (cells: string[]) => boolean): string[] {
  const unquoted = (cells: string[]): string[] => cells.map((cell) => cell.replaceAll('"', "").trim());
  const wordsOf = (line = ""): string[] => unquoted(line.match(/"[^"]*"|[^ ]+/g) ?? []);
  const header = lines.find((line) => namesColumns(unquoted(line.split(ANY_DELIMITER))));
  if (header !== undefined) return [header];
  const isSpaced = (line: string, i: number): boolean =>
    namesColumns(wordsOf(line)) && wordsOf(line).length === wordsOf(lines[i + 1]).length;
  const unmarked = lines.filter((line) => !MARKED.test(line));
  const data = unmarked.length > 0 ? unmarked : lines;
  return lines.some(isSpaced) ? [] : data.filter((line) => ANY_DELIMITER.test(line)).slice(-10);
}

/** Lines that no delimiter splits are an edge list, whose cells stand between spaces. */
function delimiterOf(lines: string[]): string {
  const { errors, meta } = Papa.parse(lines.join("\n"), { delimitersToGuess: DELIMITERS, newline: "\n" });
  return errors.some(({ type }) => type === "Delimiter") ? " " : meta.delimiter;
}
