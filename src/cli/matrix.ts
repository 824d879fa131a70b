import { type Command, InvalidArgumentError } from "commander";
import { type Graph, type Grid, type MatrixQuery, type Measure, WayfareError } from "../index.js";
import { costsToCsv, pairsToCsv } from "./csv.js";
import { shortFloat } from "./floats.js";
import { gather } from "./gather.js";
import type { Invocation } from "./invocation.js";
import type { LoadedMap } from "./load.js";
import { addOutputOptions } from "./output.js";
import { PLACE_FILE_HELP } from "./place-file.js";
import { type GivenPlace, PLACE_HELP, placesOf } from "./places.js";
import { addQueryOptions, type QueryFlags, queryOf } from "./query.js";
import { type Answer, formatFacts, formatNumber, formatTable, progressOf, type Terminal } from "./terminal.js";
import { unitsOf } from "./units.js";
import { commaListOf, listOf } from "./values.js";

interface MatrixFlags extends QueryFlags {
  from?: string[];
  to?: string[];
  fromFile?: string;
  toFile?: string;
  measure?: Measure[];
  csv?: string;
  pairs?: string;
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
    .option("--from-file <file>", `sources: ${PLACE_FILE_HELP}`)
    .option("--to-file <file>", "the same, for the targets")
    .option("--measure <name,…>", "cost, distance or duration of each path (default: cost)", commaListOf(parseMeasure));
  addOutputOptions(command, "csv", "pairs");
  addQueryOptions(command);
  invocation.onMap(command, (_map, flags: MatrixFlags, loaded) => matrix(loaded, flags, invocation.terminal));
}

function parseMeasure(text: string): Measure {
  if (text === "cost" || text === "distance" || text === "duration") return text;
  throw new InvalidArgumentError("It must be cost, distance or duration, or several with commas between.");
}

function checkSize(sourceCount: number, targetCount: number, measureCount: number): void {
  const most = Math.floor(MAX_PAIRS / measureCount);
  if (sourceCount * targetCount <= most) return;
  const size = `${sourceCount} by ${targetCount}${measureCount > 1 ? ` with ${measureCount} measures` : ""}`;
  throw new WayfareError("limit", `a matrix of ${size} has more than ${most} pairs; ask for it in blocks`);
}

function search(
  map: Graph | Grid,
  from: GivenPlace[],
  to: GivenPlace[],
  query: MatrixQuery,
  terminal: Terminal,
): Float32Array {
  const [sources, targets] = [from, to].map(placesOf);
  const progress = progressOf(terminal, query.measure === "cost" ? "searching" : `searching for ${query.measure}s`);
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
  return costs;
}

function matrix(loaded: LoadedMap, flags: MatrixFlags, terminal: Terminal): Answer {
  const { map } = loaded;
  const { measure: measures = ["cost"] } = flags;
  if (flags.csv !== undefined && measures.length > 1) {
    throw new WayfareError("invalid-input", "--csv holds one measure; give --pairs or --json for several");
  }
  const query = queryOf(loaded, flags);
  const sources = gather(loaded, query, "--from", flags.from, flags.fromFile);
  if (sources.length === 0) throw new WayfareError("invalid-input", "matrix needs --from or --from-file");
  const hasTargets = flags.to !== undefined || flags.toFile !== undefined;
  const targets = hasTargets ? gather(loaded, query, "--to", flags.to, flags.toFile) : sources;
  checkSize(sources.length, targets.length, measures.length);

  const figures = new Map(
    measures.map((measure) => [measure, search(map, sources, targets, { ...query, measure }, terminal)]),
  );
  const [first] = figures.values();
  const [from, to] = [sources, targets].map((places) => places.map(({ name }) => name));
  const rowsOf = (values: Float32Array): number[][] =>
    from.map((_, row) => Array.from(values.subarray(row * to.length, (row + 1) * to.length), shortFloat));
  const cellOf = (value: number): string => (value === Infinity ? "-" : formatNumber(value));
  const tableOf = ([measure, values]: [Measure, Float32Array], index: number): string[] => {
    const table = formatTable([["from", ...to], ...rowsOf(values).map((row, i) => [from[i], ...row.map(cellOf)])]);
    if (!flags.measure) return table;
    const unit = measure === "cost" ? undefined : unitsOf(map)?.[measure];
    return [...(index > 0 ? [""] : []), unit ? `${measure} (${unit})` : measure, ...table];
  };
  return {
    yes: first.some(Number.isFinite),
    lines: () =>
      first.length <= MOST_PRINTED
        ? [...figures].flatMap(tableOf)
        : summaryOf(first, from.length, flags.csv ?? flags.pairs),
    json: () => ({
      from,
      to,
      ...Object.fromEntries([...figures].map(([measure, values]) => [`${measure}s`, rowsOf(values)])),
      units: flags.measure && unitsOf(map),
    }),
    files: { csv: () => costsToCsv(from, to, first), pairs: () => pairsToCsv(from, to, figures) },
  };
}

function summaryOf(costs: Float32Array, rowCount: number, csv: string | undefined): string[] {
  let found = 0;
  const rowLength = costs.length / rowCount;
  for (let first = 0; first < costs.length; first += rowLength)
    found += countFinite(costs.subarray(first, first + rowLength));
  return formatFacts({
    pairs: `${rowCount} by ${rowLength}, of which ${found} have a path`,
    table:
      found === 0 ? undefined : csv === undefined ? "too large to print; give --pairs, --csv or --json" : `in ${csv}`,
  });
}

function countFinite(costs: Float32Array): number {
  let count = 0;
  for (let i = 0; i < costs.length; i++) count += Number(costs[i] !== Infinity);
  return count;
}
