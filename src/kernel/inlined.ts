// Reads the code that scripts/kernel-text.js has inlined.

interface Inlined {
  /** The character code of the digit 0. */
  firstDigit: number;
  base: number;
  byteCount: number;
  byteOfRank: number[];
  text: string;
}

/**
 * Each byte is encoded as its rank by frequency: one digit if that is below `base`, else a digit of `base` or more for
 * the quotient, and one for the remainder.
 */
export function decode({ firstDigit, base, byteCount, byteOfRank, text }: Inlined): BufferSource {
  const bytes = new Uint8Array(byteCount);
  for (let i = 0, at = 0; i < byteCount; i++) {
    let rank = text.charCodeAt(at++) - firstDigit;
    if (rank >= base) rank = (rank - base + 1) * base + text.charCodeAt(at++) - firstDigit;
    bytes[i] = byteOfRank[rank];
  }
  return bytes;
}
