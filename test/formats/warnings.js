import { expect } from "vitest";

/** The map that a reader makes, and its warnings. */
export function readWarned(reader, input, options) {
  const warnings = [];
  return { map: reader(input, { ...options, onWarning: (warning) => warnings.push(warning) }), warnings };
}

/** Matches a warning with this code, whose message gives this cause and then a remedy. */
export function warning(code, cause, option) {
  return { code, option, problem: expect.stringMatching(cause), message: expect.stringMatching(/; \w/) };
}

export function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}
