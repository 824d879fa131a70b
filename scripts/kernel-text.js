// Encodes the kernel in printable ASCII, for src/kernel/inlined.ts to read back. Base64 would shift repeated code out
// of step, which hides it from gzip; here a byte is always encoded the same way.

const FIRST_DIGIT = 40;
const BASE = 84;

/** The source of a module that holds `bytes`. */
export function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byteOfRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);

  const codes = [];
  byteOfRank.forEach((byte, rank) => {
    const digits = rank < BASE ? [rank] : [BASE - 1 + Math.floor(rank / BASE), rank % BASE];
    codes[byte] = String.fromCharCode(...digits.map((digit) => FIRST_DIGIT + digit));
  });
  const text = Array.from(bytes, (byte) => codes[byte]).join("");

  return `export const FIRST_DIGIT = ${FIRST_DIGIT};
export const BASE = ${BASE};
export const byteCount = ${bytes.length};
export const byteOfRank = ${JSON.stringify(byteOfRank)};
export const text: string = ${JSON.stringify(text)};
`;
}
