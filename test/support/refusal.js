import { expect } from "vitest";
import { WayfareError } from "wayfare";

/** Expects a call to throw a WayfareError with this code, whose message contains each of the `mentions`. */
export function expectRefusal(call, code, ...mentions) {
  let error;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(WayfareError);
  expect(error.code, error.message).toBe(code);
  for (const mention of mentions) expect(error.message).toMatch(mention);
}
