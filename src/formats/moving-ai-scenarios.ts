// The scenario files of the Moving AI benchmarks: the line "version 1", then one row for each query.
import { checkFields } from "../base/checks.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../base/text/file.js";
import { LineScanner } from "../base/text/line-scanner.js";

/** One row of a `.scen` file: a query and its known answer. */
export interface MovingAiScenario {
  /** A cell, or for a navigation mesh any point. */
  from: { x: number; y: number };
  to: { x: number; y: number };
  /** The published length, which is rounded. There is no path if it is below 0, or is 0 between different places. */
  optimal: number;
  /** The group of scenarios of about the same length. */
  bucket: number;
  /** The map's name as the file gives it, often with a folder that no longer exists. */
  map: string;
}

const FIELDS = ["bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"];

/** Reads a Moving AI `.scen` file, in the order of its rows. */
export function readMovingAiScenarios(input: FileInput, options: ReaderOptions = {}): MovingAiScenario[] {
  // As in `files.map(readMovingAiScenarios)`, where the second argument is an index.
  const reading = typeof options === "number" ? {} : checkFields(options, READER_OPTIONS, "readMovingAiScenarios");
  const lines = new LineScanner(new TextFile(input, "the Moving AI scenarios", reading));
  if (!lines.nextLine()) throw lines.error("the file is empty");

  const scenarios: MovingAiScenario[] = [];
  if (lines.accept("version")) {
    const version = lines.number("the version");
    if (version !== 1) throw lines.error(`only version 1 can be read, not ${version}`);
    lines.endLine();
  } else {
    scenarios.push(readRow(lines));
  }
  while (lines.nextLine()) scenarios.push(readRow(lines));
  return scenarios;
}

function readRow(lines: LineScanner): MovingAiScenario {
  const count = lines.countFields();
  if (count < FIELDS.length) {
    throw lines.error(`a row has ${FIELDS.length} fields (${FIELDS.join(", ")}), not ${count}`);
  }
  const bucket = lines.whole("the bucket");
  const map = readMapName(lines, count - FIELDS.length);
  lines.whole("the map's width");
  lines.whole("the map's height");
  const real = (what: string): number => lines.number(what, -Number.MAX_VALUE);
  const from = { x: real("the start's x"), y: real("the start's y") };
  const to = { x: real("the goal's x"), y: real("the goal's y") };
  return { from, to, optimal: real("the length"), bucket, map };
}

/** A name may hold spaces, but cannot end in a number: that is a row with a field too many, shifted by one. */
function readMapName(lines: LineScanner, spaces: number): string {
  const words = Array.from({ length: spaces + 1 }, () => lines.word("the map's name"));
  if (spaces > 0 && /^\d+$/.test(words[spaces])) {
    throw lines.error(`a row has ${FIELDS.length} fields, not ${FIELDS.length + spaces}`);
  }
  return words.join(" ");
}
