import { checkFunction } from "./checks.js";

/** What a {@link ReaderWarning} is about. */
export type WarningCode =
  | "encoding"
  | "guessed-cost"
  | "missing-value"
  | "ignored-value"
  | "direction"
  | "keys"
  | "coordinates"
  | "no-walls"
  | "guessed-walls"
  | "ignored-shapes"
  | "empty-cells"
  | "moves"
  | "clipped";

/** Something that a reader guessed, defaulted or left out, and that can change a route. */
export interface ReaderWarning {
  code: WarningCode;
  /** The cause, and then the remedy. */
  message: string;
  /** The cause alone, for a program that gives its own advice. */
  problem: string;
  /** The option that would help, if there is one. Otherwise the remedy is to change the file. */
  option?: string;
}

export interface Remedy {
  advice: string;
  option?: string;
}

export type Warn = (code: WarningCode, problem: string, remedy: Remedy) => void;

export function warnerOf(onWarning: ((warning: ReaderWarning) => void) | undefined): Warn {
  if (onWarning !== undefined) checkFunction(onWarning, "onWarning");
  return (code, problem, { advice, option }) =>
    onWarning?.({ code, message: `${problem}; ${advice}`, problem, option });
}

/** For a warning that stands for several places: " (and 2 more)". */
export function andMore(count: number): string {
  return count > 1 ? ` (and ${count - 1} more)` : "";
}
