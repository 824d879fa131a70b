import { checkBoolean } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import type { FileInput } from "../../base/text/input.js";
import { findColumn, findHeader, type Role } from "./header.js";
import { type DecimalMark, isBlank, isNumber, marksOf, numberOf } from "./numbers.js";
import { errorAt, readRows, type Row, widthOf } from "./rows.js";

/** A row that was left out because it lacks a key, or names a node that the table of nodes lacks. */
export interface SkippedRow {
  table: "edges" | "nodes";
  line: number;
  reason: string;
}

export interface TableSettings {
  header?: boolean;
  decimal?: DecimalMark;
  onSkip?: (row: SkippedRow) => void;
}

/** The rows under a header, read column by column. */
export class Table {
  readonly header: Row | undefined;
  readonly width: number;
  rows: Row[];
  readonly #kind: SkippedRow["table"];
  readonly #name: string;
  readonly #settings: TableSettings;
  readonly #delimiter: string;
  readonly #optionOfColumn = new Map<number, string>();

  constructor(input: FileInput, kind: SkippedRow["table"], needed: Role[], settings: TableSettings) {
    this.#kind = kind;
    this.#name = `the table of ${kind}`;
    this.#settings = settings;
    if (settings.header !== undefined) checkBoolean(settings.header, "header");
    const { rows, delimiter } = readRows(input, this.#name);
    if (rows.length === 0) throw this.error(1, "the file is empty");
    const place = findHeader(rows, needed, settings.header, this.#name);
    this.#delimiter = delimiter;
    this.header = rows[place];
    this.rows = rows.slice(place + 1);
    this.width = (this.header ?? rows[0]).cells.length;

    const headerText = this.header?.cells.join("\n");
    for (const row of this.rows) {
      if (widthOf(row) > this.width) {
        const cells = `the row has ${widthOf(row)} cells, but line ${(this.header ?? rows[0]).line} has ${this.width}`;
        throw this.error(row.line, `${cells}; a cell that holds ${show(delimiter)} needs quotes`);
      }
      if (row.cells[0] === this.header?.cells[0] && row.cells.join("\n") === headerText) {
        throw this.error(row.line, "the header is repeated");
      }
    }
  }

  error(line: number, message: string): WayfareError {
    return errorAt(this.#name, line, message);
  }

  /** Leaves a row out if the user has asked to hear of that, and else refuses the table. */
  skip({ line }: Row, reason: string): false {
    const { onSkip } = this.#settings;
    if (!onSkip) throw this.error(line, `${reason}; mend the row, or pass onSkip to leave such rows out`);
    onSkip({ table: this.#kind, line, reason });
    return false;
  }

  /** Finds the columns of some roles. A usual header does not count once the user has chosen it for another role. */
  claim(roles: Role[]): (number | undefined)[] {
    const columns = roles.map((role) => findColumn(this.header, this.width, role, this.#name));
    const isChosen = (column?: number): boolean =>
      roles.some(({ chosen }, i) => chosen !== undefined && columns[i] === column);
    return columns.map((column, i) => {
      if (column === undefined || (roles[i].chosen === undefined && isChosen(column) && !roles[i].shares))
        return undefined;
      this.#optionOfColumn.set(column, roles[i].option);
      return column;
    });
  }

  missing({ option, usual }: Role): WayfareError {
    const line = (this.header ?? this.rows[0]).line;
    return this.error(line, `no column is headed ${usual.join(", ")}; choose one with the option ${option}`);
  }

  /** The columns that have a header, no role, and only numbers of 0 or more. */
  otherNumberColumns(): number[] {
    return (this.header?.cells ?? []).flatMap((title, column) => {
      if (title === "" || this.#optionOfColumn.has(column)) return [];
      let count = 0;
      for (const { cells } of this.rows) {
        const cell = cells[column] ?? "";
        if (isBlank(cell)) continue;
        if (!isNumber(cell) || /^[-−]/.test(cell)) return [];
        count++;
      }
      return count > 0 ? [column] : [];
    });
  }

  columnName(column: number): string {
    return this.header?.cells[column] ? `column ${show(this.header.cells[column])}` : `column ${column}`;
  }

  /** A row's key in a column, unless the cell is empty or `\N`, which databases write for that. */
  keyAt({ cells }: Row, column: number): string | undefined {
    return cells[column] === "" || cells[column] === "\\N" ? undefined : cells[column];
  }

  /** The decimal mark of a column: as its own cells show it, or else those of the other number columns. */
  #markOf(column: number, others: number[]): DecimalMark | undefined {
    for (const columns of [[column], others]) {
      const marks = marksOf(this.#cellsOf(columns));
      if (marks.length > 0) return marks.length === 1 ? marks[0] : undefined;
    }
    return undefined;
  }

  *#cellsOf(columns: number[]): Iterable<string> {
    for (const { cells } of this.rows) for (const column of columns) yield cells[column] ?? "";
  }

  /** A column's values, `undefined` where blank. `others` are all the columns that are read as numbers. */
  numbers(
    column: number,
    others: number[],
    wanted: string,
    accepts: (value?: number) => boolean,
  ): (number | undefined)[] {
    const { decimal } = this.#settings;
    let mark: DecimalMark | undefined | null = null;
    const valueOf = (cell: string, line: number): number => {
      if (decimal) return numberOf(cell, decimal);
      const [withPoint, withComma] = [numberOf(cell, "."), numberOf(cell, ",")];
      if (Number.isNaN(withPoint)) return withComma;
      if (Number.isNaN(withComma) || withPoint === withComma) return withPoint;
      if (mark === null) mark = this.#markOf(column, others);
      if (mark) return numberOf(cell, mark);
      // Semicolons are the delimiter where the comma is the decimal mark, and there a point may mark thousands.
      if (cell.includes(".") && this.#delimiter !== ";") return withPoint;
      const readings = `${show(cell)} in ${this.columnName(column)} may be ${withPoint} or ${withComma}`;
      throw this.error(line, `${readings}; set the option decimal to "." or ","`);
    };
    return this.rows.map(({ line, cells }) => {
      if (column >= cells.length && this.#optionOfColumn.has(column)) {
        throw this.error(line, `the row ends before ${this.columnName(column)}`);
      }
      const cell = cells[column] ?? "";
      // As a cost, length or speed, "n/a" could mean the default or a closed edge.
      const isAbsent = this.#optionOfColumn.has(column) ? cell === "" || cell === "\\N" : isBlank(cell);
      const value = isAbsent ? undefined : valueOf(cell, line);
      if (!accepts(value)) throw this.error(line, `${this.columnName(column)} must be ${wanted}, not ${show(cell)}`);
      return value;
    });
  }
}
