// The table that lists a graph's nodes and their coordinates.
import { checkFields } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { LargeMap } from "../../base/large-map.js";
import { type FileInput, isFileInput } from "../../base/text/input.js";
import { type Role, stemOf, type TableColumn } from "./header.js";
import { Table, type TableSettings } from "./table.js";

export interface NodeTable {
  table: FileInput;
  key?: TableColumn;
  x?: TableColumn;
  y?: TableColumn;
  header?: boolean;
}

export interface Nodes {
  nodeOfKey: LargeMap<string, number>;
  x?: number[];
  y?: number[];
  geographic?: boolean;
}

const LONGITUDE = ["longitude", "lon", "lng", "long"];
const LATITUDE = ["latitude", "lat"];

export function readNodes(
  source: FileInput | NodeTable,
  isGeographic: boolean | undefined,
  settings: TableSettings,
): Nodes {
  const isFile = isFileInput(source);
  const options = isFile
    ? { table: source as FileInput }
    : checkFields(source as NodeTable, ["table", "key", "x", "y", "header"], "nodes");
  const roles: Role[] = [
    { option: "nodes.key", chosen: options.key, usual: ["key", "id", "node", "osm"] },
    { option: "nodes.x", chosen: options.x, usual: ["x", ...LONGITUDE] },
    { option: "nodes.y", chosen: options.y, usual: ["y", ...LATITUDE] },
  ];
  const needed = options.key !== undefined && options.x === undefined ? roles.slice(0, 1) : roles.slice(1);
  const table = new Table(options.table, "nodes", needed, { ...settings, header: options.header });
  if (!table.header) roles.forEach((role, i) => (role.chosen ??= i < table.width ? i : undefined));
  const [found, x, y] = table.claim(roles);
  const key = found ?? table.claim([{ ...roles[0], usual: ["name", "label", "code"] }])[0];
  if (key === undefined) throw table.missing(roles[0]);
  if ((x === undefined) !== (y === undefined)) throw table.missing(roles[x === undefined ? 1 : 2]);

  const nodeOfKey = new LargeMap<string, number>();
  table.rows = table.rows.filter((row) => {
    const text = table.keyAt(row, key);
    if (text === undefined) return table.skip(row, `${table.columnName(key)} has no key`);
    if (nodeOfKey.has(text)) throw table.error(row.line, `the key ${show(text)} is listed twice`);
    nodeOfKey.set(text, nodeOfKey.size);
    return true;
  });
  if (x === undefined || y === undefined) return { nodeOfKey, geographic: isGeographic };

  const stem = (column: number): string => stemOf(table.header?.cells[column] ?? "");
  const geographic = isGeographic ?? (LONGITUDE.includes(stem(x)) && LATITUDE.includes(stem(y)));
  const read = (column: number, degrees: number): number[] => {
    const wanted = geographic ? `degrees from -${degrees} to ${degrees}` : "a finite number";
    const accepts = (value = NaN): boolean =>
      geographic ? Math.abs(value) <= degrees : Number.isFinite(Math.fround(value));
    return table.numbers(column, [x, y], wanted, accepts) as number[];
  };
  return { nodeOfKey, x: read(x, 180), y: read(y, 90), geographic };
}
