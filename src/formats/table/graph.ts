// Reads the rows of an edge table into a graph.
import { show } from "../../base/errors.js";
import { checkLimit, MAX_EDGES } from "../../base/limits.js";
import type { Row } from "../../base/table/rows.js";
import { Graph } from "../../index.js";
import { HANDOVER } from "../../records/handover.js";
import type { Keys } from "../../records/keys.js";
import { BACKWARD, BOTH, DirectionColumn, FORWARD } from "./direction.js";
import { EdgeLists, TextColumns, type ValueList } from "./edge-lists.js";
import { directionBySigns, type Field, fieldsOf } from "./fields.js";
import { claimBareCost, type OwnColumns } from "./guess.js";
import { addNode, type Nodes } from "./nodes.js";
import type { EdgeTableOptions } from "./options.js";
import { planColumns } from "./plan.js";
import type { Table } from "./table.js";

/** The columns that an option or a usual header has given. */
export interface Columns extends OwnColumns {
  from: number;
  to: number;
}

/** As SNAP and KONECT say it, in a comment. */
const UNDIRECTED = /^(undirected graph|sym)\b/i;

export function graphOf(table: Table, columns: Columns, nodes: Nodes, options: EdgeTableOptions): Graph {
  const { from, to, ...claimed } = columns;
  const { keys, ...places } = nodes;
  const directions = survey(table, columns, nodes);
  claimed.cost ??= claimBareCost(table, options);
  const excluded = directions ? [directions.column] : [];
  const plan = planColumns(table, { claimed, options, hasCoordinates: places.x !== undefined, excluded });
  const bySigns = directionBySigns(table, plan);
  const byColumn = bySigns || options.directed === false ? undefined : directions;
  function directionOf(row: Row): number {
    if (!bySigns) return byColumn?.directionOf(row) ?? FORWARD;
    const signed = bySigns(row);
    return signed === BOTH ? (directions?.statedIn(row) ?? BOTH) : signed;
  }

  const lists = new EdgeLists(table.rowCount, (bySigns ?? byColumn) !== undefined);
  const fields = fieldsOf(table, plan, Object.values(claimed), bySigns !== undefined).map((field) => ({
    ...field,
    ...lists.addList({ isMask: field.name === "modes", hasBack: field.readBack !== undefined }),
  }));
  const texts = new TextColumns(plan.texts, (column) => table.titleOf(column));
  const ends = new Ends(keys);
  for (const row of table.rows()) {
    const [first, second] = [ends.nodeOf(row.cells[from]), ends.nodeOf(row.cells[to])];
    const direction = directionOf(row);
    if (direction === 0) continue;
    const differs = readValues(fields, row, direction, lists.rowCount);
    texts.addRow(row.cells);
    if (direction === BACKWARD) lists.addRow(second, first, false);
    // In an undirected graph, one edge serves both ways if they are alike.
    else lists.addRow(first, second, direction === BOTH && (options.directed !== false || differs));
  }
  ends.report(table);
  byColumn?.report();

  if (byColumn?.kind === "one-way") pairTwins(table, lists);
  const directed = options.directed ?? (byColumn ? !lists.areAllTwoWay : isDirectedByDefault(table));
  if (directed || bySigns) lists.addWaysBack();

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

/** The first pass. It returns the column of directions, if there is one. */
function survey(table: Table, { from, to, ...claimed }: Columns, { keys, x }: Nodes): DirectionColumn | undefined {
  // Where nodes have coordinates, an end must be among them; otherwise it is added.
  const faultOf = (row: Row, column: number): string | undefined =>
    table.lackOfKey(row, column) ??
    (x && keys.nodeOf(row.cells[column]) === undefined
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
  const found = candidates.find(({ isDirection }) => isDirection);
  if (!found) for (const candidate of candidates) candidate.reportUnread();
  return found;
}

/** Returns whether a value differs on the way back. */
function readValues(fields: (Field & ValueList)[], row: Row, direction: number, index: number): boolean {
  let differs = false;
  for (const { read, readBack = read, values, back } of fields) {
    values[index] = direction === BACKWARD ? readBack(row) : read(row);
    if (!back || direction !== BOTH) continue;
    back[index] = readBack(row);
    differs ||= back[index] !== values[index];
  }
  return differs;
}

/** If only some two-way rows have twins, those may as well be two streets side by side. */
function pairTwins(table: Table, lists: EdgeLists): void {
  const count = lists.pairTwins();
  const loneCount = lists.countTwoWayBetweenNodes();
  if (count === 0 || loneCount === 0) return;
  const problem = `${count} two-way rows are listed in both directions, so each is one edge, but ${loneCount} are not`;
  table.warn("direction", problem, { advice: "list every two-way street once, or every one twice" });
}

function isDirectedByDefault(table: Table): boolean {
  if (table.dialect.isNetworkx) {
    table.warn("direction", "NetworkX does not say whether edges are one-way, and they were read so", {
      option: "directed",
      advice: "set directed to false for a Graph, or to true for a DiGraph",
    });
  }
  return !table.comments.some((text) => UNDIRECTED.test(text));
}

/** Numbers the ends of edges, and looks out for 7.0 beside 7, which pandas writes in a column that has a gap. */
class Ends {
  readonly #keys: Keys;
  readonly #withPoint: number[] = [];

  constructor(keys: Keys) {
    this.#keys = keys;
  }

  nodeOf(key: string): number {
    const known = this.#keys.nodeOf(key);
    if (known !== undefined) return known;
    const node = addNode(this.#keys, key);
    if (key.endsWith(".0")) this.#withPoint.push(node);
    return node;
  }

  report(table: Table): void {
    const keys = this.#keys;
    const twin = this.#withPoint.find((node) => keys.nodeOf(keys.keyOf(node)!.slice(0, -2)) !== undefined);
    if (twin === undefined) return;
    const key = keys.keyOf(twin)!;
    const problem = `the keys ${show(key.slice(0, -2))} and ${show(key)} are different nodes`;
    table.warn("keys", problem, { advice: "write them alike if they are one" });
  }
}
