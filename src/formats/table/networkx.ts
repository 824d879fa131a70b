// The edge lists that NetworkX writes by default: two keys and a Python dict a line, as in `a b {'weight': 4}`.
import { type Dialect, firstLinesOf } from "../../base/table/dialect.js";
import { blocksOf, errorAt, type Row } from "../../base/table/rows.js";
import type { TextFile } from "../../base/text/file.js";

const EDGE = /^([^\s,;|]+)[\s,;|]([^\s,;|]+)[\s,;|]\{('.*|)\}$/;
const QUOTED = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/.source;
/** A name, and text in quotes, a list, a dict, a tuple or a plain value. */
const ENTRY = new RegExp(`'([^']*)': (${QUOTED}|\\[[^\\]]*\\]|\\{[^}]*\\}|\\([^)]*\\)|[^,]*)`, "g");

/** `undefined` for any other table. */
export function networkxDialectOf(file: TextFile): Dialect | undefined {
  if (!EDGE.test(firstLinesOf(file)[0] ?? "")) return undefined;
  return { delimiter: " ", isNetworkx: true, rows: networkxRowsOf(file) };
}

function cellOf(value: string): string {
  const bare = /^np\.\w+\((.*)\)$/.exec(value)?.[1] ?? value;
  return bare === "None" ? "" : bare.replace(/^(['"])(.*)\1$/, "$2");
}

function* edgesOf(file: TextFile): Generator<{ line: number; ends: string[]; data: Map<string, string> }> {
  let line = 0;
  for (const block of blocksOf(file)) {
    for (const text of block.slice(0, -1).split("\n")) {
      line++;
      if (/^\s*(#|$)/.test(text)) continue;
      const [, from, to, dict] = EDGE.exec(text.trim()) ?? [];
      if (dict === undefined)
        throw errorAt(file.name, line, "an edge of NetworkX is two keys with no spaces, and a dict");
      const data = new Map(Array.from(dict.matchAll(ENTRY), ([, name, value]) => [name, cellOf(value)]));
      yield { line, ends: [from, to], data };
    }
  }
}

/** The list as a table, with a header on line 0 and a column for each name in the dicts. */
function networkxRowsOf(file: TextFile): () => Generator<Row> {
  const found = new Set<string>();
  for (const { data } of edgesOf(file)) for (const name of data.keys()) found.add(name);
  const names = [...found].filter((name) => !/^(from|to)$/i.test(name));
  return function* () {
    yield { line: 0, cells: ["from", "to", ...names] };
    for (const { line, ends, data } of edgesOf(file)) {
      yield { line, cells: [...ends, ...names.map((name) => data.get(name) ?? "")] };
    }
  };
}
