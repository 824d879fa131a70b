// Parsers of options' values. The library checks their ranges.
import { InvalidArgumentError } from "commander";
import { DECIMAL } from "../base/text/decimal.js";
import type { Point } from "../index.js";

export function parseAmount(text: string): number {
  if (/^inf(inity)?$/i.test(text)) return Infinity;
  if (DECIMAL.test(text) && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("It must be a number of 0 or more.");
}

export function parseWhole(text: string): number {
  if (/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

/** The parser of values with commas between, which it adds to what the same option gave before. */
export function commaListOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...new Set([...earlier, ...text.split(",").map((part) => parse(part.trim()))])];
}

/** Reads `x,y`; `undefined` for any other text. */
export function pointIn(text: string): Point | undefined {
  const parts = text.split(",").map((part) => part.trim());
  if (parts.length !== 2 || !parts.every((part) => DECIMAL.test(part))) return undefined;
  return { x: Number(parts[0]), y: Number(parts[1]) };
}

export function parseStep(text: string): Point {
  const step = pointIn(text);
  if (step === undefined) throw new InvalidArgumentError("It must be a step x,y, such as 0,-1.");
  return step;
}

/** Reads `name=number,name=number`, and adds it to what the same option gave before. */
export function parsePairs(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  // A comma parts two pairs only after a number, so that "," and "=" can be names in a legend.
  const pairs = text.split(/(?<==[\w.+-]+),/).map((pair) => {
    const equals = pair.lastIndexOf("=");
    if (equals < 1) throw new InvalidArgumentError("It must be name=number, or several with commas between.");
    return [pair.slice(0, equals), parseAmount(pair.slice(equals + 1))];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

/** A name or a whole number: a column, or a grid's moves. */
export function parseNameOrNumber(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The parser of an option that may be repeated. */
export function listOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
