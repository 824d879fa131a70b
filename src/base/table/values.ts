// Reads the cells of a surveyed column as numbers.
import { show, type WayfareError } from "../errors.js";
import type { Remedy } from "../warnings.js";
import { type DecimalMark, isBlank, isEmpty, numberOf, secondsOf } from "./numbers.js";
import type { Row } from "./rows.js";
import type { Survey } from "./survey.js";

/** What is known of a table once its columns have been surveyed. */
export interface SurveyedTable {
  surveys: Survey[];
  settings: { decimal?: DecimalMark };
  dialect: { delimiter: string };
  columnName(column: number): string;
  error(line: number, problem: string, remedy?: Remedy): WayfareError;
}

export interface ValueRules {
  /** For messages. */
  wanted: string;
  accepts(value: number): boolean;
  /** Which cells have no value. Unless set, every cell must have one. */
  gaps?: "empty" | "blank";
  /** Whether a row may end before the column. */
  isOptional?: boolean;
  /** Set if the cells are spans of time, which become seconds. It says what the 5 of 5:30 is. */
  clock?: "hours" | "minutes";
}

/** A row's value, or NaN for a gap. */
export type ValueReader = (row: Row) => number;

/** The decimal mark that the cells of some columns show, unless they show both or none. */
export function markOf({ surveys }: SurveyedTable, columns: number[]): DecimalMark | undefined {
  const marks = new Set(columns.flatMap((column) => [...surveys[column].marks]));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** `usualMark` is that of all the columns that are read as numbers. It serves a column that shows none itself. */
export function valueReader(
  table: SurveyedTable,
  column: number,
  usualMark: DecimalMark | undefined,
  rules: ValueRules,
): ValueReader {
  const { wanted, accepts, gaps, isOptional, clock } = rules;
  const shown = table.surveys[column].marks.size > 0 ? markOf(table, [column]) : usualMark;
  // A mark that the column's own cells show fits every one of them.
  const mark = table.settings.decimal ?? (table.surveys[column].marks.size === 1 ? shown : undefined);
  const isGap = gaps === "blank" ? isBlank : gaps === "empty" ? isEmpty : () => false;

  function valueOf(cell: string, line: number): number {
    if (clock) return secondsOf(clock === "hours" ? cell.replace(/^\d+:\d\d$/, "$&:00") : cell);
    if (mark) return numberOf(cell, mark);
    const [withPoint, withComma] = [numberOf(cell, "."), numberOf(cell, ",")];
    if (withPoint === withComma || Number.isNaN(withComma)) return withPoint;
    if (Number.isNaN(withPoint)) return withComma;
    // 73.991 degrees cannot be 73991.
    if (accepts(withPoint) !== accepts(withComma) && gaps === undefined) {
      return accepts(withPoint) ? withPoint : withComma;
    }
    if (shown) return shown === "." ? withPoint : withComma;
    // Semicolons are the delimiter where the comma is the decimal mark, and there a point may mark thousands.
    if (cell.includes(".") && table.dialect.delimiter !== ";") return withPoint;
    throw table.error(line, `${show(cell)} in ${table.columnName(column)} may be ${withPoint} or ${withComma}`, {
      option: "decimal",
      advice: 'set the option decimal to "." or ","',
    });
  }

  return ({ line, cells }) => {
    if (column >= cells.length && !isOptional)
      throw table.error(line, `the row ends before ${table.columnName(column)}`);
    const cell = cells[column] ?? "";
    const value = valueOf(cell, line);
    if (accepts(value)) return value + 0;
    if (isGap(cell)) return NaN;
    throw table.error(line, `${table.columnName(column)} must be ${wanted}, not ${show(cell)}`);
  };
}
