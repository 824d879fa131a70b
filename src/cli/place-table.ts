// A table of places: an id and two coordinates a row, under a header or not.
import { show, WayfareError } from "../base/errors.js";
import { COMMENT, type Dialect, dialectOf } from "../base/table/dialect.js";
import { LATITUDE, list, LONGITUDE, matches, MAX_TITLE_ROWS, namesColumns, type Role } from "../base/table/header.js";
import { isNumber } from "../base/table/numbers.js";
import { type Row, rowsOf, widthOf } from "../base/table/rows.js";
import { Survey } from "../base/table/survey.js";
import { markOf, type SurveyedTable, valueReader } from "../base/table/values.js";
import type { TextFile } from "../base/text/file.js";
import type { Point } from "../index.js";

export interface PlaceRow {
  line: number;
  /** "" if the row has none. */
  id: string;
  point: Point;
}

interface Layout {
  delimiter: string;
  header?: Row;
  body: Row[];
  /** The columns of x and y. */
  axes: number[];
}

const roleOf = (option: string, usual: string[]): Role => ({ option, usual, chosen: undefined });
const DEGREES = [roleOf("longitude", LONGITUDE), roleOf("latitude", LATITUDE)];
const PLANE = [roleOf("x", ["x"]), roleOf("y", ["y"])];
const IDS = ["id", "key", "name", "label", "code"].map((name) => roleOf(name, [name]));
const HEADER_ADVICE = "name the columns in a header such as id,lon,lat or id,x,y";

function errorAt({ name }: TextFile, line: number, problem: string): WayfareError {
  return new WayfareError("parse", `${name}, line ${line}: ${problem}`);
}

const numbersIn = (cells: string[]): number[] => [...cells.keys()].filter((column) => isNumber(cells[column]));
const isHeader = (cells: string[]): boolean => namesColumns(cells, DEGREES) || namesColumns(cells, PLANE);

/** A table may have both degrees and projected coordinates. The map says which are wanted. */
function headedAxes(file: TextFile, { cells, line }: Row, isGeographic: boolean): number[] {
  const roles = (isGeographic ? [DEGREES, PLANE] : [PLANE, DEGREES]).find((each) => namesColumns(cells, each))!;
  return roles.map((role) => {
    const [column, other] = matches(cells, role);
    if (other === undefined) return column;
    throw errorAt(file, line, `${list([cells[column], cells[other]])} could each be the ${role.option}; rename one`);
  });
}

/** With no header, the coordinates are the only two numbers beside the id, or else the only two with fractions. */
function bareAxes({ cells }: Row): number[] | undefined {
  const hasFraction = (column: number): boolean => /[.,]/.test(cells[column]);
  let axes = numbersIn(cells);
  if (axes.length > 2 && axes[0] === 0 && !hasFraction(0)) axes.shift();
  if (axes.length > 2) axes = axes.filter(hasFraction);
  return axes.length === 2 && axes[1] === axes[0] + 1 ? axes : undefined;
}

function layoutOf(file: TextFile, dialect: Dialect, isGeographic: boolean): Layout | undefined {
  const { delimiter } = dialect;
  const isComment = ({ cells }: Row): boolean => COMMENT.test(cells[0]) && numbersIn(cells).length < 2;
  const rows = [...dialect.rows()].filter((row) => !isComment(row) || isHeader(row.cells));
  const start = rows.slice(0, MAX_TITLE_ROWS + 1).findIndex(({ cells }) => isHeader(cells));
  if (start >= 0) {
    const header = rows[start];
    const axes = headedAxes(file, header, isGeographic);
    const above = rows.slice(0, start).find(({ cells }) => axes.every((column) => isNumber(cells[column] ?? "")));
    if (above) throw errorAt(file, above.line, `this looks like a place, but line ${header.line} is the header`);
    return { delimiter, header, body: rows.slice(start + 1), axes };
  }

  const [first, second] = rows;
  const axes = first && bareAxes(first);
  if (axes) return { delimiter, body: rows, axes };
  // The commas of "24,9;60,1" are decimal marks.
  const other = delimiter === "," ? first?.cells.join().match(/[\t;]/)?.[0] : undefined;
  if (other) return layoutOf(file, { delimiter: other, rows: () => rowsOf(file, other) }, isGeographic);
  if (![first, second].some((row) => row && numbersIn(row.cells).length > 1)) return undefined;
  throw errorAt(file, first.line, `it is not clear which of ${list(first.cells)} are coordinates; ${HEADER_ADVICE}`);
}

/** The column that is headed as an id, or else the first beside the coordinates. */
function idColumnOf({ header, body, axes }: Layout): number | undefined {
  const [headed] = header ? IDS.flatMap((role) => matches(header.cells, role)) : [];
  const isFilled = (column: number): boolean => body.some(({ cells }) => cells[column]);
  return headed ?? [...(header ?? body[0]).cells.keys()].find((column) => !axes.includes(column) && isFilled(column));
}

function surveyed(file: TextFile, { delimiter, header, body, axes }: Layout): SurveyedTable {
  const top = header ?? body[0];
  const surveys = top.cells.map(() => new Survey());
  for (const row of body) {
    if (widthOf(row) > top.cells.length) {
      const problem = `the row has ${widthOf(row)} cells, but line ${top.line} has ${top.cells.length}`;
      throw errorAt(file, row.line, `${problem}; a cell that holds ${show(delimiter)} needs quotes`);
    }
    for (const column of axes) surveys[column].add(row.cells[column] ?? "", row.line);
  }
  return {
    surveys,
    settings: {},
    dialect: { delimiter },
    columnName: (column) => (header ? `column ${show(header.cells[column])}` : column === axes[0] ? "x" : "y"),
    error: (line, problem, remedy) =>
      errorAt(file, line, remedy ? `${problem}; write it as a whole number, or with a fourth decimal` : problem),
  };
}

/** `undefined` if the file does not look like such a table. */
export function readPlaceTable(file: TextFile, isGeographic: boolean): PlaceRow[] | undefined {
  const layout = layoutOf(file, dialectOf(file, isHeader), isGeographic);
  if (!layout) return undefined;
  const table = surveyed(file, layout);
  // A latitude above 90 passes here, so that it can be reported as a swapped point.
  const rules = isGeographic
    ? { wanted: "a number of degrees", accepts: (value: number) => Math.abs(value) <= 180 }
    : { wanted: "a number", accepts: Number.isFinite };
  const [xOf, yOf] = layout.axes.map((column) => valueReader(table, column, markOf(table, layout.axes), rules));
  const id = idColumnOf(layout) ?? -1;
  return layout.body.map((row) => ({ line: row.line, id: row.cells[id] ?? "", point: { x: xOf(row), y: yOf(row) } }));
}
