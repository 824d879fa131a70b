// Checks of single values. The WebAssembly boundary converts anything to a number in silence, so all input passes here.
import { invalid, show, WayfareError } from "./errors.js";
import { MAX_FLOAT32 } from "./limits.js";

export const AMOUNT = "a number from 0 to 3.4e38, or Infinity";

/** Whether a value can be stored as a cost, length or speed. */
export function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && (value <= MAX_FLOAT32 || value === Infinity);
}

/** Returns the amount with -0 made 0, whose bits would sort after every other cost. */
export function checkAmount(value: unknown, where: string): number {
  if (!isAmount(value)) throw invalid(where, AMOUNT, value);
  return value + 0;
}

export function checkFiniteAmount(value: unknown, where: string): number {
  if (!isAmount(value) || value === Infinity) throw invalid(where, "a number from 0 to 3.4e38", value);
  return value + 0;
}

export function isWhole(value: unknown, least: number, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}

/** A quick `isWhole`, for ids. */
export function isBelow(value: unknown, count: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= 0 && value < count;
}

export function checkWhole(value: unknown, least: number, most: number, where: string): number {
  if (isWhole(value, least, most)) return value + 0;
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  throw invalid(where, `a whole number ${range}`, value);
}

export function checkBoolean(value: unknown, where: string): boolean {
  if (typeof value !== "boolean") throw invalid(where, "true or false", value);
  return value;
}

export function checkFunction<T>(value: T, where: string): T {
  if (typeof value !== "function") throw invalid(where, "a function", value);
  return value;
}

export function checkChoice<T>(value: unknown, choices: readonly T[], where: string): T {
  if (!choices.includes(value as T)) throw invalid(where, `one of ${choices.map(show).join(", ")}`, value);
  return value as T;
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function checkList<T>(value: T, where: string, length?: number): T & ArrayLike<unknown> {
  if (!isList(value)) throw invalid(where, "an array or a typed array", value);
  if (length !== undefined && value.length !== length) throw invalid(where, `a list of ${length}`, value);
  return value;
}

export function checkObject<T>(value: T, where: string): T & object {
  if (typeof value !== "object" || value === null || isList(value)) throw invalid(where, "an object", value);
  return value;
}

/** Checks that a value is an object that has no other fields than the known ones. */
export function checkFields<T>(value: T, known: readonly string[], where: string): T & object {
  const object = checkObject(value, where);
  for (const name in object) {
    if (!known.includes(name)) {
      throw new WayfareError("invalid-input", `${where} has no option ${show(name)}; it takes ${known.join(", ")}`);
    }
  }
  return object;
}

/** The entries of a record that are given. A `Map` has none, which would pass for an empty record. */
export function entriesOf<T>(record: Readonly<Record<string, T>>, where: string): [string, T][] {
  if (Symbol.iterator in checkObject(record, where)) throw invalid(where, "a plain object", record);
  return Object.entries(record).filter(([, value]) => value !== undefined);
}
