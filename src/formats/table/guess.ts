// What an edge costs in a table that has no column headed cost.
import { list, stemOf } from "../../base/table/header.js";
import type { EdgeTableOptions } from "./options.js";
import type { Table } from "./table.js";

export type OwnColumns = Partial<Record<"cost" | "length" | "speed", number>>;

const TIME_UNIT = "(s|secs?|seconds|mins?|minutes|h|hrs?|hours|ms)";
const LENGTH_UNIT = "(m|km|mi|ft|meters|metres|miles|feet|kilometers|kilometres)";
// These match a header's letters and digits.
const COST = new RegExp(`^(forward(cost|weight)|(cost|weight)(forward|${TIME_UNIT}|${LENGTH_UNIT}))$`);
const TIME = new RegExp(
  `^(travel|trip|drive|driving|walk|walking|freeflow)?((time|duration)${TIME_UNIT}?|secs?|seconds|mins?|minutes|hours)$`,
);
const LENGTH = new RegExp(
  `^((shape|edge|link|road)?(length|leng|len|distance|dist)${LENGTH_UNIT}?|km|meters|metres|miles|kilometers|kilometres)$`,
);
export const REVERSE = /^(?:reverse|rev|backward|r(?=cost))(.+)|(.+)(?:reverse|backward)$/;
const IDENTIFIER = /^(|id|gid|fid|edge|link|osm|key|index|unnamed0)$/;
/** Such as "$5.00" and "5 min". */
const WITH_UNIT = /^([^\p{L}\d] ?[\d.,]+|[\d.,]+ ?[^\d.,]{1,7})$/u;
/** A "time" of this much is a moment, in seconds since 1970. */
const LEAST_TIMESTAMP = 1e8;
const CHOOSE_COST = { option: "cost", advice: "choose the column of costs with the option cost" };

/** Without a header, the one column beside the ends is the cost. So is the first of several, if nothing was chosen. */
export function claimBareCost(table: Table, { from, to, length, speed, header }: EdgeTableOptions): number | undefined {
  const [column, ...more] = table.unclaimed();
  if (table.header || column === undefined) return undefined;
  const areEndsChosen = (from ?? to) !== undefined;
  if (table.width > 3) {
    if (areEndsChosen || (length ?? speed ?? header) !== undefined) return undefined;
    const problem = `there is no header, so column ${column} is taken as the cost, and not column ${more.join(", ")}`;
    table.warn("guessed-cost", problem, CHOOSE_COST);
  } else if (areEndsChosen && !table.surveys[column].hasNumbersOrClocks) return undefined;
  return table.claim([{ option: "cost", chosen: column, usual: [] }])[0];
}

/** The columns that a header suggests as a cost, a time or a length. */
type Suggested = Record<"costs" | "times" | "lengths", number[]>;

function suggestedAmong(table: Table, spare: number[]): Suggested {
  const nameOf = (column: number): string => (/id$/i.test(table.titleOf(column)) ? "" : stemOf(table.titleOf(column)));
  const hasMax = spare.some((column) => nameOf(column) === "max");
  const [costs, times, lengths] = [COST, TIME, LENGTH].map((pattern) =>
    spare.filter((column) => pattern.test(nameOf(column)) && !(hasMax && nameOf(column) === "min")),
  );
  return { costs, times, lengths };
}

/**
 * Adds the columns that are known only by the look of their headers. A length that is found so never replaces
 * coordinates, since its unit may be another than theirs.
 */
export function withGuesses(table: Table, claimed: OwnColumns, spare: number[], hasCoordinates: boolean): OwnColumns {
  const suggested = suggestedAmong(table, spare);
  const guessed = claimed.cost === undefined ? guessCost(table, claimed, suggested, hasCoordinates) : {};
  const length = hasCoordinates ? undefined : suggested.lengths.find((column) => table.surveys[column].isAmounts);
  const own = { ...claimed, length: claimed.length ?? length, ...guessed };
  if (claimed.cost === undefined && table.rowCount > 0) reportRivals(table, own, suggested, spare, hasCoordinates);
  return own;
}

function guessCost(table: Table, claimed: OwnColumns, suggested: Suggested, hasCoordinates: boolean): OwnColumns {
  const { surveys } = table;
  const isUsable = (column: number): boolean => surveys[column].hasNumbersOrClocks;
  const times = suggested.times.filter(
    (column) => isUsable(column) && !(Number(surveys[column].numbers.cell) >= LEAST_TIMESTAMP),
  );
  const hasSpeed = claimed.speed !== undefined;

  const duration = times.find((column) => /^duration$/i.test(table.titleOf(column)));
  if (duration !== undefined && !hasSpeed) return { cost: duration };
  if (claimed.length !== undefined) return {};
  const cost = suggested.costs.find(isUsable);
  if (cost !== undefined) return { cost };
  if (hasCoordinates && hasSpeed) return {};
  const length = suggested.lengths.find((column) => surveys[column].isAmounts) ?? suggested.lengths.find(isUsable);
  if (length !== undefined) return hasCoordinates ? { cost: length } : { length };
  return { cost: times[0] };
}

/** Warns of the columns that may have been meant as the cost instead. */
function reportRivals(
  table: Table,
  own: OwnColumns,
  suggested: Suggested,
  spare: number[],
  hasCoordinates: boolean,
): void {
  const { costs, times, lengths } = suggested;
  const taken = own.cost ?? own.length;
  if (taken !== undefined && /^duration$/i.test(table.titleOf(taken))) return;
  const mayBeCost = (column: number): boolean => {
    const { hasNumbersOrClocks, texts } = table.surveys[column];
    const stem = stemOf(table.titleOf(column));
    const isOther =
      table.header !== undefined && (IDENTIFIER.test(stem) || (taken !== undefined && REVERSE.test(stem)));
    return !isOther && (hasNumbersOrClocks || WITH_UNIT.test(texts.cell));
  };
  const known = new Set([...costs, ...times, ...lengths]);
  const rivals =
    taken === undefined
      ? spare.filter((column) => known.has(column) || mayBeCost(column))
      : [...costs, ...times].filter((column) => column !== taken && mayBeCost(column));
  const names =
    rivals.length === 0
      ? []
      : [table.header ? list(rivals.map((column) => table.titleOf(column))) : `column ${rivals.join(", ")}`];
  if (hasCoordinates && lengths.includes(own.cost ?? -1)) names.push("the straight line");
  if (names.length === 0) return;

  const base = taken !== undefined ? table.columnName(taken) : hasCoordinates ? "the straight line" : "1";
  const cost = own.cost === undefined && own.speed !== undefined ? `${base} over the speed` : base;
  table.warn(
    "guessed-cost",
    `no column is headed cost, so an edge costs ${cost}, and not ${names.join(" or ")}`,
    CHOOSE_COST,
  );
}
