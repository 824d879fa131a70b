// Tells text that splits into cells by chance from a list of edges.
import type { WayfareError } from "../../base/errors.js";
import { isNumber } from "../../base/table/numbers.js";
import { type Row, widthOf } from "../../base/table/rows.js";
import type { TextFile } from "../../base/text/file.js";
import { notAMap, unknownKind } from "../../records/identify/foreign.js";

const MARKDOWN = /^(```|\|? *:?-{3,}:? *\|)/m;
const SENTENCE = /\p{Ll}{3}[.!?]$/u;
// eslint-disable-next-line no-control-regex -- what text never holds
const CONTROL = /[\0-\x08\x0e-\x19]/;

/** The error for a file that could not be read as a table, if it seems to be no table at all. */
export function otherTextError({ head, contents }: TextFile): WayfareError | undefined {
  // Zero bytes may have passed for UTF-16.
  const isOneWideLine = typeof contents !== "string" && contents.subarray(0, 256).includes(0) && !/[\r\n]/.test(head);
  if (isOneWideLine || CONTROL.test(head)) return unknownKind("binary data");
  return MARKDOWN.test(head) ? notAMap("Markdown text") : undefined;
}

/** Refuses first rows that have no known header, unless they could be edges. */
export function checkTabular(top: Row[], delimiter: string): void {
  const usual = top.map(({ cells }) => cells.length).sort((a, b) => a - b)[top.length >> 1];
  // Words between spaces are keys only if they come again.
  const hasRepeats = new Set(top.flatMap(({ cells }) => cells)).size < usual * top.length;
  const isRecord = (row: Row): boolean =>
    row.cells.length === usual &&
    widthOf(row) > 1 &&
    (delimiter === " "
      ? (usual === 2 && hasRepeats) || top.at(-1)!.cells.some(isNumber)
      : !SENTENCE.test(row.cells[usual - 1]));
  const hasNumbers = top.every(({ cells }) => cells.some(isNumber));
  if (usual < 2 || (!hasNumbers && top.filter(isRecord).length <= top.length / 2)) throw unknownKind("plain text");

  const matrix = matrixIn(top);
  if (matrix) throw notAMap(matrix, "list one edge in each row, under a header such as from,to,cost");
}

/** What to call the rows, if they are the cells of a grid or the costs between all pairs of nodes. */
function matrixIn(top: Row[]): string | undefined {
  const rows = top.map((row) => row.cells.slice(0, widthOf(row)));
  const width = rows[0].length;
  if (rows.length > 1 && rows.length + width > 5 && rows.flat().every((cell) => /^[01](\.0*)?(e\+00)?$/.test(cell))) {
    return "a matrix of 0 and 1";
  }
  const isLabelled = rows.length > 2 && rows.slice(1).every((cells, i) => cells[0] === rows[0][i + 1]);
  // Three edges could have zeros there by chance, but would hardly be symmetric too.
  const isSquare =
    width > 2 &&
    rows.length > 2 &&
    rows.every((cells, i) => Number(cells[i]) === 0 && (width > 3 || cells.every((cell, j) => cell === rows[j]?.[i])));
  const areValues = rows.slice(1).every((cells) => cells.slice(1).every((cell) => cell === "" || isNumber(cell)));
  return ((isLabelled && !isNumber(rows[0][0])) || isSquare) && areValues ? "an adjacency matrix" : undefined;
}
