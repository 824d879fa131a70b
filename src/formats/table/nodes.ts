// The table that lists a graph's nodes and their coordinates.
import { checkFields } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import { LATITUDE, list, LONGITUDE, type Role, stemOf, type TableColumn } from "../../base/table/header.js";
import { markOf, valueReader, type ValueReader } from "../../base/table/values.js";
import { type FileInput, isFileInput } from "../../base/text/file.js";
import { Keys } from "../../records/keys.js";
import { Table, type TableSettings } from "./table.js";

export interface NodeTable {
  table: FileInput;
  key?: TableColumn;
  x?: TableColumn;
  y?: TableColumn;
  header?: boolean;
}

export interface Nodes {
  keys: Keys;
  x?: Float64Array;
  y?: Float64Array;
  geographic?: boolean;
}

/** Gives a key that is new to the next node. */
export function addNode(keys: Keys, key: string): number {
  const node = keys.end;
  checkLimit(node + 1, MAX_NODES, "nodes");
  keys.addNew(key, node);
  return node;
}

/** A header is known by its coordinates, or in a table that has none, as Gephi's `Id,Label`, by its key. */
function openTable(input: FileInput, [key, ...axes]: Role[], settings: TableSettings): Table {
  const isByKey = key.chosen !== undefined && axes[0].chosen === undefined;
  const mayLackAxes = axes.every(({ chosen }) => chosen === undefined);
  return new Table(input, "nodes", isByKey ? [key] : axes, settings, mayLackAxes ? [key] : undefined);
}

export function readNodes(
  source: FileInput | NodeTable,
  isGeographic: boolean | undefined,
  settings: TableSettings,
): Nodes {
  const options = isFileInput(source)
    ? { table: source }
    : checkFields(source, ["table", "key", "x", "y", "header"], "nodes");
  const roles: Role[] = [
    { option: "nodes.key", chosen: options.key, usual: ["key", "id", "node", "osm"] },
    { option: "nodes.x", chosen: options.x, usual: ["x", ...LONGITUDE] },
    { option: "nodes.y", chosen: options.y, usual: ["y", ...LATITUDE] },
  ];
  const table = openTable(options.table, roles, { ...settings, header: options.header });
  if (!table.header) roles.forEach((role, i) => (role.chosen ??= i < table.width ? i : undefined));
  const [found, x, y] = table.claim(roles);
  const key = found ?? table.claim([{ ...roles[0], usual: ["name", "label", "code"] }])[0];
  if (key === undefined) throw table.missing(roles[0]);
  if ((x === undefined) !== (y === undefined)) throw table.missing(roles[x === undefined ? 1 : 2]);

  const keys = new Keys();
  table.survey(
    [key],
    (row) => table.lackOfKey(row, key),
    ({ line, cells }) => {
      if (keys.nodeOf(cells[key]) !== undefined) throw table.error(line, `the key ${show(cells[key])} is listed twice`);
      addNode(keys, cells[key]);
    },
  );
  if (x !== undefined && y !== undefined) return { keys, ...readCoordinates(table, [x, y], key, isGeographic) };

  const numbers = table.unclaimed().filter((column) => table.surveys[column].isNumeric);
  if (numbers.length > 1) {
    const problem = `no columns are known as coordinates, so ${list(numbers.map((column) => table.titleOf(column)))} are left out`;
    table.warn("coordinates", problem, {
      option: "nodes.x",
      advice: "choose two with the options nodes.x and nodes.y",
    });
  }
  return { keys, geographic: isGeographic };
}

function readCoordinates(
  table: Table,
  axes: number[],
  key: number,
  isGeographic: boolean | undefined,
): Omit<Nodes, "keys"> {
  const stem = (column: number): string => stemOf(table.titleOf(column));
  const geographic = isGeographic ?? (LONGITUDE.includes(stem(axes[0])) && LATITUDE.includes(stem(axes[1])));
  const readerOf = (column: number, degrees: number): ValueReader =>
    valueReader(table, column, markOf(table, axes), {
      wanted: geographic ? `degrees from -${degrees} to ${degrees}` : "a finite number",
      accepts: (value) => (geographic ? Math.abs(value) <= degrees : Number.isFinite(Math.fround(value))),
    });
  const [xOf, yOf] = [readerOf(axes[0], 180), readerOf(axes[1], 90)];
  const [x, y] = [new Float64Array(table.rowCount), new Float64Array(table.rowCount)];
  let node = 0;
  for (const row of table.rows()) {
    x[node] = xOf(row);
    y[node++] = yOf(row);
  }

  // OSMnx heads degrees x and y, as it does metres once a graph is projected.
  const fitsGlobe = (): boolean => x.every((value, i) => Math.abs(value) <= 180 && Math.abs(y[i]) <= 90);
  if (isGeographic === undefined && !geographic && stem(key) === "osm" && fitsGlobe()) {
    const advice = "set geographic to true if they are degrees";
    table.warn("coordinates", "x and y look like degrees, but were read as a plane", { option: "geographic", advice });
  }
  return { x, y, geographic };
}
