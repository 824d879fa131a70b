// Checks what the user asks of a field.
import { checkEnds, checkLocations, checkOptions, type Location, OPTION_NAMES } from "./query.js";
import type { PathQuery, QueryChecker } from "./query.js";
import type { Ends, FieldQuery, Query } from "./types.js";

export const FIELD_OPTION_NAMES: readonly string[] = /* @__PURE__ */ OPTION_NAMES.concat("until");

/** The ends are sources, or if `reversed` targets. `names` are the options that the query may have. */
export function checkFieldQuery(
  map: QueryChecker,
  ends: Ends,
  query: Query | undefined,
  reversed: boolean,
  names?: readonly string[],
): PathQuery {
  const roots = checkEnds(map, ends, reversed ? "targets" : "sources");
  const options = checkOptions(map, query, names);
  return reversed ? { from: [], to: roots, options } : { from: roots, to: [], options };
}

export function checkUntil(map: QueryChecker, query: FieldQuery | undefined): Location[] | undefined {
  const until = query?.until;
  return until === undefined ? undefined : checkLocations(map, until, "until");
}
