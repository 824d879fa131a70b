// Works out from a table's first lines how it splits into cells.
import Papa from "papaparse";
import type { TextFile } from "../../base/text/file.js";
import { MAX_TITLE_ROWS } from "./header.js";
import { isNetworkxEdge, networkxRowsOf } from "./networkx.js";
import { type Row, rowsOf } from "./rows.js";

export interface Dialect {
  /** A space stands for any run of spaces. */
  delimiter: string;
  isNetworkx: boolean;
  /** Each call reads the file from its start. */
  rows(): Iterable<Row>;
}

/** Of two that fit equally, the earlier wins: a comma may also be a decimal mark. */
const DELIMITERS = ["\t", ";", "|", ","];
const ANY_DELIMITER = /[\t;|,]/;
/** The mark of a comment, as SNAP, NetworkX and KONECT write it. "#" before a delimiter is a column's header. */
export const COMMENT = /^[#%]+ +|^[#%]+$/;

/** `namesColumns` tells a header from a title above it, whose punctuation says nothing about the table. */
export function dialectOf(file: TextFile, namesColumns: (cells: string[]) => boolean): Dialect {
  const lines = file.head
    .split(/\s*[\r\n]\s*/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !COMMENT.test(line))
    .slice(0, MAX_TITLE_ROWS + 1);
  if (isNetworkxEdge(lines[0] ?? "")) return { delimiter: " ", isNetworkx: true, rows: networkxRowsOf(file) };

  // Excel's way to state the delimiter.
  const stated = /^"?sep=([\t;|, ])"?[,;]*[\r\n]/i.exec(file.head)?.[1];
  const cellsOf = (line: string): string[] => line.split(ANY_DELIMITER).map((cell) => cell.replaceAll('"', "").trim());
  const header = lines.find((line) => namesColumns(cellsOf(line)));
  const sample = header === undefined ? lines.filter((line) => ANY_DELIMITER.test(line)).slice(-10) : [header];
  const delimiter = stated ?? delimiterOf(sample);
  return {
    delimiter,
    isNetworkx: false,
    *rows() {
      for (const row of rowsOf(file, delimiter)) if (!stated || row.line > 1) yield row;
    },
  };
}

/** Lines that no delimiter splits are an edge list, whose cells stand between spaces. */
function delimiterOf(lines: string[]): string {
  const { errors, meta } = Papa.parse(lines.join("\n"), { delimitersToGuess: DELIMITERS, newline: "\n" });
  return errors.some(({ type }) => type === "Delimiter") ? " " : meta.delimiter;
}
