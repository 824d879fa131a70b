// GeoJSON as a sequence of features: one a line, or each after a record separator (RFC 8142).
import { parseJson } from "../../base/text/json.js";

const SEPARATOR = "\x1e";
/** A whole object on the first line, and another on the next. One JSON text cannot start so. */
const TWO_LINES = /^\s*\{.*\}[ \t]*[\r\n]\s*\{/;

export const startsWithSeparator = (text: string): boolean => text.trimStart().startsWith(SEPARATOR);

/** Parses JSON, and gives a sequence as a `FeatureCollection`. */
export function parseJsonOrSequence(text: string, name: string): unknown {
  const isSeparated = startsWithSeparator(text);
  if (!isSeparated && !TWO_LINES.test(text)) return parseJson(text, name);
  const records = isSeparated ? text.split(SEPARATOR).slice(1) : text.split(/\r\n?|\n/);
  const parse = (record: string, i: number): unknown[] =>
    record.trim() === ""
      ? []
      : [parseJson(record, `${name}, in ${isSeparated ? "record" : "line"} ${i + 1} of its sequence,`)];
  return { type: "FeatureCollection", features: records.flatMap(parse) };
}
