/** Where the command writes. */
export interface Terminal {
  out(text: string): void;
  err(text: string): void;
}

/** The exit codes: the answer is yes (a path, all scenarios right), it is no, or the question could not be put. */
export const Exit = { yes: 0, no: 1, badInput: 2 } as const;

/** What a subcommand hands back: the lines to print, and whether its answer is yes. */
export interface Answer {
  yes: boolean;
  lines: string[];
}

/** A number for people: at most four decimals, or four digits if it is smaller than 1. */
export function formatNumber(value: number): string {
  return String(Number(value < 1 ? value.toPrecision(4) : value.toFixed(4)));
}

/** A point as the command takes it. */
export function formatPoint({ x, y }: { x: number; y: number }): string {
  return `${x},${y}`;
}
