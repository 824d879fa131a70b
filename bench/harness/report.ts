import { availableParallelism, cpus, totalmem } from "node:os";
import { LEAST_SPEED } from "./compare.js";
import { verdictOf, type Measure, type Row } from "./rows.js";
import type { Settings } from "./suite.js";

export interface SuiteResult {
  suite: string;
  rows: Row[];
}

export interface Run {
  results: SuiteResult[];
  settings: Settings;
  /** The other checkout, if two builds were compared. */
  against?: string;
}

interface Column {
  heading: string;
  alignRight?: boolean;
  cell(row: Row): string;
}

const CREDIT =
  "Grids: Nathan Sturtevant, Moving AI Lab (Benchmarks for Grid-Based Pathfinding, 2012). " +
  "Meshes: Iron Harvest, Shortest Path Lab; Aurora, Michael Cui and Daniel Harabor. " +
  "New York: rebuilt from DIMACS data (9th DIMACS Challenge, US Census TIGER). " +
  "Bremen, Tokyo and the extracts: © OpenStreetMap contributors, ODbL.";
/** For each unit that is scaled: a name, and how many of the unit that is, smallest first. */
const SCALES: Record<string, Record<string, number>> = {
  ms: { ns: 1e-6, µs: 1e-3, ms: 1, s: 1e3 },
  bytes: { B: 1, kB: 1e3, MB: 1e6 },
};

const SAMPLE_COLUMNS: Column[] = [
  { heading: "timed", alignRight: true, cell: ({ ours }) => formatSample(ours) },
  { heading: "rounds", alignRight: true, cell: ({ ours }) => String(ours.sample?.rounds ?? "") },
];

const BASELINE_COLUMNS: Column[] = [
  ...SAMPLE_COLUMNS,
  { heading: "wayfare", alignRight: true, cell: ({ ours }) => formatMeasure(ours) + formatExcess(ours) },
  { heading: "against", cell: ({ theirs }) => theirs.name + formatExcess(theirs) },
  { heading: "", alignRight: true, cell: ({ theirs }) => formatMeasure(theirs) },
  { heading: "ratio", alignRight: true, cell: (row) => formatRatio(row, row.ratio) },
  { heading: "target", alignRight: true, cell: (row) => formatGoal(row, row.target) },
  { heading: "aim", alignRight: true, cell: (row) => formatGoal(row, row.aim) },
  { heading: "", cell: (row) => verdictOf(row) ?? "" },
];

const BUILD_COLUMNS: Column[] = [
  ...SAMPLE_COLUMNS,
  { heading: "this build", alignRight: true, cell: ({ ours }) => formatMeasure(ours) },
  { heading: "other build", alignRight: true, cell: ({ theirs }) => formatMeasure(theirs) },
  { heading: "speed relative to the other build", alignRight: true, cell: ({ ratio }) => ratio.toFixed(3) },
  { heading: "", cell: (row) => (verdictOf(row) === "missed" ? `below ${LEAST_SPEED}` : "") },
];

function describeRun({ results, settings: { data, quick }, against }: Run): Record<string, string> {
  const machine = `${cpus()[0]?.model ?? "unknown CPU"}, ${availableParallelism()} cores`;
  const host = `Node ${process.versions.node} on ${process.platform} ${process.arch}`;
  const notes = {
    hardware: `${machine}, ${Math.round(totalmem() / 2 ** 30)} GiB; ${host}`,
    data: data ? CREDIT : "Generated maps. Pass --data DIR for the public ones.",
    method: quick
      ? "A quick run: answers are checked, but the figures mean little."
      : "A query's time is the mean, with its result, in the best round. Both sides run the same number of rounds. " +
        "A percentile is over every frame of a single run. Every answer is checked; of a matrix, a sample.",
  };
  if (!against) return notes;
  const rows = results.flatMap(({ rows }) => rows);
  const slower = rows.filter((row) => verdictOf(row) === "missed");
  return {
    ...notes,
    against: `${against}. Above 1, this build takes less time or memory.`,
    result: `${slower.length} of ${rows.length} rows are below ${LEAST_SPEED}.`,
  };
}

export function toJson(run: Run): string {
  const rows = run.results.flatMap(({ suite, rows }) =>
    rows.map((row) => ({ suite, ...row, verdict: verdictOf(row) })),
  );
  return JSON.stringify({ ...describeRun(run), rows }, null, 2);
}

export function toTable(run: Run, verbose: boolean): string {
  const columns = run.against ? BUILD_COLUMNS : BASELINE_COLUMNS;
  const cellsOf = (row: Row): string[] => columns.map(({ cell }) => cell(row));
  const lines = [["suite", "work", ...columns.map(({ heading }) => heading)]];
  for (const { suite, rows } of run.results) {
    for (const row of rows) {
      lines.push([row === rows[0] ? suite : "", row.work, ...cellsOf(row)]);
      if (verbose) for (const detail of row.details ?? []) lines.push(["", `  ${detail.work}`, ...cellsOf(detail)]);
    }
  }
  const alignRight = [false, false, ...columns.map((column) => column.alignRight)];
  const widths = alignRight.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const pad = (cell: string, column: number): string =>
    alignRight[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  const table = lines.map((cells) => cells.map(pad).join("  ").trimEnd());
  const notes = Object.entries(describeRun(run)).map(([topic, text]) => `${topic}: ${text}`);
  return [...table, "", ...notes].join("\n");
}

function formatSample({ sample }: Measure): string {
  if (!sample) return "";
  return sample.of === "jobs" && sample.count === 1 ? "1 job" : `${formatNumber(sample.count)} ${sample.of}`;
}

function formatExcess({ inexact, failed, excess = 0, sample }: Measure): string {
  if (!inexact) return "";
  const failures = failed ? `, ${formatNumber((100 * failed) / sample!.count)}% failed` : "";
  return ` (${inexact} of ${sample?.count} inexact, mean cost +${formatNumber(100 * excess)}%${failures})`;
}

function formatRatio({ ours, theirs }: Row, ratio: number): string {
  return formatNumber(ratio) + (ours.unit === theirs.unit ? "×" : "");
}

function formatGoal(row: Row, goal: number | undefined): string {
  return goal === undefined ? "" : `${row.bound === "at least" ? "≥" : "≤"} ${formatRatio(row, goal)}`;
}

function formatMeasure({ value, unit }: Measure): string {
  const scales = Object.entries(SCALES[unit] ?? { [unit]: 1 });
  const [name, size] = scales.filter(([, size]) => size <= value).pop() ?? scales[0];
  return `${formatNumber(value / size)} ${name}`;
}

function formatNumber(value: number): string {
  return value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}
