// Gives an answer in the forms that the options ask for.
import type { Command } from "commander";
import { WayfareError } from "../index.js";
import { blame, checkWritable, realPath, writeFiles } from "./files.js";
import { type Answer, chunksOf, OUTPUT_NAMES, type OutputName, printable, type Terminal } from "./terminal.js";

export type OutputFlags = Partial<Record<OutputName, string>> & { json?: boolean };

const STANDARD_OUTPUT = "-";
const HELP = {
  svg: "draw the map and the answer",
  geojson: "write the answer as GeoJSON",
  isochrones: "write the area of each band as GeoJSON polygons",
  csv: "write the costs as CSV",
  pairs: "write CSV with one row for each pair",
};

export function addOutputOptions(command: Command, ...names: (keyof typeof HELP)[]): void {
  command.optionsGroup("Output:").option("--json", "print the answer as JSON");
  for (const name of names) command.option(`--${name} <file>`, `${HELP[name]}; - prints it`);
}

function outputsOf(flags: OutputFlags): { name: OutputName; path: string }[] {
  return OUTPUT_NAMES.flatMap((name) => (flags[name] === undefined ? [] : [{ name, path: flags[name] }]));
}

/** Refuses outputs that cannot be written, or that would overwrite each other or one of the `inputs`. */
export function checkOutputs(flags: OutputFlags, inputs: string[]): void {
  const users = new Map(inputs.map((path) => [realPath(path), "the input"]));
  if (flags.json) users.set(STANDARD_OUTPUT, "--json");
  for (const { name, path } of outputsOf(flags)) {
    const isPrinted = path === STANDARD_OUTPUT;
    if (!isPrinted) checkWritable(path);
    const place = isPrinted ? path : realPath(path);
    const user = users.get(place);
    if (user !== undefined) {
      throw new WayfareError("invalid-input", `${user} and --${name} both use ${isPrinted ? "standard output" : path}`);
    }
    users.set(place, `--${name}`);
  }
}

/** Files are written only for a yes, and nothing is written or printed until every form has been worked out. */
export function deliver(answer: Answer, flags: OutputFlags, terminal: Terminal): void {
  const asked = outputsOf(flags);
  const made = (answer.yes ? asked : []).map(({ name, path }) => ({
    path,
    contents: blame(`--${name}`, answer.files![name]!),
  }));
  const printed = made.find(({ path }) => path === STANDARD_OUTPUT);
  const report = printed?.contents ?? (flags.json ? toJson(answer.json()) : toLines(answer.lines()));

  writeFiles(
    made.filter((file) => file !== printed),
    terminal.holdSignals,
  );
  terminal.status?.("");
  // A program that expects SVG, say, on its pipe must not get a sentence.
  if (!printed && asked.some(({ path }) => path === STANDARD_OUTPUT)) terminal.err(report as string);
  else for (const chunk of chunksOf(report)) terminal.out(typeof chunk === "string" ? chunk : Buffer.from(chunk));
}

function toLines(lines: string[]): string {
  return `${lines.map(printable).join("\n")}\n`;
}

/** Infinity, the cost of no path, becomes null. */
export function toJson(value: object): string {
  return `${JSON.stringify(value)}\n`;
}
