/** Where the command writes. */
export interface Terminal {
  out(data: string | Uint8Array): void;
  err(text: string): void;
  /** Replaces the line that tells what is in progress; "" clears it. Missing where nobody is watching. */
  status?(text: string): void;
  /** Puts off a signal that would end the process, until the command has returned. */
  holdSignals?(): void;
}

/** The exit codes: the answer is yes (a path, all scenarios right), it is no, or the input is bad. */
export const Exit = { yes: 0, no: 1, badInput: 2 } as const;

/** What a subcommand hands back. It comes in several forms, and only those that are asked for are worked out. */
export interface Answer {
  yes: boolean;
  /** For people. */
  lines(): string[];
  json(): object;
  /** The contents for each option that names a file to write. */
  files?: Partial<Record<OutputName, () => Contents>>;
}

/** A large file comes in chunks, each of which is good until the next. */
export type Contents = string | Uint8Array | Generator<Uint8Array>;

export function chunksOf(contents: Contents): Iterable<string | Uint8Array> {
  return typeof contents === "string" || contents instanceof Uint8Array ? [contents] : contents;
}

export const OUTPUT_NAMES = ["svg", "geojson", "isochrones", "csv", "pairs", "output"] as const;
export type OutputName = (typeof OUTPUT_NAMES)[number];

/** Returns a function that shows the share of the work that is done, whenever its percentage changes. */
export function progressOf(terminal: Terminal, work: string): (share: number) => void {
  let shown = -1;
  return (share) => {
    const percent = Math.floor(share * 100);
    if (percent !== shown) terminal.status?.(`${work} ${(shown = percent)}%`);
  };
}

/** Text from a file with its control characters spelt out, so that it cannot break a line or steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** A number for people: at most four decimals, or four digits if it is smaller than 1. */
export function formatNumber(value: number): string {
  return String(Number(value < 1 ? value.toPrecision(4) : value.toFixed(4)));
}

/** A point as the command takes it. Ten digits place a longitude within a centimetre. */
export function formatPoint({ x, y }: { x: number; y: number }): string {
  return [x, y].map((value) => Number(value.toPrecision(10))).join();
}

/** One line for each name and its value. */
export function formatFacts(facts: Record<string, string | number | undefined>): string[] {
  return formatTable(
    Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])),
  );
}

/** Lines up the columns. */
export function formatTable(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const pad = (cell: string, column: number): string =>
    column < widths.length - 1 ? cell.padEnd(widths[column]) : cell;
  return rows.map((row) => row.map(pad).join("  "));
}
