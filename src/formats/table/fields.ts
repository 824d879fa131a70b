// The numbers of an edge table: how each column is read, and what its gaps become.
import { AMOUNT, isAmount, isWhole } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { stemOf } from "../../base/table/header.js";
import { isBlank, isNegative } from "../../base/table/numbers.js";
import type { Row } from "../../base/table/rows.js";
import { markOf, valueReader, type ValueReader, type ValueRules } from "../../base/table/values.js";
import { BACKWARD, FORWARD } from "./direction.js";
import type { ColumnPlan } from "./plan.js";
import type { Table } from "./table.js";

export interface Field {
  /** One of an edge's own fields, or a named cost. */
  name: string;
  isNamed: boolean;
  read: ValueReader;
  /** Reads the value against the row's direction, if a column holds that. */
  readBack?: ValueReader;
}

const MASK = { wanted: "a 32-bit mask", accepts: (value: number) => isWhole(value, 0, 2 ** 32 - 1) };

/** `claimed` are the columns that an option or a usual header gave. */
export function fieldsOf(
  table: Table,
  plan: ColumnPlan,
  claimed: (number | undefined)[],
  hasReverse: boolean,
): Field[] {
  const own = (["cost", "length", "speed", "modes"] as const).flatMap((name) =>
    plan[name] === undefined ? [] : [{ name, column: plan[name], isNamed: false }],
  );
  const wanted = [...own, ...Array.from(plan.named, ([name, column]) => ({ name, column, isNamed: true }))];
  const mark = markOf(
    table,
    wanted.flatMap(({ column }) => [column, plan.reverseOf.get(column) ?? column]),
  );
  const reverses = [...plan.reverseOf.values()];
  const reported = new Set<number>(hasReverse ? reverses : []);

  return wanted.map(({ name, column, isNamed }) => {
    const { clocks } = table.surveys[column];
    const isClaimed = claimed.includes(column);
    const rules: ValueRules = {
      ...(name === "modes" ? MASK : { wanted: AMOUNT, accepts: isAmount }),
      // As a cost, length or speed, "n/a" could mean the default or a closed edge.
      gaps: isClaimed ? "empty" : "blank",
      isOptional: !isClaimed,
    };
    if (name === "cost" && clocks.count > 0)
      Object.assign(rules, { wanted: "a time such as 0:05:00", clock: isInHours(table, column) ? "hours" : "minutes" });
    const willThrow = isClaimed && table.surveys[column].notAvailable.count > 0;
    if (!reported.has(column) && !willThrow) reportGuesses(table, plan, name, column);
    reported.add(column);
    const back = hasReverse ? plan.reverseOf.get(column) : undefined;
    const read = valueReader(table, column, mark, rules);
    return {
      name,
      isNamed,
      read,
      readBack: back === undefined ? undefined : valueReader(table, back, mark, rules),
    };
  });
}

const isInHours = (table: Table, column: number): boolean => /(hours|hrs?|[^a-z]h)\W?$/i.test(table.titleOf(column));

function reportGuesses(table: Table, plan: ColumnPlan, name: string, column: number): void {
  const { blanks, clocks } = table.surveys[column];
  const title = table.columnName(column);
  if (blanks.count > 0) {
    const defaults: Partial<Record<string, string>> = {
      cost:
        plan.length === undefined
          ? "costs 1, or its straight line if nodes have coordinates"
          : "costs its length over its speed",
      length: "is as long as its straight line, or else its cost, or else 1",
      speed: "has a speed of 1",
      modes: "allows every mode",
    };
    const outcome = plan.named.has(name) ? "has 0 there" : defaults[name];
    const advice = name === "cost" ? "fill in the cell, or write inf to close the edge" : "fill in the cell";
    table.warn("missing-value", `${title} has no number, so the edge ${outcome}`, { advice }, blanks);
  }
  if (name === "cost" && /^\d+:\d\d$/.test(clocks.cell) && !isInHours(table, column)) {
    const problem = `times in ${title} such as ${show(clocks.cell)} are read as minutes and seconds`;
    table.warn("guessed-cost", problem, { advice: "write hours as in 5:30:00" });
  }
}

/**
 * Reads each row's direction as pgRouting does, if the table has a cost and its reverse: a cost below 0 is no edge. The
 * pair is that of the cost in use, or else `cost` and `reverse_cost`.
 */
export function directionBySigns(table: Table, { basis, reverseOf }: ColumnPlan): ((row: Row) => number) | undefined {
  const isCost = (column: number): boolean => stemOf(table.titleOf(column)) === "cost";
  const forward = reverseOf.has(basis ?? -1) ? basis : [...reverseOf.keys()].find(isCost);
  if (forward === undefined) return undefined;
  const backward = reverseOf.get(forward)!;
  const { blanks } = table.surveys[backward];
  if (blanks.count > 0) {
    const problem = `${table.columnName(backward)} has no number, so no edge leads back`;
    table.warn("missing-value", problem, { advice: "fill in the cell, or write -1 for a one-way edge" }, blanks);
  }
  return ({ cells }) => {
    const back = cells[backward] ?? "";
    return (isNegative(cells[forward] ?? "") ? 0 : FORWARD) | (isNegative(back) || isBlank(back) ? 0 : BACKWARD);
  };
}
