import { stringify } from "csv-stringify/sync";
import { MOST_FLOAT_BYTES, writeFloat } from "./floats.js";

const [LINE_FEED, COMMA] = [10, 44];

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Infinity is left empty. */
export function toCsv(rows: (string | number)[][]): string {
  const number = (value: number) => ({ value: value === Infinity ? "" : String(value), escape_formulas: false });
  // Where a spreadsheet splits at semicolons or tabs, a formula could start after one.
  return stringify(rows, { escape_formulas: true, quoted_match: /[;\t\r]/, cast: { number } });
}

/** The same for costs, row by row, under and beside their names. Millions of them are too many to make strings of. */
export function costsToCsv(from: string[], to: string[], costs: Float32Array): Uint8Array {
  const header = toCsv([["from", ...to]]);
  const names = from.map((name) => toCsv([[name]]).slice(0, -1));
  const textBytes = names.reduce((sum, name) => sum + Buffer.byteLength(name) + 1, Buffer.byteLength(header));
  // Pages that are never written take no memory.
  const bytes = Buffer.allocUnsafe(textBytes + (MOST_FLOAT_BYTES + 1) * costs.length);
  let end = bytes.write(header);
  names.forEach((name, row) => {
    end = writeCosts(bytes, end + bytes.write(name, end), costs.subarray(row * to.length, (row + 1) * to.length));
  });
  return bytes.subarray(0, end);
}

function writeCosts(bytes: Uint8Array, at: number, costs: Float32Array): number {
  for (let i = 0; i < costs.length; i++) {
    bytes[at++] = COMMA;
    if (costs[i] !== Infinity) at = writeFloat(bytes, at, costs[i]);
  }
  bytes[at++] = LINE_FEED;
  return at;
}
