// Turns a list of edges into one list for each field.
import { checkFields, checkList, checkWhole } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { LargeMap } from "../base/large-map.js";
import { checkLimit, MAX_EDGES, MAX_NODES } from "../base/limits.js";
import { namedValues } from "./build.js";
import { OWN_COLUMNS } from "./columns.js";
import type { EdgeInput, FromEdgesOptions, GraphFields, NodeInput } from "./types.js";

export const EDGE_FIELDS: readonly string[] = [
  "from",
  "to",
  "cost",
  "length",
  "speed",
  "modes",
  "columns",
  "properties",
  "shape",
  "snappable",
];
/** The fields that are not numbers. */
const LISTED = ["properties", "shape", "snappable"] as const;
export const NODE_FIELDS: readonly string[] = ["key", "x", "y"];

/** Gives ids to the ends of edges, which are all keys or all ids. */
class Numbering {
  readonly keys: string[] | undefined;
  nodeCount: number;
  readonly #nodeOfKey = new LargeMap<string, number>();
  readonly #byKey: boolean;
  /** Whether every node must be among those listed, since they have something that others would lack. */
  readonly #isFixed: boolean;

  constructor(nodes: readonly NodeInput[], byKey: boolean, hasCoordinates: boolean) {
    const hasKeys = byKey || nodes.some(({ key }) => key !== undefined);
    this.keys = hasKeys ? nodes.map(({ key }) => key!) : undefined;
    this.keys?.forEach((key, node) => this.#nodeOfKey.set(key, node));
    this.nodeCount = nodes.length;
    this.#byKey = byKey;
    this.#isFixed = hasCoordinates || (hasKeys && !byKey);
  }

  nodeOf(end: unknown, edge: number, name: string): number {
    const known = typeof end === "string" && this.#byKey ? this.#nodeOfKey.get(end) : undefined;
    if (known !== undefined) return known;
    const where = `The "${name}" of edge ${edge}`;
    if (!this.#byKey) {
      const node = checkWhole(end, 0, this.#isFixed ? this.nodeCount - 1 : Infinity, where);
      this.nodeCount = Math.max(this.nodeCount, node + 1);
      return node;
    }
    if (typeof end !== "string") throw invalid(where, "a key, as the first edge's is", end);
    if (this.#isFixed)
      throw new WayfareError("invalid-input", `${where} is ${show(end)}, which is not among the nodes`);
    checkLimit(this.nodeCount + 1, MAX_NODES, "nodes");
    this.#nodeOfKey.set(end, this.nodeCount);
    this.keys!.push(end);
    return this.nodeCount++;
  }
}

export function fieldsOfEdges(edges: readonly EdgeInput[], options: FromEdgesOptions): GraphFields {
  const {
    nodes = [],
    geographic,
    directed,
    snap,
    uTurnCost,
  } = checkFields(options, ["nodes", "geographic", "directed", "snap", "uTurnCost"], "fromEdges");
  const edgeCount = checkList(edges, "edges").length;
  checkLimit(edgeCount, MAX_EDGES, "edges");
  checkLimit(checkList(nodes, "nodes").length, MAX_NODES, "nodes");
  const listed = Array.from(nodes, (node, i) => checkFields(node, NODE_FIELDS, `Node ${i}`));
  const hasCoordinates = listed.some(({ x, y }) => x !== undefined || y !== undefined);
  const numbering = new Numbering(listed, typeof edges[0]?.from === "string", hasCoordinates);

  const [from, to] = [new Float64Array(edgeCount), new Float64Array(edgeCount)];
  const columns = new Map<string, (number | undefined)[]>();
  const lists: { [name in (typeof LISTED)[number]]?: EdgeInput[name][] } = {};
  for (let i = 0; i < edgeCount; i++) {
    const edge = checkFields(edges[i], EDGE_FIELDS, `Edge ${i}`);
    from[i] = numbering.nodeOf(edge.from, i, "from");
    to[i] = numbering.nodeOf(edge.to, i, "to");
    for (const [name, value] of namedValues(edge)) {
      if (!columns.has(name)) columns.set(name, new Array(edgeCount));
      columns.get(name)![i] = value;
    }
    for (const name of LISTED) if (edge[name] !== undefined) (lists[name] ??= new Array(edgeCount))[i] = edge[name];
  }

  const isOwn = ([name]: [string, unknown]): boolean => OWN_COLUMNS.includes(name);
  return {
    nodeCount: numbering.nodeCount,
    from,
    to,
    ...Object.fromEntries([...columns].filter(isOwn)),
    columns: Object.fromEntries([...columns].filter((entry) => !isOwn(entry))),
    ...lists,
    x: hasCoordinates ? listed.map(({ x }) => x!) : undefined,
    y: hasCoordinates ? listed.map(({ y }) => y!) : undefined,
    keys: numbering.keys,
    geographic,
    directed,
    snap,
    uTurnCost,
  };
}
