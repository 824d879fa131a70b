import { AMOUNT, checkBoolean, checkChoice, checkFields, checkFunction, isAmount, isWhole } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { LargeMap } from "../../base/large-map.js";
import { Graph } from "../../index.js";
import type { FileInput } from "../../base/text/input.js";
import type { Role, TableColumn } from "./header.js";
import { type NodeTable, type Nodes, readNodes } from "./nodes.js";
import { type SkippedRow, Table } from "./table.js";

/** The options of `readEdgeTable`. */
export interface EdgeTableOptions {
  from?: TableColumn;
  to?: TableColumn;
  cost?: TableColumn;
  length?: TableColumn;
  speed?: TableColumn;
  /** Whether a row names the columns. Worked out from the table unless set. */
  header?: boolean;
  /** A second table, with each node's key and coordinates. */
  nodes?: FileInput | NodeTable;
  /** True unless set. */
  directed?: boolean;
  /** Unless set, true if the nodes' columns are headed longitude and latitude. */
  geographic?: boolean;
  /** The decimal mark, for a table whose numbers, such as `1,234`, leave it open. */
  decimal?: "." | ",";
  /** If given, a row that lacks a key or names an unlisted node is reported here and left out, instead of refused. */
  onSkip?: (row: SkippedRow) => void;
}

const USUAL_HEADERS = {
  from: ["from", "source", "u", "src", "origin"],
  to: ["to", "target", "v", "dst", "destination"],
  cost: ["cost", "weight"],
  length: ["length", "distance"],
  speed: ["speed"],
};
const ROLES = Object.keys(USUAL_HEADERS) as (keyof typeof USUAL_HEADERS)[];
const OPTIONS = [...ROLES, "header", "nodes", "directed", "geographic", "decimal", "onSkip"];
/** A named cost cannot be called one of these. */
const RESERVED = ["cost", "length", "speed", "duration", "modes"];

/**
 * Reads a CSV or TSV table with one edge a row. Keys stay text, and an empty number takes its default. Other columns of
 * numbers become named costs, under their headers in lower case.
 */
export function readEdgeTable(input: FileInput, options: EdgeTableOptions = {}): Graph {
  const { header, directed, geographic, decimal, onSkip } = checkFields(options, OPTIONS, "readEdgeTable");
  if (geographic !== undefined) checkBoolean(geographic, "geographic");
  if (decimal !== undefined) checkChoice(decimal, [".", ","], "decimal");
  if (onSkip !== undefined) checkFunction(onSkip, "onSkip");

  const roles: Role[] = ROLES.map((option) => ({
    option,
    chosen: options[option],
    usual: USUAL_HEADERS[option],
    shares: option === "length" || option === "speed",
  }));
  const table = new Table(input, "edges", roles.slice(0, 2), { header, decimal, onSkip });
  if (!table.header) {
    if (table.width === 3 && roles.every(({ chosen }) => chosen === undefined)) roles[2].chosen = 2;
    if (table.width < 2) throw table.error(table.rows[0].line, "an edge needs two cells, for its ends");
    roles[0].chosen ??= 0;
    roles[1].chosen ??= 1;
  }
  const [from, to, ...own] = table.claim(roles);
  if (from === undefined || to === undefined) throw table.missing(roles[from === undefined ? 0 : 1]);

  const nodes: Nodes =
    options.nodes === undefined
      ? { nodeOfKey: new LargeMap(), geographic }
      : readNodes(options.nodes, geographic, { decimal, onSkip });
  const { nodeOfKey, ...places } = nodes;
  const ends = readEnds(table, [from, to], nodes);
  return new Graph({
    nodeCount: nodeOfKey.size,
    keys: [...nodeOfKey.keys()],
    ...ends,
    ...places,
    ...readAmounts(table, own),
    directed,
  });
}

/** Numbers the ends. Where nodes have coordinates, an end must be among them; otherwise it is added. */
function readEnds(table: Table, columns: number[], { nodeOfKey, x }: Nodes): { from: number[]; to: number[] } {
  const ends: number[][] = [[], []];
  table.rows = table.rows.filter((row) => {
    const keys = columns.map((column) => table.keyAt(row, column));
    for (const [end, key] of keys.entries()) {
      if (key === undefined) return table.skip(row, `${table.columnName(columns[end])} has no key`);
      if (x && !nodeOfKey.has(key)) return table.skip(row, `${show(key)} is not in the table of nodes`);
    }
    for (const [end, key] of (keys as string[]).entries()) {
      let node = nodeOfKey.get(key);
      if (node === undefined) nodeOfKey.set(key, (node = nodeOfKey.size));
      ends[end].push(node);
    }
    return true;
  });
  return { from: ends[0], to: ends[1] };
}

type Values = (number | undefined)[];

function readAmounts(
  table: Table,
  own: (number | undefined)[],
): Record<"cost" | "length" | "speed" | "modes", Values | undefined> & { columns: Record<string, Values> } {
  const others = table.otherNumberColumns();
  const all = [...own.filter((column) => column !== undefined), ...others];
  const read = (column: number): Values =>
    table.numbers(column, all, AMOUNT, (value) => value === undefined || isAmount(value));
  const [cost, length, speed] = own.map((column) => (column === undefined ? undefined : read(column)));

  const columns = new Map<string, Values>();
  let modes: Values | undefined;
  for (const column of others) {
    const title = table.header!.cells[column].toLowerCase();
    const name = RESERVED.includes(title) ? `${title}_` : title;
    if (columns.has(name)) throw table.error(table.header!.line, `two columns are headed ${show(title)}`);
    if (title === "modes")
      modes = table.numbers(column, all, "a 32-bit mask", (value = 0) => isWhole(value, 0, 2 ** 32 - 1));
    else columns.set(name, read(column));
  }
  return {
    cost: cost ?? (speed ? undefined : columns.get("duration_")),
    length,
    speed,
    modes,
    columns: Object.fromEntries(columns),
  };
}
