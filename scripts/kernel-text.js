// Encodes the kernel in printable ASCII, for src/kernel/inlined.ts to read back. Base64 would shift repeated code out
// of step, which hides it from gzip; here a byte is always encoded the same way.

const FIRST_DIGIT = 40;
const BASE = 84;

function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byteOfRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  const codes = [];
  byteOfRank.forEach((byte, rank) => {
    const digits = rank < BASE ? [rank] : [BASE - 1 + Math.floor(rank / BASE), rank % BASE];
    codes[byte] = String.fromCharCode(...digits.map((digit) => FIRST_DIGIT + digit));
  });
  const text = Array.from(bytes, (byte) => codes[byte]).join("");

  return { firstDigit: FIRST_DIGIT, base: BASE, byteCount: bytes.length, byteOfRank, text };
}

/**
 * The source of `bytes.ts`. Each kind of map has a function of its own, which a bundler can drop.
 * @type {(binaries: Record<string, Uint8Array>) => string}
 */
export function bytesSource(binaries) {
  const functions = Object.entries(binaries).map(
    ([kind, bytes]) => `export const ${kind}Code = () => decode(${JSON.stringify(encode(bytes))});\n`,
  );
  return `import { decode } from "../inlined.js";\n${functions.join("")}`;
}
