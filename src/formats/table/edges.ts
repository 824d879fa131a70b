import { checkBoolean, checkChoice, checkFields, checkFunction } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_EDGES } from "../../base/limits.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../../base/text/file.js";
import { Graph } from "../../index.js";
import { HANDOVER } from "../../records/handover.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { Keys } from "../../records/keys.js";
import { planColumns } from "./costs.js";
import { BACKWARD, BOTH, DirectionColumn, FORWARD } from "./direction.js";
import { EdgeLists, TextColumns } from "./edge-lists.js";
import { directionBySigns, fieldsOf } from "./fields.js";
import type { Role, TableColumn } from "./header.js";
import { addNode, type NodeTable, type Nodes, readNodes } from "./nodes.js";
import { otherTextError } from "./other-text.js";
import type { Row } from "./rows.js";
import { type SkippedRow, Table } from "./table.js";

/** The options of `readEdgeTable`. */
export interface EdgeTableOptions extends ReaderOptions {
  from?: TableColumn;
  to?: TableColumn;
  cost?: TableColumn;
  length?: TableColumn;
  speed?: TableColumn;
  /** Whether a row names the columns. Worked out from the table unless set. */
  header?: boolean;
  /** A second table, with each node's key and coordinates. */
  nodes?: FileInput | NodeTable;
  /** False makes every row two-way. Unless set, a row is one-way if the table does not say otherwise. */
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
/** As SNAP and KONECT say it, in a comment. */
const UNDIRECTED = /^(undirected graph|sym)\b/i;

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
  const asTable = <T>(read: () => T): T => expecting("edge-table", file.contents, () => unlessOtherText(file, read));
  const { table, columns } = asTable(() => openTable(file.contents, options));
  const nodes: Nodes =
    options.nodes === undefined
      ? { keys: new Keys(), geographic }
      : readNodes(options.nodes, geographic, { decimal, onSkip, encoding, onWarning });
  return asTable(() => readEdges(table, columns, nodes, options));
}

function unlessOtherText<T>(file: TextFile, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error instanceof WayfareError && error.code === "parse" && otherTextError(file)) || error;
  }
}

interface Columns {
  from: number;
  to: number;
  cost?: number;
  length?: number;
  speed?: number;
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

/** Without a header, the one column beside the ends is the cost. So is the first of several, if nothing was chosen. */
function claimBareCost(table: Table, options: EdgeTableOptions): number | undefined {
  const [column, ...more] = table.unclaimed();
  const isUnaided = (["from", "to", "length", "speed", "header"] as const).every((name) => options[name] === undefined);
  if (table.header || column === undefined || (table.width > 3 && !isUnaided)) return undefined;
  if (!isUnaided && !table.surveys[column].hasNumbersOrClocks && (options.from ?? options.to) !== undefined)
    return undefined;
  if (more.length > 0) {
    const advice = "choose another with the option cost";
    table.warn("guessed-cost", `there is no header, so column ${column} is taken as the cost`, {
      option: "cost",
      advice,
    });
  }
  return table.claim([{ option: "cost", chosen: column, usual: [] }])[0];
}

function readEdges(table: Table, { from, to, ...claimed }: Columns, nodes: Nodes, options: EdgeTableOptions): Graph {
  const { keys, ...places } = nodes;
  const hasCoordinates = places.x !== undefined;
  // Where nodes have coordinates, an end must be among them; otherwise it is added.
  const faultOf = (row: Row, column: number): string | undefined =>
    table.lackOfKey(row, column) ??
    (hasCoordinates && keys.nodeOf(row.cells[column]) === undefined
      ? `${show(row.cells[column])} is not in the table of nodes`
      : undefined);
  const candidates = DirectionColumn.candidatesIn(table);
  table.survey(
    [from, to].filter((column) => !Object.values(claimed).includes(column)),
    (row) => faultOf(row, from) ?? faultOf(row, to),
    (row) => {
      checkLimit(table.rowCount, MAX_EDGES, "edges");
      for (const candidate of candidates) candidate.see(row);
    },
  );

  claimed.cost ??= claimBareCost(table, options);
  const directions = candidates.find(({ isDirection }) => isDirection);
  const isChosen = (role: keyof Columns): boolean => options[role] !== undefined;
  const plan = planColumns(table, {
    claimed,
    isChosen,
    hasCoordinates,
    excluded: directions ? [directions.column] : [],
  });
  const bySigns = directionBySigns(table, plan);
  const byColumn = bySigns || options.directed === false ? undefined : directions;
  const directionOf = bySigns ?? ((row: Row) => byColumn?.directionOf(row) ?? FORWARD);

  const lists = new EdgeLists(table.rowCount, (bySigns ?? byColumn) !== undefined);
  const fields = fieldsOf(table, plan, Object.values(claimed), bySigns !== undefined).map((field) => ({
    ...field,
    ...lists.addList({ isMask: field.name === "modes", hasBack: field.readBack !== undefined }),
  }));
  const texts = new TextColumns(plan.texts, (column) => table.titleOf(column));
  const nodeOf = (key: string): number => keys.nodeOf(key) ?? addNode(keys, key);
  for (const row of table.rows()) {
    const [first, second] = [nodeOf(row.cells[from]), nodeOf(row.cells[to])];
    const direction = directionOf(row);
    if (direction === 0) continue;
    let differs = false;
    for (const { read, readBack = read, values, back } of fields) {
      values[lists.rowCount] = direction === BACKWARD ? readBack(row) : read(row);
      if (!back || direction !== BOTH) continue;
      back[lists.rowCount] = readBack(row);
      differs ||= back[lists.rowCount] !== values[lists.rowCount];
    }
    texts.addRow(row.cells);
    if (direction === BACKWARD) lists.addRow(second, first, false);
    else lists.addRow(first, second, direction === BOTH && (options.directed !== false || differs));
  }
  byColumn?.report();

  const isListedTwice = byColumn !== undefined && byColumn.kind !== "words" && lists.listsBothWays;
  const saysUndirected = byColumn
    ? lists.areAllTwoWay && !isListedTwice
    : table.comments.some((text) => UNDIRECTED.test(text));
  const directed = options.directed ?? !saysUndirected;
  if (bySigns || (directed && !isListedTwice)) lists.addWaysBack();
  if (table.dialect.isNetworkx && options.directed === undefined && !byColumn) {
    const advice = "set directed to false for a Graph, or to true for a DiGraph";
    table.warn("direction", "NetworkX does not say whether edges are one-way, and they were read so", {
      option: "directed",
      advice,
    });
  }

  const listsOf = (isNamed: boolean): Record<string, ArrayLike<number>> =>
    Object.fromEntries(
      fields.filter((field) => field.isNamed === isNamed).map(({ name, values }) => [name, lists.filled(values)]),
    );
  const graph = {
    nodeCount: keys.end,
    from: lists.filled(lists.from),
    to: lists.filled(lists.to),
    ...listsOf(false),
    columns: listsOf(true),
    ...places,
    directed,
    [HANDOVER]: { keys, propertiesOf: texts.maker(lists.rowFinder()), release: () => lists.release() },
  };
  return new Graph(graph);
}
