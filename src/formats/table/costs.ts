// Decides, from the headers and the survey, which column of an edge table is read as what.
import { show } from "../../base/errors.js";
import { list, stemOf } from "./header.js";
import type { EdgeTableOptions } from "./options.js";
import type { Table } from "./table.js";

type Own = "cost" | "length" | "speed";
export type OwnColumns = Partial<Record<Own, number>>;

export interface ColumnPlan extends OwnColumns {
  modes?: number;
  /** The named costs. */
  named: Map<string, number>;
  /** The columns that go into `properties`. */
  texts: number[];
  /** For a column, the one that holds its values against the row's direction, as pgRouting's `reverse_cost`. */
  reverseOf: Map<number, number>;
}

export interface CostClues {
  /** As the options and the usual headers give them. */
  claimed: OwnColumns;
  options: EdgeTableOptions;
  hasCoordinates: boolean;
  /** Columns that are known to be no cost. */
  excluded: number[];
}

const TIME_UNIT = "(s|secs?|seconds|mins?|minutes|h|hrs?|hours|ms)";
const LENGTH_UNIT = "(m|km|mi|ft|meters|metres|miles|feet|kilometers|kilometres)";
const COST = new RegExp(`^(cost|weight)(s|${TIME_UNIT}|${LENGTH_UNIT})$`);
const TIME = new RegExp(
  `^(travel|trip|drive|driving|walk|walking|freeflow)?((time|duration)${TIME_UNIT}?|secs?|seconds|mins?|minutes|hours)$`,
);
const LENGTH = new RegExp(
  `^((shape|edge|link|road)?(length|leng|len|distance|dist)${LENGTH_UNIT}?|km|meters|metres|miles|kilometers|kilometres)$`,
);
const IDENTIFIER = /^(|id|gid|fid|edge|link|osm|key|index|unnamed0)$/;
/** A named cost cannot be called one of these. */
const RESERVED = ["cost", "length", "speed", "duration", "modes"];
const CHOOSE_COST = { option: "cost", advice: "choose the column of costs with the option cost" };

export function planColumns(table: Table, clues: CostClues): ColumnPlan {
  const { surveys } = table;
  const others = table.unclaimed();
  const titled = others.filter((column) => table.titleOf(column) !== "");
  const plan: ColumnPlan = { ...clues.claimed, named: new Map(), texts: [], reverseOf: reverseColumnsOf(table) };
  for (const column of titled) {
    const title = table.titleOf(column).toLowerCase();
    const name = RESERVED.includes(title) ? `${title}_` : title;
    if (!surveys[column].isAmounts) {
      if (column !== plan.reverseOf.get(plan.cost ?? -1)) plan.texts.push(column);
    } else if (plan.named.has(name)) throw table.error(table.firstLine, `two columns are headed ${show(title)}`);
    else if (title === "modes") plan.modes = column;
    else plan.named.set(name, column);
  }

  const spare = others.filter((column) => column !== plan.modes && !clues.excluded.includes(column));
  if (plan.cost === undefined) guessCost(table, plan, spare, clues);
  else yieldToCost(table, plan, clues);
  plan.length ??= spare.find((column) => LENGTH.test(stemOf(table.titleOf(column))) && surveys[column].isAmounts);
  reportStops(table, plan);
  return plan;
}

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

function reverseColumnsOf(table: Table): Map<number, number> {
  const stems = (table.header?.cells ?? []).map(stemOf);
  const reverseOf = new Map<number, number>();
  stems.forEach((stem, column) => {
    const forward = /^(?:reverse|rev|r(?=cost))(.+)|(.+)reverse$/.exec(stem);
    const twin = forward ? stems.indexOf(forward[1] ?? forward[2]) : -1;
    const { hasNumbersOrClocks, texts } = table.surveys[column];
    if (twin >= 0 && (hasNumbersOrClocks || texts.count === 0)) reverseOf.set(twin, column);
  });
  return reverseOf;
}

/** With no column of costs, an edge costs its duration, or else its length, or else its time, or else 1. */
function guessCost(table: Table, plan: ColumnPlan, spare: number[], { hasCoordinates }: CostClues): void {
  const { surveys } = table;
  const titleOf = (column: number): string => table.titleOf(column);
  const [costs, times, lengths] = [COST, TIME, LENGTH].map((pattern) =>
    spare.filter((column) => pattern.test(stemOf(titleOf(column)))),
  );
  const usable = (column: number): boolean => surveys[column].hasNumbersOrClocks;
  const ifClean = (column: number): boolean => surveys[column].isAmounts;
  const duration = times.find((column) => titleOf(column).toLowerCase() === "duration" && usable(column));

  if (plan.speed === undefined) plan.cost = duration;
  if (plan.length === undefined) plan.cost ??= costs.find(usable);
  if (plan.cost === undefined) plan.length ??= lengths.find(ifClean) ?? lengths.find(usable);
  const hasSpeedsAndLines = plan.speed !== undefined && hasCoordinates;
  if (plan.length === undefined && !hasSpeedsAndLines) plan.cost ??= times.find(usable);

  const taken = plan.cost ?? plan.length;
  const isBlind = taken === undefined && !hasCoordinates;
  const reverses = [...plan.reverseOf.values()];
  const mayBeCost = (column: number): boolean =>
    usable(column) &&
    !reverses.includes(column) &&
    !(titleOf(column) !== "" && IDENTIFIER.test(stemOf(titleOf(column))));
  const isIndex = (column: number): boolean => table.header !== undefined && titleOf(column) === "";
  const rivals = (
    isBlind
      ? spare.filter(
          (column) => (mayBeCost(column) && !isIndex(column)) || [...costs, ...times, ...lengths].includes(column),
        )
      : [...costs, ...times].filter(usable)
  ).filter((column) => column !== taken);
  if (rivals.length === 0 || table.rowCount === 0 || (duration !== undefined && taken === duration)) return;

  const base = taken === undefined ? (hasCoordinates ? "the straight line" : "1") : table.columnName(taken);
  const basis = plan.cost === undefined && plan.speed !== undefined ? `${base} over the speed` : base;
  const names = table.header ? list(rivals.map(titleOf)) : `column ${rivals.join(", ")}`;
  table.warn("guessed-cost", `no column is headed cost, so an edge costs ${basis}, and not ${names}`, CHOOSE_COST);
}

/** A column that was found by its header must not close the edges of a table that states their costs, or refuse it. */
function yieldToCost(table: Table, plan: ColumnPlan, { options }: CostClues): void {
  const isChosen = (role: Own): boolean => options[role] !== undefined;
  for (const role of ["length", "speed"] as const) {
    const column = plan[role];
    if (column === undefined || column === plan.cost || isChosen(role)) continue;
    const { zeros, negatives, texts, clocks, notAvailable, numberCount } = table.surveys[column];
    const stops = role === "speed" && (isChosen("cost") || zeros.count === numberCount) ? [zeros] : [];
    const fault = [...stops, ...(isChosen("cost") ? [negatives, texts, clocks, notAvailable] : [])].find(
      ({ count }) => count > 0,
    );
    if (!fault) continue;
    plan[role] = undefined;
    plan.texts.push(column);
    const problem = `${table.columnName(column)} has ${show(fault.cell)}, so it is not read as the ${role}`;
    table.warn("ignored-value", problem, { option: role, advice: `to read it anyway, set the option ${role}` }, fault);
  }
}

function reportStops(table: Table, { speed }: ColumnPlan): void {
  const zeros = speed === undefined ? undefined : table.surveys[speed].zeros;
  if (!zeros?.count) return;
  const advice = "leave the cell empty if the speed is not known";
  table.warn("missing-value", `${table.columnName(speed!)} is 0, so the edge is closed`, { advice }, zeros);
}
