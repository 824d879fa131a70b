// Decides, from the headers and the survey, which column of an edge table is read as what.
import { show } from "../../base/errors.js";
import { stemOf } from "../../base/table/header.js";
import { type OwnColumns, REVERSE, withGuesses } from "./guess.js";
import type { EdgeTableOptions } from "./options.js";
import type { Table } from "./table.js";

export interface ColumnPlan extends OwnColumns {
  /** The column whose values are the costs as they stand, if there is one: the cost, or a length with no speed. */
  basis: number | undefined;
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

/** A named cost cannot be called one of these. */
const RESERVED = ["cost", "length", "speed", "duration", "modes"];

export function planColumns(table: Table, { claimed, options, hasCoordinates, excluded }: CostClues): ColumnPlan {
  const { surveys } = table;
  const others = table.unclaimed();
  const isModes = (column: number): boolean => /^modes$/i.test(table.titleOf(column));
  const spare = others.filter((column) => !isModes(column) && !excluded.includes(column));
  const own = withGuesses(table, claimed, spare, hasCoordinates);
  const basis = own.cost ?? (own.speed === undefined ? own.length : undefined);
  const plan: ColumnPlan = { ...own, basis, named: new Map(), texts: [], reverseOf: reverseColumnsOf(table, basis) };
  for (const column of others.filter((each) => table.titleOf(each) !== "")) {
    const title = table.titleOf(column).toLowerCase();
    const name = RESERVED.includes(title) ? `${title}_` : title;
    if (!surveys[column].isAmounts) {
      if (column !== plan.reverseOf.get(basis ?? -1)) plan.texts.push(column);
    } else if (plan.named.has(name)) throw table.error(table.firstLine, `two columns are headed ${show(title)}`);
    else if (isModes(column)) plan.modes = column;
    else plan.named.set(name, column);
  }
  if (plan.cost !== undefined) yieldToCost(table, plan, options);
  reportStops(table, plan);
  return plan;
}

/** Such as `reverse_cost` beside `cost`. Without that column, it belongs to `basis`, which stands for the cost. */
function reverseColumnsOf(table: Table, basis: number | undefined): Map<number, number> {
  const stems = (table.header?.cells ?? []).map((title) => stemOf(title).replace(/^forward/, ""));
  const reverseOf = new Map<number, number>();
  stems.forEach((stem, column) => {
    const name = REVERSE.exec(stem)?.slice(1).find(Boolean);
    const { hasNumbersOrClocks, texts } = table.surveys[column];
    if (name === undefined || column === basis || (!hasNumbersOrClocks && texts.count > 0)) return;
    const twin = stems.includes(name) ? stems.indexOf(name) : name === "cost" ? basis : undefined;
    if (twin !== undefined) reverseOf.set(twin, column);
  });
  return reverseOf;
}

/** A column that was found by its header must not close the edges of a table that states their costs, or refuse it. */
function yieldToCost(table: Table, plan: ColumnPlan, options: EdgeTableOptions): void {
  const isChosen = (role: keyof OwnColumns): boolean => options[role] !== undefined;
  for (const role of ["length", "speed"] as const) {
    const column = plan[role];
    if (column === undefined || column === plan.cost || isChosen(role)) continue;
    const { zeros, negatives, texts, clocks, notAvailable, numbers } = table.surveys[column];
    const stops = role === "speed" && (isChosen("cost") || zeros.count === numbers.count) ? [zeros] : [];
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
