// Finds a table's header, and the columns that it names.
import { checkWhole } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import { isBlank, isNumber } from "./numbers.js";
import { errorAt, type Row, widthOf } from "./rows.js";

/** A header's text, in any letter case, or a position from 0. */
export type TableColumn = string | number;

/** What a column is wanted for. */
export interface Role {
  /** The option that chooses the column. */
  option: string;
  chosen: TableColumn | undefined;
  /** The headers that are found unasked. The first outranks the others. */
  usual: readonly string[];
  /** Whether its usual column may serve another role too, as a length may be the cost. */
  shares?: boolean;
}

const MAX_TITLE_ROWS = 50;

/** A header without its case, punctuation, unit in brackets, or the end of `from_node_id`. */
export function stemOf(header: string): string {
  const letters = header.toLowerCase().replace(/[([][^()[\]]*[)\]]$|[^\p{L}\p{N}]/gu, "");
  return letters.replace(/(?<=.)(?:nodeid|node|id)$/, "");
}

/** The positions of the headers that fit a role best. */
function matches(headers: readonly string[], { chosen, usual }: Role): number[] {
  const where = (fits: (header: string) => boolean): number[] => headers.flatMap((text, i) => (fits(text) ? [i] : []));
  const wanted = typeof chosen === "string" ? chosen.trim() : usual[0];
  const exact = where((text) => text.toLowerCase() === wanted.toLowerCase());
  if (typeof chosen !== "string") return exact.length > 0 ? exact : where((text) => usual.includes(stemOf(text)));
  return exact.length > 1 ? where((text) => text === wanted) : exact;
}

/** The place of the header among the rows, or -1. `roles` are the columns that the table cannot do without. */
export function findHeader(rows: Row[], roles: Role[], header: boolean | undefined, name: string): number {
  if (header === false) return -1;
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const filled = ({ cells }: Row): number => cells.filter((cell) => cell !== "").length;
  const byName = roles.filter(({ chosen }) => typeof chosen !== "number");
  const telling = byName.length > 0 ? byName : roles;
  const found = top.findIndex((row) => filled(row) > 1 && telling.every((role) => matches(row.cells, role).length > 0));
  if (found >= 0) {
    const above = top.slice(0, found).find((row) => filled(row) >= filled(top[found]));
    if (!above) return found;
    const fix = "take it out if it is a title, or set header to false";
    throw errorAt(name, above.line, `this looks like data, but line ${top[found].line} looks like the header; ${fix}`);
  }
  if (header || roles.some(({ chosen }) => typeof chosen === "string")) {
    return Math.max(
      top.findIndex((row) => filled(row) > 1),
      0,
    );
  }

  // With no known name, the first row is data only if nothing suggests otherwise.
  const [first, ...rest] = top;
  const headsNumbers = (cell: string, i: number): boolean =>
    !isBlank(cell) && !isNumber(cell) && rest.length > 0 && rest.every(({ cells }) => isNumber(cells[i] ?? ""));
  const isData = byName.length === 0 || (widthOf(first) <= 3 && isNumber(first.cells[widthOf(first) - 1]));
  if (isData && !first.cells.some(headsNumbers)) return -1;
  const fix =
    byName.length > 0
      ? `name the columns with ${byName.map(({ option }) => option).join(" and ")}`
      : "set header to true";
  throw errorAt(
    name,
    first.line,
    `${list(first.cells)} is no known header; ${fix}, or set header to false if it is data`,
  );
}

function list(cells: readonly string[]): string {
  return cells.slice(0, 12).map(show).join(", ") + (cells.length > 12 ? ", …" : "");
}

/** The position of a role's column. It is `undefined` only if none was chosen. */
export function findColumn(header: Row | undefined, width: number, role: Role, name: string): number | undefined {
  const { option, chosen } = role;
  if (chosen !== undefined && typeof chosen !== "string")
    return checkWhole(chosen, 0, width - 1, `The column ${option}`);
  const found = header ? matches(header.cells, role) : [];
  if (found.length > 1) {
    const names = list(found.map((column) => header!.cells[column]));
    throw errorAt(name, header!.line, `${names} could each be ${option}; choose one with the option ${option}`);
  }
  if (found.length === 0 && chosen !== undefined) {
    const has = header ? `its columns are ${list(header.cells)}` : "it has no header";
    throw new WayfareError("invalid-input", `There is no column ${show(chosen)} in ${name}; ${has}`);
  }
  return found[0];
}
