// The places of --from-file and --to-file: one a line, or a table with ids.
import { show, WayfareError } from "../base/errors.js";
import { TextFile } from "../base/text/file.js";
import { andMore } from "../base/warnings.js";
import { Grid } from "../index.js";
import { advised } from "./advice.js";
import { readFile } from "./files.js";
import type { LoadedMap, Warning } from "./load.js";
import { type PlaceRow, readPlaceTable } from "./place-table.js";
import { checkPoint, findPlace, type GivenPlace, parsePlace } from "./places.js";
import { formatPoint } from "./terminal.js";

export const PLACE_FILE_HELP = "a CSV of id,lon,lat or id,x,y, or one place a line";

export function readPlaceFile({ map, warnings, encoding }: LoadedMap, path: string): GivenPlace[] {
  const file = new TextFile(readFile(path), path, {
    encoding,
    onWarning: (warning) => void warnings.push({ code: warning.code, message: advised(warning) }),
  });
  const whereOf = (line: number): string => `${path}, line ${line}:`;
  const lines = file
    .text()
    .split(/\r\n?|\n/)
    .flatMap((text, i) => (text.trim() === "" ? [] : { name: text.trim(), where: whereOf(i + 1) }));

  // A key may look like a row, so a file that starts with a place is no table.
  const isList = lines.length === 0 || findPlace(map, lines[0].name) !== undefined;
  const rows = isList ? undefined : readPlaceTable(file, !(map instanceof Grid) && map.geographic);
  if ((rows ?? lines).length === 0) throw new WayfareError("invalid-input", `${path} holds no place`);
  if (!rows) return lines.map(({ name, where }) => ({ name, where, at: parsePlace(map, name, where) }));

  warnings.push(...warningsOfIds(rows, whereOf));
  return rows.map(({ line, id, point }) => {
    const where = whereOf(line);
    return { name: id || formatPoint(point), where, at: checkPoint(map, point, where) };
  });
}

/** Every row is kept, but an id that stands for two points makes the answer ambiguous. */
function warningsOfIds(rows: PlaceRow[], whereOf: (line: number) => string): Warning[] {
  const firstOf = new Map<string, PlaceRow>();
  for (const row of rows) if (!firstOf.has(row.id)) firstOf.set(row.id, row);
  const clashes = rows.filter(({ id, point }) => id && formatPoint(point) !== formatPoint(firstOf.get(id)!.point));
  if (clashes.length === 0) return [];
  const [{ id, line }] = clashes;
  const problem = `the id ${show(id)}${andMore(clashes.length)} names another point on line ${firstOf.get(id)!.line}`;
  return [{ code: "keys", message: `${whereOf(line)} ${problem}; both are kept` }];
}
