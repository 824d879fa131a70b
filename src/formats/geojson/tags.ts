// OpenStreetMap's tags, in the shapes that its exporters give them.
import { isRecord } from "../is-record.js";
import type { Properties } from "./lines.js";

/** Each tag's values in lower case. A way that was merged from several may have several. */
export type Tags = (name: string) => string[];

/** 1 along the line, -1 against it, 0 in both directions. */
export type Direction = 1 | -1 | 0;

const DIRECTIONS = /* @__PURE__ */ new Map<string, Direction>([
  ["yes", 1],
  ["true", 1],
  ["1", 1],
  ["-1", -1],
  ["reverse", -1],
  ["no", 0],
  ["false", 0],
  ["0", 0],
  ["alternating", 0],
  ["reversible", 0],
]);
/** In km/h. */
const SPEED_OF_WORD = /* @__PURE__ */ new Map([
  ["walk", 7],
  ["living_street", 10],
  ["urban", 50],
  ["rural", 90],
  ["trunk", 100],
  ["motorway", 120],
  ["none", 130],
]);
const [MILE, NAUTICAL_MILE] = [1.609344, 1.852];

/** Splits "a;b", OSMnx's "['a', 'b']" and GDAL's "(2:a,b)". A comma before a last digit is a decimal one. */
export function valuesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [] : valuesOf(item)));
  if (typeof value === "number" || typeof value === "boolean") value = String(value);
  if (typeof value !== "string") return [];
  return value
    .toLowerCase()
    .replace(/^\(\d+:|[[\]()'"]/g, "")
    .split(/[;|]|,(?!\d\b)/)
    .map((item) => item.trim())
    .filter((item) => item !== "" && item !== "nan" && item !== "null");
}

/** Tags are properties in any letter case, or stand under `tags` (Overpass), or in the text `other_tags` (QGIS). */
export function tagsOf(properties: Properties): Tags {
  const tags = new Map<string, unknown>();
  for (const source of [properties.other_tags, properties.tags, properties]) {
    if (typeof source === "string") {
      for (const [, name, value] of source.matchAll(/"([^"]*)"=>"([^"]*)"/g)) tags.set(name, value);
    } else if (isRecord(source)) {
      for (const name in source) if ((source[name] ?? "") !== "") tags.set(name.trim().toLowerCase(), source[name]);
    }
  }
  return (name) => valuesOf(tags.get(name));
}

/** What the values of a `oneway` tag say; `undefined` if nothing that is known. */
export function directionOf(values: string[]): Direction | undefined {
  const directions = values.map((value) => DIRECTIONS.get(value.replace(/\.0$/, "")));
  return directions.find((direction) => direction) ?? directions[0];
}

/** The lowest limit among the values of a `maxspeed` tag, in km/h; `undefined` if none states one. */
export function speedLimitOf(values: string[]): number | undefined {
  let lowest = Infinity;
  for (const value of values) {
    const [, digits, unit] = /^(?:[a-z-]+:(?:zone:?)?)?(\d+(?:[.,]\d+)?)\s*(mph|knots|km\/?h|kph)?$/.exec(value) ?? [];
    const factor = unit === "mph" || /^(gb|uk|us):/.test(value) ? MILE : unit === "knots" ? NAUTICAL_MILE : 1;
    const limit = digits ? Number(digits.replace(",", ".")) * factor : SPEED_OF_WORD.get(value.split(":").at(-1)!);
    if (limit && limit < 1000) lowest = Math.min(lowest, limit);
  }
  return lowest < Infinity ? lowest : undefined;
}
