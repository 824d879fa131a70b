import { availableParallelism, cpus, totalmem } from "node:os";
import { verdictOf, type Measure, type Row } from "./rows.js";
import type { Settings } from "./suite.js";

export interface SuiteResult {
  suite: string;
  rows: Row[];
}

const CREDIT =
  "Grids: Nathan Sturtevant, Moving AI Lab (Benchmarks for Grid-Based Pathfinding, 2012). " +
  "New York: rebuilt from DIMACS data (9th DIMACS Challenge, US Census TIGER). " +
  "Bremen and Tokyo: © OpenStreetMap contributors, ODbL.";
const HEADINGS = ["suite", "work", "wayfare", "against", "", "ratio", "target", "aim", ""];
const RIGHT_ALIGNED = new Set([2, 4, 5, 6, 7]);
/** For each unit that is scaled: a name, and how many of the unit that is, smallest first. */
const SCALES: Record<string, Record<string, number>> = {
  ms: { ns: 1e-6, µs: 1e-3, ms: 1, s: 1e3 },
  bytes: { B: 1, kB: 1e3, MB: 1e6 },
};

function describeRun({ data, quick, rounds }: Settings): Record<string, string> {
  const machine = `${cpus()[0]?.model ?? "unknown CPU"}, ${availableParallelism()} cores`;
  const host = `Node ${process.versions.node} on ${process.platform} ${process.arch}`;
  return {
    hardware: `${machine}, ${Math.round(totalmem() / 2 ** 30)} GiB; ${host}`,
    data: data ? CREDIT : "Generated maps. Pass --data DIR for the public ones.",
    method: quick
      ? "A quick run: answers are checked, but the figures mean little."
      : `A query's time is the mean, with its result, in the best of ${rounds} rounds (peers: one). ` +
        "A percentile is over every frame of a single run. Every answer is checked; of a matrix, a sample.",
  };
}

export function toJson(results: SuiteResult[], settings: Settings): string {
  const rows = results.flatMap(({ suite, rows }) => rows.map((row) => ({ suite, ...row, verdict: verdictOf(row) })));
  return JSON.stringify({ ...describeRun(settings), rows }, null, 2);
}

export function toTable(results: SuiteResult[], settings: Settings, verbose: boolean): string {
  const lines = [HEADINGS];
  for (const { suite, rows } of results) {
    for (const row of rows) {
      lines.push([row === rows[0] ? suite : "", row.work, ...cellsOf(row)]);
      if (verbose) for (const detail of row.details ?? []) lines.push(["", `  ${detail.work}`, ...cellsOf(detail)]);
    }
  }
  const widths = HEADINGS.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const pad = (cell: string, column: number): string =>
    RIGHT_ALIGNED.has(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  const table = lines.map((cells) => cells.map(pad).join("  ").trimEnd());
  const notes = Object.entries(describeRun(settings)).map(([topic, text]) => `${topic}: ${text}`);
  return [...table, "", ...notes].join("\n");
}

function cellsOf(row: Row): string[] {
  const { ours, theirs, ratio, bound, target, aim } = row;
  const against = theirs.inexact ? `${theirs.name} (${theirs.inexact} of ${theirs.queries} inexact)` : theirs.name;
  const unit = ours.unit === theirs.unit ? "×" : "";
  const goals = [target, aim].map((goal) =>
    goal === undefined ? "" : `${bound === "at least" ? "≥" : "≤"} ${formatNumber(goal)}${unit}`,
  );
  const verdict = verdictOf(row) ?? "";
  return [formatMeasure(ours), against, formatMeasure(theirs), formatNumber(ratio) + unit, ...goals, verdict];
}

function formatMeasure({ value, unit }: Measure): string {
  const scales = Object.entries(SCALES[unit] ?? { [unit]: 1 });
  const [name, size] = scales.filter(([, size]) => size <= value).pop() ?? scales[0];
  return `${formatNumber(value / size)} ${name}`;
}

function formatNumber(value: number): string {
  return value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}
