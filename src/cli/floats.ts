// Costs as the shortest decimals that stand for their float32s, so that 0.1 is not written as 0.10000000149011612.

const POWERS = Float64Array.from({ length: 13 }, (_, exponent) => Number(`1e${exponent}`));
/** From here up, 12 decimal places are enough, and a float32 times 10^12 is exact in a float64. */
const LEAST_QUICK = 1e-3;
const [POINT, ZERO] = [46, 48];
/** As in "3.4028234663852886e+38". `writeFloat` may scribble on all of them. */
export const MOST_FLOAT_BYTES = 22;

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);
/** For each exponent of a float32: half the gap between two values, and the most places whose own gap is wider. */
const HALF_GAPS = Float64Array.from({ length: 256 }, (_, exponent) => 2 ** (exponent - 151));
const COARSE_PLACES = Int8Array.from(HALF_GAPS, (half) => Math.floor(-Math.log10(2 * half)));
/** The text of each number below 10,000, padded with zeros, as 4 little-endian bytes. */
const QUADS = Uint32Array.from({ length: 1e4 }, (_, value) =>
  Buffer.from(String(value).padStart(4, "0")).readUInt32LE(),
);

export function shortFloat(value: number): number {
  if (Number.isInteger(value) || value === Infinity) return value;
  if (value >= LEAST_QUICK) {
    const power = POWERS[placesOf(value)];
    return Math.floor(value * power + 0.5) / power;
  }
  const rounded = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return rounded.find((short) => Math.fround(short) === value)!;
}

/**
 * The places to round to, for a value that is not whole. At most one decimal of the coarse places stands for it, so
 * any shorter one is that, less its trailing zeros. One more place is always enough.
 */
function placesOf(value: number): number {
  float[0] = value;
  const exponent = bits[0] >>> 23;
  const places = COARSE_PLACES[exponent];
  const scaled = value * POWERS[places];
  return places + Number(Math.abs(Math.floor(scaled + 0.5) - scaled) >= HALF_GAPS[exponent] * POWERS[places]);
}

/** Writes the text of a finite `shortFloat(value)` without making a string, and returns where it ends. */
export function writeFloat(view: DataView, at: number, value: number): number {
  if (value >= 1e8 || (value < LEAST_QUICK && value !== 0)) {
    for (const character of String(shortFloat(value))) view.setUint8(at++, character.charCodeAt(0));
    return at;
  }
  const whole = value | 0;
  const length = 1 + Number(whole > 9) + Number(whole > 99) + Number(whole > 999) + Number(whole > 9999);
  at = writeDigits(
    view,
    at,
    whole,
    length + Number(whole > 99_999) + Number(whole > 999_999) + Number(whole > 9_999_999),
  );
  if (whole === value) return at;

  const places = placesOf(value);
  view.setUint8(at, POINT);
  at = writeDigits(view, at + 1, Math.floor((value - whole) * POWERS[places] + 0.5) | 0, places);
  while (view.getUint8(at - 1) === ZERO) at--;
  return at;
}

/** Writes a whole number as `length` digits, four at a time. */
function writeDigits(view: DataView, at: number, value: number, length: number): number {
  if (length <= 4) view.setUint32(at, QUADS[value] >>> (8 * (4 - length)), true);
  else {
    const high = (value / 1e4) | 0;
    if (length <= 8) view.setUint32(at, QUADS[high] >>> (8 * (8 - length)), true);
    else writeDigits(view, at, high, length - 4);
    view.setUint32(at + length - 4, QUADS[value - 1e4 * high], true);
  }
  return at + length;
}
