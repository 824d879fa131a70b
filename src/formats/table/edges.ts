import { checkBoolean, checkChoice, checkFields, checkFunction } from "../../base/checks.js";
import { WayfareError } from "../../base/errors.js";
import type { Role } from "../../base/table/header.js";
import { type FileInput, READER_OPTIONS, TextFile } from "../../base/text/file.js";
import type { Graph } from "../../index.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { Keys } from "../../records/keys.js";
import { type Columns, graphOf } from "./graph.js";
import { type Nodes, readNodes } from "./nodes.js";
import type { EdgeTableOptions } from "./options.js";
import { otherTextError } from "./other-text.js";
import { Table } from "./table.js";

const USUAL_HEADERS = {
  from: ["from", "source", "u", "src", "origin"],
  to: ["to", "target", "v", "dst", "destination"],
  cost: ["cost", "weight"],
  length: ["length", "distance"],
  speed: ["speed"],
};

/**
 * Reads a CSV or TSV table with one edge a row. Keys stay text, and an empty number takes its default. Other columns of
 * numbers become named costs, under their headers in lower case, and columns of text become `properties`.
 */
export function readEdgeTable(input: FileInput, options: EdgeTableOptions = {}): Graph {
  const known = [...FORMATS["edge-table"].options, ...READER_OPTIONS];
  const { directed, geographic, decimal, onSkip, encoding, onWarning } = checkFields(options, known, "readEdgeTable");
  if (directed !== undefined) checkBoolean(directed, "directed");
  if (geographic !== undefined) checkBoolean(geographic, "geographic");
  if (decimal !== undefined) checkChoice(decimal, [".", ","], "decimal");
  if (onSkip !== undefined) checkFunction(onSkip, "onSkip");

  const file = new TextFile(input, "the table of edges", { encoding });
  const asTable = <T>(read: () => T): T => expecting("edge-table", file.source, () => unlessOtherText(file, read));
  const { table, columns } = asTable(() => openTable(file.source, options));
  const nodes: Nodes =
    options.nodes === undefined
      ? { keys: new Keys(), geographic }
      : readNodes(options.nodes, geographic, { decimal, onSkip, encoding, onWarning });
  return asTable(() => graphOf(table, columns, nodes, options));
}

function unlessOtherText<T>(file: TextFile, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error instanceof WayfareError && error.code === "parse" && otherTextError(file)) || error;
  }
}

function openTable(input: FileInput, options: EdgeTableOptions): { table: Table; columns: Columns } {
  const roles: Role[] = (Object.keys(USUAL_HEADERS) as (keyof Columns)[]).map((option) => ({
    option,
    chosen: options[option],
    usual: USUAL_HEADERS[option],
    shares: option === "length" || option === "speed",
  }));
  const table = new Table(input, "edges", roles.slice(0, 2), options);
  if (!table.header) {
    if (table.width < 2) throw table.error(table.firstLine, "an edge needs two cells, for its ends");
    roles[0].chosen ??= 0;
    roles[1].chosen ??= 1;
  }
  const [from, to, cost, length, speed] = table.claim(roles);
  if (from === undefined || to === undefined) throw table.missing(roles[from === undefined ? 0 : 1]);
  return { table, columns: { from, to, cost, length, speed } };
}
