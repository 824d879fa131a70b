// The columns of a graph's edges, in kernel memory. Whoever writes them then has the kernel refresh what follows.
import { areBelow } from "../base/bytes.js";
import { AMOUNT, checkList, isAmount, isWhole } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { changeFlags, countFlagged, EdgeFlag, type GraphStruct } from "../kernel/generated/bindings.js";
import { EdgeProperties } from "./properties.js";
import type { Edge } from "./types.js";

const FLOAT32_INFINITY_BITS = 0x7f80_0000;
const ALL_MODES = 0xffff_ffff;
/** The columns that every graph has and that can be set. */
export const OWN_COLUMNS: readonly string[] = ["cost", "length", "speed", "modes"];
const RESERVED = /* @__PURE__ */ new Set(["cost", "length", "speed", "modes", "duration"]);

export type ColumnValues = ArrayLike<number | undefined>;

export function checkExtraName(name: unknown): string {
  if (typeof name === "string" && !RESERVED.has(name)) return name;
  throw invalid("A column's name", `a string other than ${[...RESERVED].join(", ")}`, name);
}

/** Whether values are float32 amounts with no -0 among them, which their bits show quickly. */
function isReadyToStore(values: ColumnValues): values is Float32Array {
  return values instanceof Float32Array && areBelow(values, FLOAT32_INFINITY_BITS + 1);
}

/** The values of a column for the edges from `first` on. */
export interface CheckedColumn {
  name: string;
  values: ColumnValues;
  first: number;
  /** Whether they can be copied as they are. */
  isReady: boolean;
}

/** For values that a reader has checked. */
export function trustColumn(name: string, values: ColumnValues, first: number): CheckedColumn {
  return { name, values, first, isReady: name !== "modes" && isReadyToStore(values) };
}

export function checkColumn(name: string, values: ColumnValues, first: number, count: number): CheckedColumn {
  const column = trustColumn(name, checkList(values, name, count), first);
  const isModes = name === "modes";
  for (let i = 0; i < count && !column.isReady; i++) {
    const value = values[i];
    if (value === undefined || (isModes ? isWhole(value, -(2 ** 31), ALL_MODES) : isAmount(value))) continue;
    throw invalid(`The ${name} of edge ${first + i}`, isModes ? "a 32-bit mask" : AMOUNT, value);
  }
  return column;
}

export class Columns {
  readonly #graph: GraphStruct;
  /** The names of the user's own columns, in the order in which each edge stores them. */
  readonly extraNames: string[] = [];
  readonly properties = new EdgeProperties();

  #ownCostCount: number | undefined;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
  }

  /** How many edges have a cost that does not follow their duration. */
  get ownCostCount(): number {
    return (this.#ownCostCount ??= countFlagged(this.#graph, 0, this.#graph.edgeCount, EdgeFlag.OwnCost));
  }

  /**
   * Makes room for `edgeCount` edges, the new ones with every default, in the columns that there are and in those that
   * are about to be written. If memory runs out, no column has been added.
   */
  reserve(edgeCount: number, written: readonly CheckedColumn[]): void {
    const missing = [this.#graph.speed, this.#graph.modes].filter((column) => !column.exists);
    try {
      this.#grow(
        edgeCount,
        written.map(({ name }) => name),
      );
    } catch (error) {
      for (const column of missing) column.release();
      throw error;
    }
  }

  #grow(edgeCount: number, names: readonly string[]): void {
    const graph = this.#graph;
    graph.from.reserve(edgeCount);
    graph.to.reserve(edgeCount);
    graph.flags.reserve(edgeCount, 0);
    graph.cost.reserve(edgeCount);
    graph.length.reserve(edgeCount, NaN);
    if (graph.speed.exists || names.includes("speed")) graph.speed.reserve(edgeCount, 1);
    if (graph.modes.exists || names.includes("modes")) graph.modes.reserve(edgeCount, ALL_MODES);

    const added = names.filter((name) => !RESERVED.has(name) && !this.extraNames.includes(name));
    const [oldWidth, width] = [graph.extraCount, graph.extraCount + added.length];
    if (width === 0) return;
    const extras = graph.extras.reserve(edgeCount * width, 0).view;
    if (added.length === 0) return;
    for (let edge = graph.edgeCount - 1; edge >= 0 && oldWidth > 0; edge--) {
      extras.copyWithin(edge * width, edge * oldWidth, (edge + 1) * oldWidth);
      extras.fill(0, edge * width + oldWidth, (edge + 1) * width);
    }
    this.extraNames.push(...added);
    graph.extraCount = width;
  }

  /** Writes checked values into a reserved column, from edge `first` on. `undefined` or NaN leaves a value as it is. */
  write({ name, values, first, isReady }: CheckedColumn): void {
    const graph = this.#graph;
    if (name === "cost" && this.#ownCostCount !== undefined) {
      this.#ownCostCount += values.length - countFlagged(graph, first, first + values.length, EdgeFlag.OwnCost);
    }
    const extra = this.extraNames.indexOf(name);
    const column = extra >= 0 ? graph.extras.view : graph[name as "cost" | "length" | "speed" | "modes"].view;
    const [stride, offset] = extra >= 0 ? [graph.extraCount, extra] : [1, 0];
    const set = name === "cost" ? EdgeFlag.OwnCost : 0;
    const kept = name === "length" ? ~EdgeFlag.LengthIsCost : ~0;
    const flags = graph.flags.view;
    if (stride === 1 && isReady) {
      column.set(values as Float32Array, first);
      changeFlags(graph, first, first + values.length, kept, set);
      return;
    }
    for (let i = 0, edge = first; i < values.length; i++, edge++) {
      const value = values[i];
      if (value === undefined || Number.isNaN(value)) continue;
      column[edge * stride + offset] = value + 0;
      flags[edge] = (flags[edge] & kept) | set;
    }
  }

  /** Leaves an edge a share of its amounts. A new edge, which must be reserved, gets the rest and all else that it has. */
  share(edge: number, rest: number, share: number): void {
    const { flags, cost, length, speed, modes, extras, extraCount } = this.#graph;
    const divide = (view: Float32Array, first: number, second: number): void => {
      const whole = view[first];
      view[first] = whole * share;
      view[second] = whole === Infinity ? whole : whole - view[first];
    };
    // A length of 1 by default must not come back.
    if (!(flags.view[edge] & EdgeFlag.OwnCost)) flags.view[edge] &= ~EdgeFlag.LengthIsCost;
    else if (this.#ownCostCount !== undefined) this.#ownCostCount++;
    for (const column of [flags, speed, modes]) if (column.exists) column.view[rest] = column.view[edge];
    for (const column of [cost, length]) divide(column.view, edge, rest);
    for (let i = 0; i < extraCount; i++) divide(extras.view, edge * extraCount + i, rest * extraCount + i);
    this.properties.set(rest, this.properties.at(edge));
  }

  /** The index of one of the user's columns. */
  extraIndexOf(name: string, where: string): number {
    const index = this.extraNames.indexOf(name);
    if (index >= 0) return index;
    const known = ["length", "duration", "cost", ...this.extraNames].join(", ");
    throw new WayfareError("invalid-input", `${where} names the column ${show(name)}, but this graph has ${known}`);
  }

  /** Reads a column edge by edge. The function is good until the next allocation. */
  reader(name: string, where = "getColumn"): (edge: number) => number {
    const graph = this.#graph;
    if (name === "duration") {
      const [length, speed] = [this.reader("length"), this.reader("speed")];
      return (edge) => (speed(edge) === 0 || length(edge) === Infinity ? Infinity : length(edge) / speed(edge));
    }
    if (!RESERVED.has(name)) {
      const [extras, stride, offset] = [graph.extras.view, graph.extraCount, this.extraIndexOf(name, where)];
      return (edge) => extras[edge * stride + offset];
    }
    const column = graph[name as "cost" | "length" | "speed" | "modes"];
    if (!column.exists) return () => (name === "speed" ? 1 : ALL_MODES);
    const { view } = column;
    return (edge) => view[edge];
  }

  copyOf(name: string): Float32Array | Uint32Array {
    const valueOf = this.reader(name);
    const values = new (name === "modes" ? Uint32Array : Float32Array)(this.#graph.edgeCount);
    for (let edge = 0; edge < values.length; edge++) values[edge] = valueOf(edge);
    return values;
  }

  isRemoved(edge: number): boolean {
    return (this.#graph.flags.view[edge] & EdgeFlag.Removed) !== 0;
  }

  edgeAt(edge: number): Edge {
    const graph = this.#graph;
    const row = edge * graph.extraCount;
    const fields: Edge = {
      from: graph.from.view[edge],
      to: graph.to.view[edge],
      cost: graph.cost.view[edge],
      length: graph.length.view[edge],
      speed: graph.speed.exists ? graph.speed.view[edge] : 1,
      modes: graph.modes.exists ? graph.modes.view[edge] : ALL_MODES,
      columns: Object.fromEntries(this.extraNames.map((name, i) => [name, graph.extras.view[row + i]])),
      closed: (graph.flags.view[edge] & (EdgeFlag.Closed | EdgeFlag.Removed)) !== 0,
    };
    const properties = this.properties.at(edge);
    if (properties !== undefined) fields.properties = properties;
    if (graph.flags.view[edge] & EdgeFlag.Unsnappable) fields.snappable = false;
    return fields;
  }
}
