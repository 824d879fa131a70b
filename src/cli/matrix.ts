import type { Command } from "commander";
import { TextFile } from "../base/text/file.js";
import { type Graph, type Grid, type Point, WayfareError } from "../index.js";
import { costsToCsv } from "./csv.js";
import { readFile } from "./files.js";
import { shortFloat } from "./floats.js";
import type { Invocation } from "./invocation.js";
import { addOutputOptions } from "./output.js";
import { parsePlace, PLACE_HELP } from "./places.js";
import { addQueryOptions, type QueryFlags, queryOf } from "./query.js";
import { type Answer, formatFacts, formatNumber, formatTable, progressOf, type Terminal } from "./terminal.js";
import { listOf } from "./values.js";

interface MatrixFlags extends QueryFlags {
  from?: string[];
  to?: string[];
  fromFile?: string;
  toFile?: string;
  encoding?: string;
  csv?: string;
}

/** The rows are worked out in batches, to show progress. Each batch repeats some work for the targets, so they are few. */
const MOST_BATCHES = 10;
/** JSON is printed from one string, which engines limit to about 2^29 characters. */
const MAX_PAIRS = 25_000_000;
/** A larger table is summed up instead. */
const MOST_PRINTED = 2500;

export function addMatrix(program: Command, invocation: Invocation): void {
  const command = program
    .command("matrix")
    .summary("find the cost from each source to each target")
    .description("Find the cost from each source to each target. Exits with 1 if no pair has a path.")
    .option("--from <place>", `${PLACE_HELP}; repeat for more`, listOf(String))
    .option("--to <place>", "the same, for the targets (default: the sources)", listOf(String))
    .option("--from-file <file>", "sources, one a line")
    .option("--to-file <file>", "targets, one a line");
  addOutputOptions(command, "csv");
  addQueryOptions(command);
  invocation.onMap(command, (map, flags: MatrixFlags) => matrix(map, flags, invocation.terminal));
}

/** The places of an option and of its file, with their names as they were typed. */
function gather(
  map: Graph | Grid,
  flag: string,
  texts: string[] = [],
  file?: string,
  encoding?: string,
): [string[], (number | Point)[]] {
  const given = texts.map((text) => ({ text, where: flag }));
  if (file !== undefined) {
    const lines = new TextFile(readFile(file), file, { encoding }).text().split(/\r\n?|\n/);
    lines.forEach((line, index) => {
      if (line.trim() !== "") given.push({ text: line.trim(), where: `${file}, line ${index + 1}:` });
    });
  }
  if (given.length === 0) {
    const message = file === undefined ? `matrix needs ${flag} or ${flag}-file` : `${file} holds no place`;
    throw new WayfareError("invalid-input", message);
  }
  return [given.map(({ text }) => text), given.map(({ text, where }) => parsePlace(map, text, where))];
}

function matrix(map: Graph | Grid, flags: MatrixFlags, terminal: Terminal): Answer {
  const [from, sources] = gather(map, "--from", flags.from, flags.fromFile, flags.encoding);
  const hasTargets = flags.to !== undefined || flags.toFile !== undefined;
  const [to, targets] = hasTargets ? gather(map, "--to", flags.to, flags.toFile, flags.encoding) : [from, sources];
  const query = queryOf(map, flags);
  if (sources.length * targets.length > MAX_PAIRS) {
    const size = `${sources.length} by ${targets.length}`;
    throw new WayfareError("limit", `a matrix of ${size} has more than ${MAX_PAIRS} pairs; ask for it in blocks`);
  }

  const progress = progressOf(terminal, "searching");
  // With fewer targets than sources the library searches from the targets, and each batch would repeat all of that.
  const isBatched = terminal.status !== undefined && sources.length <= targets.length;
  const batchSize = Math.ceil(sources.length / (isBatched ? MOST_BATCHES : 1));
  const costsFrom = (first: number): Float32Array =>
    map.matrix(sources.slice(first, first + batchSize), targets, query);
  progress(0);
  const costs = isBatched ? new Float32Array(sources.length * targets.length) : costsFrom(0);
  for (let first = 0; isBatched && first < sources.length; first += batchSize) {
    progress(first / sources.length);
    costs.set(costsFrom(first), first * targets.length);
  }

  const rows = (): number[][] =>
    from.map((_, row) => Array.from(costs.subarray(row * to.length, (row + 1) * to.length), shortFloat));
  const cellOf = (cost: number): string => (cost === Infinity ? "-" : formatNumber(cost));
  const table = (): string[] =>
    formatTable([["from", ...to], ...rows().map((row, i) => [from[i], ...row.map(cellOf)])]);
  return {
    yes: costs.some(Number.isFinite),
    lines: () => (costs.length <= MOST_PRINTED ? table() : summaryOf(costs, from.length, flags.csv)),
    json: () => ({ from, to, costs: rows() }),
    files: { csv: () => costsToCsv(from, to, costs) },
  };
}

function summaryOf(costs: Float32Array, rowCount: number, csv: string | undefined): string[] {
  let found = 0;
  const rowLength = costs.length / rowCount;
  for (let first = 0; first < costs.length; first += rowLength)
    found += countFinite(costs.subarray(first, first + rowLength));
  return formatFacts({
    pairs: `${rowCount} by ${rowLength}, of which ${found} have a path`,
    table: found === 0 ? undefined : csv === undefined ? "too large to print; give --csv or --json" : `in ${csv}`,
  });
}

function countFinite(costs: Float32Array): number {
  let count = 0;
  for (let i = 0; i < costs.length; i++) count += Number(costs[i] !== Infinity);
  return count;
}
