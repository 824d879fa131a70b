// The names of a street, in their own case, from the shapes that OpenStreetMap's exporters give them.
import { isRecord } from "../is-record.js";

/** A text in Python's quotes. */
const QUOTED = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/g;
/** A tag in QGIS's `other_tags`. */
const PAIR = /"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"/g;

const unescaped = (text: string): string => text.replace(/\\(["'\\])/g, "$1");

/** Splits "a;b", OSMnx's "['a', 'b']" and GDAL's "(2:a,b)". */
function itemsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [] : itemsOf(item)));
  if (Number.isFinite(value)) return [String(value)];
  if (typeof value !== "string") return [];
  const items = /^\[['"].*\]$/.test(value)
    ? Array.from(value.matchAll(QUOTED), ([, single, double]) => unescaped(single ?? double))
    : (/^\(\d+:(.*)\)$/.exec(value)?.[1].split(",") ?? value.split(";"));
  return items.map((item) => item.trim()).filter((item) => item !== "" && item !== "nan" && item !== "null");
}

function entriesOf(source: unknown): [string, unknown][] {
  if (typeof source !== "string") return isRecord(source) ? Object.entries(source) : [];
  return Array.from(source.matchAll(PAIR), ([, key, value]) => [key, unescaped(value)]);
}

/** The values of `name`, or else of `ref`. */
export function namesOf(properties: Record<string, unknown>): string[] {
  const entries = [properties, properties.tags, properties.other_tags].flatMap(entriesOf);
  for (const tag of ["name", "ref"]) {
    const names = entries.flatMap(([key, value]) => (key.trim().toLowerCase() === tag ? itemsOf(value) : []));
    if (names.length > 0) return [...new Set(names)];
  }
  return [];
}
