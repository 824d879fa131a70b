import { stringify } from "csv-stringify/sync";
import { MOST_FLOAT_BYTES, writeFloat } from "./floats.js";

const [LINE_FEED, COMMA] = [10, 44];
const CHUNK_BYTES = 2 ** 18;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Infinity is left empty. */
export function toCsv(rows: (string | number)[][]): string {
  const number = (value: number) => ({ value: value === Infinity ? "" : String(value), escape_formulas: false });
  // Where a spreadsheet splits at semicolons or tabs, a formula could start after one.
  return stringify(rows, { escape_formulas: true, quoted_match: /[;\t\r]/, cast: { number } });
}

/**
 * The same for costs, row by row, under and beside their names. Millions of them are too many to make strings of. Each
 * chunk is good until the next.
 */
export function* costsToCsv(from: string[], to: string[], costs: Float32Array): Generator<Uint8Array> {
  yield Buffer.from(toCsv([["from", ...to]]));
  const names = from.map(cellOf);
  const longest = names.reduce((most, name) => Math.max(most, Buffer.byteLength(name)), 0);
  const chunk = Buffer.alloc(CHUNK_BYTES + longest + (MOST_FLOAT_BYTES + 1) * to.length + 1);
  const view = new DataView(chunk.buffer);
  let end = 0;
  for (const [row, name] of names.entries()) {
    end = writeCosts(view, end + chunk.write(name, end), costs.subarray(row * to.length, (row + 1) * to.length));
    if (end < CHUNK_BYTES && row < names.length - 1) continue;
    yield chunk.subarray(0, end);
    end = 0;
  }
}

/** One row for each pair, with a column for each of the matrices. Each chunk is good until the next. */
export function* pairsToCsv(from: string[], to: string[], figures: Map<string, Float32Array>): Generator<Uint8Array> {
  yield Buffer.from(toCsv([["from", "to", ...figures.keys()]]));
  const [sources, targets] = [from, to].map((names) => names.map((name) => Buffer.from(cellOf(name))));
  const longest = [...sources, ...targets].reduce((most, { length }) => Math.max(most, length), 0);
  const matrices = [...figures.values()];
  const chunk = Buffer.alloc(CHUNK_BYTES + 2 * longest + (MOST_FLOAT_BYTES + 1) * matrices.length + 2);
  const view = new DataView(chunk.buffer);
  const row = new Float32Array(matrices.length);
  let [pair, end] = [0, 0];
  for (const source of sources) {
    for (const target of targets) {
      end = writeBytes(chunk, end, source);
      chunk[end++] = COMMA;
      for (let i = 0; i < row.length; i++) row[i] = matrices[i][pair];
      end = writeCosts(view, writeBytes(chunk, end, target), row);
      pair++;
      if (end < CHUNK_BYTES) continue;
      yield chunk.subarray(0, end);
      end = 0;
    }
  }
  yield chunk.subarray(0, end);
}

function cellOf(name: string): string {
  return toCsv([[name]]).slice(0, -1);
}

/** For a few bytes, this is quicker than `set`. */
function writeBytes(chunk: Uint8Array, at: number, bytes: Uint8Array): number {
  for (let i = 0; i < bytes.length; i++) chunk[at++] = bytes[i];
  return at;
}

function writeCosts(view: DataView, at: number, costs: Float32Array): number {
  for (let i = 0; i < costs.length; i++) {
    view.setUint8(at++, COMMA);
    if (costs[i] !== Infinity) at = writeFloat(view, at, costs[i]);
  }
  view.setUint8(at, LINE_FEED);
  return at + 1;
}
