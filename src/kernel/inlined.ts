// The build for workerd, which compiles nothing at run time, replaces this file with an import of the .wasm file.
import { BASE, byteCount, byteOfRank, FIRST_DIGIT, text } from "./generated/bytes.js";

/**
 * The kernel that ships inside the package. Each byte is encoded as its rank by frequency: one digit if that is below
 * `BASE`, else a digit of `BASE` or more for the quotient, and one for the remainder.
 */
export function inlinedKernel(): BufferSource | WebAssembly.Module {
  const bytes = new Uint8Array(byteCount);
  for (let i = 0, at = 0; i < byteCount; i++) {
    let rank = text.charCodeAt(at++) - FIRST_DIGIT;
    if (rank >= BASE) rank = (rank - BASE + 1) * BASE + text.charCodeAt(at++) - FIRST_DIGIT;
    bytes[i] = byteOfRank[rank];
  }
  return bytes;
}
