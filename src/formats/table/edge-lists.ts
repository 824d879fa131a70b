// The lists that a table's rows are read into. The edges of the rows come first, and those that lead back follow.
import { checkLimit, MAX_EDGES } from "../../base/limits.js";
import { countLeading } from "../../base/sorted.js";
import { TextList } from "../../base/text-list.js";

type List = Int32Array | Float32Array | Float64Array;
type ListType<T> = { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number };

/** One number for each edge. `back` has, for each row, that of the edge that leads back, where it may differ. */
export interface ValueList {
  values: Float32Array | Float64Array;
  back?: Float32Array | Float64Array;
}

export class EdgeLists {
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** The rows that have been read, and the edges that they have made. */
  rowCount = 0;
  edgeCount = 0;
  /** The rows that also lead back, in order. It is empty if none may. */
  readonly #twoWayRows: Int32Array;
  #twoWayCount = 0;
  readonly #capacity: number;
  readonly #lists: ValueList[] = [];
  readonly #buffers: ArrayBuffer[] = [];

  constructor(rowCount: number, mayBeTwoWay: boolean) {
    this.#capacity = mayBeTwoWay ? 2 * rowCount : rowCount;
    this.from = this.#allocate(Int32Array);
    this.to = this.#allocate(Int32Array);
    this.#twoWayRows = new Int32Array(mayBeTwoWay ? rowCount : 0);
  }

  /** The buffer can shrink, which frees its memory without waiting for the garbage collector. */
  #allocate<T extends List>(type: ListType<T>): T {
    const size = this.#capacity * type.BYTES_PER_ELEMENT;
    const buffer = new ArrayBuffer(size, { maxByteLength: size });
    this.#buffers.push(buffer);
    return new type(buffer);
  }

  release(): void {
    for (const buffer of this.#buffers) if (buffer.resizable) buffer.resize(0);
  }

  /** A mask needs all 32 bits, which a float32 lacks. */
  addList({ isMask = false, hasBack = false }): ValueList {
    const allocate = (): ValueList["values"] => (isMask ? this.#allocate(Float64Array) : this.#allocate(Float32Array));
    const list = { values: allocate(), back: hasBack ? allocate() : undefined };
    this.#lists.push(list);
    return list;
  }

  /** Ends the row whose values have been written at `rowCount`. */
  addRow(from: number, to: number, isTwoWay: boolean): void {
    if (isTwoWay) this.#twoWayRows[this.#twoWayCount++] = this.rowCount;
    this.from[this.rowCount] = from;
    this.to[this.rowCount] = to;
    this.edgeCount = ++this.rowCount;
  }

  get areAllTwoWay(): boolean {
    return this.rowCount > 0 && this.#twoWayCount === this.rowCount;
  }

  /** The two-way rows that are no loops. */
  countTwoWayBetweenNodes(): number {
    const rows = this.#twoWayRows.subarray(0, this.#twoWayCount);
    return rows.reduce((count, row) => count + Number(this.from[row] !== this.to[row]), 0);
  }

  /** Makes the two-way rows one-way that have another with their ends swapped, as OSMnx writes them. Returns how many. */
  pairTwins(): number {
    const { from, to } = this;
    const rows = this.#twoWayRows.subarray(0, this.#twoWayCount);
    const pairs = new Float64Array(rows.length).map((_, i) => from[rows[i]] * 2 ** 26 + to[rows[i]]).sort();
    this.#twoWayCount = 0;
    for (const row of rows) {
      const swapped = to[row] * 2 ** 26 + from[row];
      const hasTwin = from[row] !== to[row] && pairs[countLeading(pairs, (pair) => pair < swapped)] === swapped;
      if (!hasTwin) rows[this.#twoWayCount++] = row;
    }
    return rows.length - this.#twoWayCount;
  }

  /** Adds the edge that leads back for each two-way row. */
  addWaysBack(): void {
    checkLimit(this.rowCount + this.#twoWayCount, MAX_EDGES, "edges");
    for (const row of this.#twoWayRows.subarray(0, this.#twoWayCount)) {
      const edge = this.edgeCount++;
      this.from[edge] = this.to[row];
      this.to[edge] = this.from[row];
      for (const { values, back } of this.#lists) values[edge] = (back ?? values)[row];
    }
  }

  /** The part of a list that the edges fill. */
  filled<T extends List>(list: T): T {
    return list.subarray(0, this.edgeCount) as T;
  }

  /** Gives the row of each edge. It keeps no other list alive. */
  rowFinder(): (edge: number) => number {
    const [rowCount, twoWayRows] = [this.rowCount, this.#twoWayRows];
    return (edge) => (edge < rowCount ? edge : twoWayRows[edge - rowCount]);
  }
}

/** The cells of the columns that become `properties`. */
export class TextColumns {
  readonly #columns: { column: number; name: string; cells: TextList }[] = [];

  /** A header that is repeated gets a number. */
  constructor(columns: number[], titleOf: (column: number) => string) {
    const countOfTitle = new Map<string, number>();
    for (const column of columns) {
      const title = titleOf(column);
      const count = (countOfTitle.get(title) ?? 0) + 1;
      countOfTitle.set(title, count);
      this.#columns.push({ column, name: count === 1 ? title : `${title}_${count}`, cells: new TextList() });
    }
  }

  addRow(cells: string[]): void {
    for (const each of this.#columns) each.cells.push(cells[each.column] ?? "");
  }

  /** Makes the properties of an edge, without the cells that are empty. */
  maker(rowOf: (edge: number) => number): ((edge: number) => Record<string, string> | undefined) | undefined {
    if (this.#columns.length === 0) return undefined;
    return (edge) => {
      const entries = this.#columns
        .map(({ name, cells }) => [name, cells.at(rowOf(edge))])
        .filter(([, cell]) => cell !== "");
      return entries.length > 0 ? Object.fromEntries(entries) : undefined;
    };
  }
}
