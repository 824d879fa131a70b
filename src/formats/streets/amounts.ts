// Reads the speeds, sizes and durations that tags state.
import { LIMIT_OF_WORD, rowOf } from "./tables.js";

const [MILE, NAUTICAL_MILE] = [1.609344, 1.852];
const [FOOT, INCH] = [0.3048, 0.0254];

const numberOf = (digits: string | undefined): number => Number(digits?.replace(",", ".") ?? 0);

/** The lowest limit among the values of a `maxspeed` tag, in km/h; `undefined` if none states one. */
export function speedLimitOf(values: readonly string[]): number | undefined {
  let lowest: number | undefined;
  for (const value of values) {
    const [, digits, unit] = /^(?:[a-z-]+:(?:zone:?)?)?(\d+(?:[.,]\d+)?)\s*(mph|knots|km\/?h|kph)?$/.exec(value) ?? [];
    const factor = unit === "mph" || /^(gb|uk|us):/.test(value) ? MILE : unit === "knots" ? NAUTICAL_MILE : 1;
    const limit = digits ? numberOf(digits) * factor : rowOf(LIMIT_OF_WORD, value.split(":").at(-1)!);
    if (limit && !(digits && limit >= 1000)) lowest = Math.min(lowest ?? Infinity, limit);
  }
  return lowest;
}

/** A size such as "1.8", "1.8 m" or "6 ft 3", in metres; `undefined` if it states none. */
export function metresOf(text: string): number | undefined {
  const [, centimetres] = /^(\d+)\s*cm$/.exec(text) ?? [];
  if (centimetres) return numberOf(centimetres) / 100;
  const [, amount, feet, inches] = /^(\d+(?:[.,]\d+)?)\s*(?:m|(ft)\s*(\d+)?)?$/.exec(text) ?? [];
  return (feet ? numberOf(amount) * FOOT + numberOf(inches) * INCH : numberOf(amount)) || undefined;
}

/** Key:duration has minutes, "h:mm", "h:mm:ss" or ISO 8601. `undefined` if it is none of them, or 0. */
export function secondsOf(text: string): number | undefined {
  const clock = /^()(?:(\d+):)?(\d+(?:\.\d+)?)(?::(\d+))?$/.exec(text);
  const parts = clock ?? /^p(?:(\d+)d)?(?:t(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?)?$/.exec(text) ?? [];
  const [days, hours, minutes, seconds] = [1, 2, 3, 4].map((i) => numberOf(parts[i]));
  const total = ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
  return total > 0 && total < Infinity ? total : undefined;
}
