import { checkBoolean } from "../../base/checks.js";
import { show, type WayfareError } from "../../base/errors.js";
import { COMMENT, type Dialect, dialectOf, MARKED } from "../../base/table/dialect.js";
import { findColumn, findHeader, MAX_TITLE_ROWS, namesColumns, type Role } from "../../base/table/header.js";
import { type DecimalMark, isEmpty, isNumber } from "../../base/table/numbers.js";
import { errorAt, placeOf, type Row, widthOf } from "../../base/table/rows.js";
import { type Sightings, Survey } from "../../base/table/survey.js";
import { type FileInput, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { andMore, type Remedy, type Warn, warnerOf, type WarningCode } from "../../base/warnings.js";
import { refuseForeign } from "../../records/identify/foreign.js";
import { networkxDialectOf } from "./networkx.js";
import { checkTabular } from "./other-text.js";

/** A row that was left out because it lacks a key, or names a node that the table of nodes lacks. */
export interface SkippedRow {
  table: "edges" | "nodes";
  line: number;
  reason: string;
}

export interface TableSettings extends ReaderOptions {
  header?: boolean;
  decimal?: DecimalMark;
  onSkip?: (row: SkippedRow) => void;
}

/** Why a row cannot be read, if it is incomplete. */
export type RowCheck = (row: Row) => string | undefined;

/**
 * The rows under a header, which are never held. They are read twice: `survey` finds what each column holds and how
 * many rows there are, and `rows` gives them to fill lists of that size.
 */
export class Table {
  readonly header: Row | undefined;
  readonly width: number;
  readonly dialect: Dialect;
  readonly settings: TableSettings;
  /** The comments above the first row, without their marks. */
  readonly comments: string[] = [];
  /** The line of the header, or else of the first row. */
  readonly firstLine: number;
  /** These two are set by `survey`. */
  surveys: Survey[] = [];
  rowCount = 0;
  readonly #kind: SkippedRow["table"];
  readonly #name: string;
  readonly #warn: Warn;
  readonly #optionOfColumn = new Map<number, string>();
  #check: RowCheck | undefined;

  /** A header is known by the columns of `usual`, or failing that by those of `least`. */
  constructor(input: FileInput, kind: SkippedRow["table"], usual: Role[], settings: TableSettings, least = usual) {
    const { header } = settings;
    const option = kind === "nodes" ? "nodes.header" : "header";
    if (header !== undefined) checkBoolean(header, option);
    this.#kind = kind;
    this.#name = `the table of ${kind}`;
    this.#warn = warnerOf(settings.onWarning);
    this.settings = settings;
    const file = new TextFile(input, this.#name, settings);
    if (kind === "edges") refuseForeign(file);
    this.dialect = networkxDialectOf(file) ?? dialectOf(file, (cells) => namesColumns(cells, usual));

    const top = this.#readTop(usual, header);
    const roles = [usual, least].find((each) => top.some(({ cells }) => namesColumns(cells, each))) ?? usual;
    if (top.length === 0) throw this.error(1, "the file is empty");
    const isUnaided = kind === "edges" && header === undefined && roles.every(({ chosen }) => chosen === undefined);
    if (isUnaided && !this.#hasKnownHeader(top, roles)) checkTabular(top, this.dialect.delimiter);
    this.header = this.dialect.isNetworkx ? top[0] : findHeader(top, { roles, option, header }, this.#name);
    this.width = (this.header ?? top[0]).cells.length;
    this.firstLine = (this.header ?? top[0]).line;
  }

  /** The first rows. Of the comments above them, only one that is the header counts, as SNAP's "# FromNodeId ToNodeId". */
  #readTop(roles: Role[], header: boolean | undefined): Row[] {
    const { delimiter } = this.dialect;
    const first: Row[] = [];
    for (const row of this.dialect.rows()) if (first.push(this.#withoutComment(row)) > 2 * MAX_TITLE_ROWS) break;
    const width = first.find(({ cells }) => !MARKED.test(cells[0]))?.cells.length;
    const isComment = (row: Row): boolean => this.#isComment(row, width ?? row.cells.length);
    const top = first.filter((row) => !isComment(row)).slice(0, MAX_TITLE_ROWS + 1);
    const comments = first.filter((row) => isComment(row) && row.line < (top[0]?.line ?? Infinity));
    for (const { cells } of comments) this.comments.push(cells.join(delimiter).replace(/^[#%]+ */, ""));
    if (header === false || top.some(({ cells }) => namesColumns(cells, roles))) return top;
    const splits = comments.flatMap(({ line, cells }, i) =>
      [this.comments[i].split(delimiter), this.comments[i].split(/\s+/), cells].map((split) => ({
        line,
        cells: split.map((cell) => cell.trim()),
      })),
    );
    const fits = ({ cells }: Row): boolean =>
      cells.length === (top[0]?.cells ?? cells).length && namesColumns(cells, roles);
    return [...splits.filter(fits).slice(0, 1), ...top];
  }

  /** Any sentence may hold the words "from" and "to", so between spaces they count only above a row of as many. */
  #hasKnownHeader(top: Row[], roles: Role[]): boolean {
    const place = top.findIndex(({ cells }) => namesColumns(cells, roles));
    if (place < 0 || this.dialect.isNetworkx || this.dialect.delimiter !== " ") return place >= 0;
    return top[place].cells.length === (top[place + 1]?.cells.length ?? Math.min(top[place].cells.length, 3));
  }

  /** A key may start with a comment's mark too, so a marked row that is shaped like the others is data. */
  #isComment({ cells }: Row, width: number): boolean {
    if (!MARKED.test(cells[0])) return false;
    const { delimiter } = this.dialect;
    if (!COMMENT.test(cells.join(delimiter))) {
      const isProse = delimiter === " " && !MARKED.test(cells[1] ?? "");
      return (cells.length !== width || isProse) && !cells.slice(1).some(isNumber);
    }
    return delimiter === " " || cells.length !== width || !isNumber(cells[width - 1]);
  }

  /** In an edge list, a comment may follow the cells. */
  #withoutComment(row: Row): Row {
    const start = this.dialect.delimiter === " " ? row.cells.indexOf("#") : -1;
    return start < 2 ? row : { line: row.line, cells: row.cells.slice(0, start) };
  }

  /** The rows under the header, complete or not. */
  *#body(): Generator<Row> {
    const firstLine = this.firstLine + (this.header ? 1 : 0);
    for (const row of this.dialect.rows()) {
      // Under a header, a row of the full width is data, however its first key starts.
      const isFull = this.header !== undefined && this.dialect.delimiter !== " " && row.cells.length === this.width;
      if (row.line >= firstLine && (isFull || !this.#isComment(row, this.width))) yield this.#withoutComment(row);
    }
  }

  /**
   * Checks the shape of each row, and surveys all columns but those of keys. An incomplete row is left out if the user
   * has asked to hear of that, and else refused. `onRow` sees the others.
   */
  survey(keyColumns: number[], check: RowCheck, onRow?: (row: Row) => void): void {
    const surveys = (this.surveys = Array.from({ length: this.width }, () => new Survey()));
    const columns = [...surveys.keys()].filter((column) => !keyColumns.includes(column));
    const { onSkip } = this.settings;
    for (const row of this.#body()) {
      const { line, cells } = row;
      this.#checkShape(row);
      const reason = check(row);
      if (reason !== undefined) {
        const advice = "mend the row, or pass onSkip to leave such rows out";
        if (!onSkip) throw this.error(line, reason, { option: "onSkip", advice });
        onSkip({ table: this.#kind, line, reason });
        this.#check = check;
        continue;
      }
      this.rowCount++;
      for (const column of columns) surveys[column].add(cells[column] ?? "", line);
      onRow?.(row);
    }
  }

  /** The rows that `survey` counted. */
  *rows(): Generator<Row> {
    for (const row of this.#body()) if (this.#check?.(row) === undefined) yield row;
  }

  #checkShape(row: Row): void {
    const { header, width } = this;
    if (row.cells.length > width && widthOf(row) > width) {
      const cells = `the row has ${widthOf(row)} cells, but line ${this.firstLine} has ${width}`;
      throw this.error(row.line, `${cells}; a cell that holds ${show(this.dialect.delimiter)} needs quotes`);
    }
    if (row.cells[0] === header?.cells[0] && row.cells.join("\n") === header.cells.join("\n")) {
      throw this.error(row.line, "the header is repeated");
    }
  }

  error(line: number, problem: string, remedy?: Remedy): WayfareError {
    return errorAt(this.#name, line, problem, remedy);
  }

  /** `where` is the cells that the warning is about, unless it is about the whole table. */
  warn(code: WarningCode, problem: string, remedy: Remedy, where?: Sightings): void {
    const place = where ? `${placeOf(this.#name, where.line)}${andMore(where.count)}:` : `In ${this.#name},`;
    this.#warn(code, `${place} ${problem}`, remedy);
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

  /** The columns that no role has claimed. */
  unclaimed(): number[] {
    return Array.from({ length: this.width }, (_, column) => column).filter(
      (column) => !this.#optionOfColumn.has(column),
    );
  }

  missing({ option, usual }: Role): WayfareError {
    const advice = `choose one with the option ${option}`;
    return this.error(this.firstLine, `no column is headed ${usual.join(", ")}`, { option, advice });
  }

  /** "" if it has none. */
  titleOf(column: number): string {
    return this.header?.cells[column] ?? "";
  }

  columnName(column: number): string {
    return `column ${this.titleOf(column) ? show(this.titleOf(column)) : column}`;
  }

  /** Why a row has no key in a column, if it has none. */
  lackOfKey({ cells }: Row, column: number): string | undefined {
    return isEmpty(cells[column] ?? "") ? `${this.columnName(column)} has no key` : undefined;
  }
}
