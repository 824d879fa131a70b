// Splits delimited text (RFC 4180, and what spreadsheets make of it) into rows of trimmed cells.
import Papa from "papaparse";
import { WayfareError } from "../../base/errors.js";
import { decodeText, type FileInput } from "../../base/text/input.js";

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  cells: string[];
}

/** Of two that fit equally, the earlier wins: a comma may also be a decimal mark. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 200;
const SAMPLE_LENGTH = 2 ** 18;
const MAX_COLUMNS = 16384;

export function errorAt(name: string, line: number, message: string): WayfareError {
  return new WayfareError("parse", `In ${name}, line ${line}: ${message}`);
}

/** How many cells a row has, up to its last that is not empty. */
export function widthOf({ cells }: Row): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1] === "") width--;
  return width;
}

/** The rows that are not empty. */
export function readRows(input: FileInput, name: string): { rows: Row[]; delimiter: string } {
  let text = decodeText(input, name).replace(/\r+\n?/g, (ends) =>
    ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length),
  );
  if (text.includes("\0") || text.startsWith("PK\x03\x04")) {
    throw new WayfareError("parse", `${name} is not text; save a workbook as CSV first`);
  }
  const stated = /^"?sep=([\t;|, ])"?[,;]*(?=\n)/i.exec(text);
  if (stated) text = text.slice(stated[0].length);
  const delimiter = stated?.[1] ?? guessDelimiter(text.trimStart().slice(0, SAMPLE_LENGTH));

  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(tighten(text, delimiter), {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text first, which only takes memory.
    fastMode: false,
    step({ data, errors }) {
      if (errors.length > 0) throw errorAt(name, line, "a quoted cell does not end with its closing quote");
      if (data.length > MAX_COLUMNS) {
        throw new WayfareError("limit", `In ${name}, line ${line}: there are more than ${MAX_COLUMNS} columns`);
      }
      const cells = data.map((cell) => cell.trim());
      if (cells.some((cell) => cell !== "")) rows.push({ line, cells });
      line++;
      for (const cell of data) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    },
  });
  return { rows, delimiter };
}

/** Takes out the blanks that would hide a cell's quotes, and those that only align columns. */
function tighten(text: string, delimiter: string): string {
  if (delimiter === " ")
    return text.replace(/("[^"]*")| +/g, (_, quoted?: string) => quoted ?? " ").replace(/^ | $/gm, "");
  if (!text.includes(' "') && !text.includes('" ')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*)*") *`, "g"), "$1$2");
}

/** The delimiter that gives the most rows one width. Spaces count only where nothing else splits a row. */
function guessDelimiter(sample: string): string {
  let best = { delimiter: " ", count: 0, width: 0 };
  for (const delimiter of DELIMITERS) {
    const options = { delimiter, newline: "\n", preview: SAMPLE_ROWS } as const;
    const countOfWidth = new Map<number, number>();
    for (const { length: width } of Papa.parse<string[]>(tighten(sample, delimiter), options).data) {
      const count = (countOfWidth.get(width) ?? 0) + 1;
      countOfWidth.set(width, count);
      const isBetter = count > best.count || (count === best.count && width > best.width);
      if (width > 1 && isBetter) best = { delimiter, count, width };
    }
  }
  return best.delimiter;
}
