// Finds a table's header, and the columns that it names.
import { checkWhole } from "../checks.js";
import { show, WayfareError } from "../errors.js";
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

/** What is known of a table's header before it is found. */
interface HeaderClues {
  /** The columns by which a header is known. */
  roles: Role[];
  /** The option that says whether there is one, and its value. */
  option: string;
  header: boolean | undefined;
}

export const MAX_TITLE_ROWS = 50;
export const LONGITUDE = ["longitude", "lon", "lng", "long"];
export const LATITUDE = ["latitude", "lat"];

/** A header without its case, punctuation, unit in brackets, or the end of `from_node_id`. */
export function stemOf(header: string): string {
  const letters = header.toLowerCase().replace(/[([][^()[\]]*[)\]]$|[^\p{L}\p{N}]/gu, "");
  return letters.replace(/(?<=.)(?:nodeid|node|id)$/, "");
}

/** The positions of the headers that fit a role best. */
export function matches(headers: readonly string[], { chosen, usual }: Role): number[] {
  const where = (fits: (header: string) => boolean): number[] => headers.flatMap((text, i) => (fits(text) ? [i] : []));
  const wanted = typeof chosen === "string" ? chosen.trim() : usual[0];
  const exact = where((text) => text.toLowerCase() === wanted.toLowerCase());
  if (typeof chosen !== "string") return exact.length > 0 ? exact : where((text) => usual.includes(stemOf(text)));
  return exact.length > 1 ? where((text) => text === wanted) : exact;
}

const filledOf = (cells: string[]): string[] => cells.filter((cell) => cell !== "");
const unnumbered = (roles: Role[]): Role[] => roles.filter(({ chosen }) => typeof chosen !== "number");

/** Whether some cells are the header that `roles` call for. */
export function namesColumns(cells: string[], roles: Role[]): boolean {
  const filled = filledOf(cells);
  // u and v are also the first keys that come to mind.
  const isEdge = /^(u,v|v,u),/i.test(filled.join()) && filled.slice(2).every(isNumber);
  if (filled.length < 2 || (isEdge && roles.every(({ chosen }) => typeof chosen !== "string"))) return false;
  const telling = unnumbered(roles).length > 0 ? unnumbered(roles) : roles;
  return telling.every((role) => matches(cells, role).length > 0);
}

/** The header among the first rows, if there is one. */
export function findHeader(top: Row[], { roles, option, header }: HeaderClues, name: string): Row | undefined {
  if (header === false) return undefined;
  const found = top.find(({ cells }) => namesColumns(cells, roles));
  if (found) {
    const above = top.find(({ cells }) => filledOf(cells).length >= filledOf(found.cells).length)!;
    if (above === found) return found;
    const advice = `take it out if it is a title, or set ${option} to false`;
    throw errorAt(name, above.line, `this looks like data, but line ${found.line} looks like the header`, {
      option,
      advice,
    });
  }
  if (header || roles.some(({ chosen }) => typeof chosen === "string")) {
    return top.find(({ cells }) => filledOf(cells).length > 1) ?? top[0];
  }

  const byName = unnumbered(roles).map((role) => role.option);
  if (startsWithData(top, byName.length === 0)) return undefined;
  const fix = byName.length > 0 ? `name the columns with ${byName.join(" and ")}` : `set ${option} to true`;
  throw errorAt(name, top[0].line, `${list(top[0].cells)} is no known header`, {
    option: byName[0] ?? option,
    advice: `${fix}, or set ${option} to false if it is data`,
  });
}

/** With no known name, the first row is data only if nothing suggests otherwise. */
function startsWithData([first, ...rest]: Row[], areColumnsChosen: boolean): boolean {
  const headsNumbers = (cell: string, i: number): boolean =>
    !isBlank(cell) && !isNumber(cell) && rest.length > 0 && rest.every(({ cells }) => isNumber(cells[i] ?? ""));
  const cells = first.cells.slice(0, widthOf(first));
  // Among four numbers or more, any two may be the ends.
  const isEdge =
    cells.length <= 3 ? isNumber(cells.at(-1)!) : cells.every((cell, column) => isNumber(cell) === column >= 2);
  return (areColumnsChosen || isEdge) && !first.cells.some(headsNumbers);
}

export function list(cells: readonly string[]): string {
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
    const advice = `choose one with the option ${option}`;
    throw errorAt(name, header!.line, `${names} could each be ${option}`, { option, advice });
  }
  if (found.length === 0 && chosen !== undefined) {
    const has = header ? `its columns are ${list(header.cells)}` : "it has no header";
    throw new WayfareError("invalid-input", `There is no column ${show(chosen)} in ${name}; ${has}`, { option });
  }
  return found[0];
}
