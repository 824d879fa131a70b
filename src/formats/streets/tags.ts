// OpenStreetMap's tags, in the shapes that its exporters give them.
import { isRecord } from "../is-record.js";

export type Properties = Record<string, unknown>;

/**
 * Each tag's values in lower case. A way that was merged from several may have several. The values of a conditional
 * tag come without their conditions.
 */
export interface Tags {
  (name: string): readonly string[];
  /** Whether some tag is for one direction, or conditional. Most ways have none. */
  isQualified: boolean;
}

const NONE: readonly string[] = [];
const PLAIN_VALUE = /^(?!nan$|null$)[a-z\d_]+$/;
/** A condition that is about lorries. */
const FOR_LARGE_VEHICLES = /(weight|weightrating|axleload|length|width|height)\s*>/i;
const QUALIFIER = /:(forward|backward|conditional)$/;
const FEET = /^(\d+)\s*'\s*(\d*)"?$/;
const ONEWAY_OF_LETTER: Readonly<Record<string, string>> = { f: "yes", t: "-1", b: "no" };

/** Splits "a;b", OSMnx's "['a', 'b']" and GDAL's "(2:a,b)". A comma before a last digit is a decimal one. */
export function valuesOf(value: unknown): readonly string[] {
  if (Array.isArray(value)) return value.flatMap((item) => (Array.isArray(item) ? [] : valuesOf(item)));
  if (typeof value === "number" || typeof value === "boolean") value = String(value);
  if (typeof value !== "string") return NONE;
  if (PLAIN_VALUE.test(value)) return [value];
  return value
    .toLowerCase()
    .replace(FEET, "$1 ft $2")
    .replace(/^\(\d+:|[[\]()'"]/g, "")
    .split(/[;|]|,(?!\d\b)/)
    .map((item) => item.trim())
    .filter((item) => item !== "" && item !== "nan" && item !== "null");
}

/** Turns "no @ (Mo-Fr; Sa 8-12); delivery @ 6-9" into "no;delivery". */
function withoutConditions(text: string): string {
  const clauses = text.replace(/\([^()]*\)/g, (condition) => condition.replaceAll(";", ",")).split(";");
  return clauses
    .filter((clause) => !FOR_LARGE_VEHICLES.test(clause))
    .map((clause) => clause.split("@")[0])
    .join(";");
}

/** Geofabrik's layers have `fclass` for `highway`, and letters for yes and no. */
function translateGeofabrik(tags: Map<string, unknown>): void {
  const letterOf = (name: string): string => valuesOf(tags.get(name)).join(";");
  const [, highway, grade] = /^(.*?)(?:_(grade\d))?$/s.exec(letterOf("fclass"))!;
  tags.set("highway", highway).set("tracktype", grade);
  if (Object.hasOwn(ONEWAY_OF_LETTER, letterOf("oneway"))) tags.set("oneway", ONEWAY_OF_LETTER[letterOf("oneway")]);
  for (const name of ["bridge", "tunnel"]) if (letterOf(name) === "f") tags.delete(name);
}

/** Tags are properties in any letter case, or stand under `tags` (Overpass), or in the text `other_tags` (QGIS). */
export function tagsOf(properties: Properties): Tags {
  const tags = new Map<string, unknown>();
  let isQualified = false;
  const set = (name: string, value: unknown): void => {
    const qualifier = name.includes(":") ? QUALIFIER.exec(name)?.[1] : undefined;
    isQualified ||= qualifier !== undefined;
    tags.set(name, typeof value === "string" && qualifier === "conditional" ? withoutConditions(value) : value);
  };
  for (const source of [properties.other_tags, properties.tags, properties]) {
    if (typeof source === "string") {
      for (const [, name, value] of source.matchAll(/"([^"]*)"=>"([^"]*)"/g)) set(name, value);
    } else if (isRecord(source)) {
      for (const name in source) if ((source[name] ?? "") !== "") set(name.trim().toLowerCase(), source[name]);
    }
  }
  if (tags.has("fclass") && !tags.has("highway")) translateGeofabrik(tags);
  const read = (name: string): readonly string[] => {
    const value = tags.get(name);
    return value === undefined ? NONE : valuesOf(value);
  };
  read.isQualified = isQualified;
  return read;
}

/** Whether a tag such as `bridge` or `tunnel` says anything but no. */
export function isSet(tags: Tags, name: string): boolean {
  return tags(name).some((value) => value !== "no" && value !== "false" && value !== "0");
}
