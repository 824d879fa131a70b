// Checks an agent's speed and radius.
import { invalid } from "../base/errors.js";

/** Within these, no sum or ratio of them leaves float32. */
const [LEAST, MOST] = [1e-9, 1e12];

export function checkSize(value: unknown, where: string, alsoAllowed?: number): number {
  if (typeof value === "number" && (value === alsoAllowed || (value >= 0.999 * LEAST && value <= 1.001 * MOST)))
    return value + 0;
  throw invalid(where, `a number from 1e-9 to 1e12${alsoAllowed === undefined ? "" : `, or ${alsoAllowed}`}`, value);
}
