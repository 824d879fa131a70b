// Costs as the shortest decimals that stand for their float32s, so that 0.1 is not written as 0.10000000149011612.

const POWERS = Array.from({ length: 13 }, (_, exponent) => Number(`1e${exponent}`));
/** From here up, a float32 times any of `POWERS` is exact in a float64, and 9 digits need no more places than that. */
const LEAST_QUICK = 1e-3;
const [POINT, ZERO] = [46, 48];
/** As in "3.4028234663852886e+38". */
export const MOST_FLOAT_BYTES = 22;

/** The decimal places that a float32 needs, from 6 digits up. It is not whole, and not below `LEAST_QUICK`. */
function placesOf(value: number): number {
  let places = 1;
  while (value * POWERS[places] < 1e5) places++;
  while (Math.fround(Math.round(value * POWERS[places]) / POWERS[places]) !== value) places++;
  return places;
}

export function shortFloat(value: number): number {
  if (Number.isInteger(value) || value === Infinity) return value;
  if (value >= LEAST_QUICK) {
    const power = POWERS[placesOf(value)];
    return Math.round(value * power) / power;
  }
  const rounded = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return rounded.find((short) => Math.fround(short) === value)!;
}

/** Writes the text of a finite `shortFloat(value)` without making a string, and returns where it ends. */
export function writeFloat(bytes: Uint8Array, at: number, value: number): number {
  if (value >= 2 ** 31 || (value < LEAST_QUICK && value !== 0)) {
    for (const character of String(shortFloat(value))) bytes[at++] = character.charCodeAt(0);
    return at;
  }
  let places = (value | 0) === value ? 0 : placesOf(value);
  let digits = Math.round(value * POWERS[places]) | 0;
  for (; places > 0 && digits % 10 === 0; places--) digits = (digits / 10) | 0;
  let wholeLength = 1;
  while (digits >= POWERS[places + wholeLength]) wholeLength++;

  const end = at + wholeLength + (places > 0 ? places + 1 : 0);
  const point = at + wholeLength;
  for (let place = end - 1; place >= at; place--) {
    if (place === point) bytes[place--] = POINT;
    const rest = (digits / 10) | 0;
    bytes[place] = ZERO + digits - 10 * rest;
    digits = rest;
  }
  return end;
}
