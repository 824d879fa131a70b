// Columns that say which way each row can be travelled, as Gephi, GMNS, ArcGIS and OpenStreetMap's exports write them.
import { show } from "../../base/errors.js";
import { list, stemOf } from "../../base/table/header.js";
import type { Row } from "../../base/table/rows.js";
import { Sightings } from "../../base/table/survey.js";
import type { Table } from "./table.js";

/** Bits: a row is an edge from its first key to its second, the other way, both or neither. */
export const FORWARD = 1;
export const BACKWARD = 2;
export const BOTH = 3;

/** What holds whatever the column is called. */
const WORDS: [RegExp, number][] = [
  [/^(directed|one[ _-]?way|forward|ft)$/i, FORWARD],
  [/^(backward|reversed?|tf)$/i, BACKWARD],
  [/^(undirected|mutual|both|two[ _-]?way|bidirectional)$/i, BOTH],
];
const COMPASS = /^(|[nsew]{1,3}b?|(north|south|east|west)\w*)$/i;
const YES = /^(yes|y|true|t|1(\.0)?)$/i;
const NO = /^(no|n|false|f|0(\.0)?)$/i;
/** Others mean "true" and "false" by T and F, so only a B in the column shows that it is Geofabrik's. */
const GEOFABRIK: Partial<Record<string, number>> = { F: FORWARD, T: BACKWARD, B: BOTH };
/** More different values than this are not looked up in a table. */
const MOST_KNOWN = 64;

/** What yes means in the column, or else its header. */
type Kind = "one-way" | "two-way" | "type" | "direction";

function kindOf(title: string): Kind | undefined {
  const stem = stemOf(title);
  if (/^(is)?(oneway|directed)$/.test(stem)) return "one-way";
  if (/^(is)?(twoway|bidirectional|undirected)$/.test(stem)) return "two-way";
  return stem === "type" ? stem : /^dir(ection)?$/.test(stem) ? "direction" : undefined;
}

export class DirectionColumn {
  readonly column: number;
  readonly kind: Kind;
  readonly #table: Table;
  readonly #cells = new Set<string>();
  readonly #directionOfCell = new Map<string, number | undefined>();
  readonly #unknown = new Sightings();
  readonly #empty = new Sightings();

  /** The columns that may be one, by their headers. Each must `see` every row before it is asked anything. */
  static candidatesIn(table: Table): DirectionColumn[] {
    return table.unclaimed().flatMap((column) => {
      const kind = kindOf(table.titleOf(column));
      return kind ? [new DirectionColumn(table, column, kind)] : [];
    });
  }

  private constructor(table: Table, column: number, kind: Kind) {
    this.#table = table;
    this.column = column;
    this.kind = kind;
  }

  see({ cells }: Row): void {
    if (this.#cells.size < MOST_KNOWN) this.#cells.add(cells[this.column] ?? "");
  }

  /** A `type` is far more often a kind of road, and a `direction` with no two-way row may label the arcs of a link. */
  get isDirection(): boolean {
    const cells = [...this.#cells];
    if (this.kind === "type") return cells.some((cell) => /^(un)?directed$/i.test(cell));
    return this.kind !== "direction" || cells.some((cell) => this.#parse(cell) === BOTH);
  }

  /** Warns of a column that is not read, though it may say that a row is not simply one-way. */
  reportUnread(): void {
    const isPlain = (cell: string): boolean => COMPASS.test(cell) || this.#parse(cell) === FORWARD;
    const odd = [...this.#cells].filter((cell) => !isPlain(cell));
    if (this.kind !== "direction" || odd.length === 0) return;
    const problem = `${this.#table.columnName(this.column)} has ${list(odd)} and is not read, so each row is one edge as it stands`;
    this.#table.warn("direction", problem, { advice: "head it oneway, and write yes, no or -1" });
  }

  /** `undefined` unless the cell plainly says. */
  statedIn({ cells }: Row): number | undefined {
    const cell = cells[this.column] ?? "";
    const known = this.#directionOfCell;
    if (!known.has(cell) && known.size < MOST_KNOWN) known.set(cell, this.#parse(cell));
    return known.get(cell);
  }

  #parse(cell: string): number | undefined {
    const word = WORDS.find(([pattern]) => pattern.test(cell))?.[1];
    if (word !== undefined || !this.#isYesOrNo) return word;
    if (this.kind === "two-way") return YES.test(cell) ? BOTH : NO.test(cell) ? FORWARD : undefined;
    if (Object.hasOwn(GEOFABRIK, cell)) return this.#cells.has("B") ? GEOFABRIK[cell] : undefined;
    if (/^-1(\.0)?$/.test(cell)) return BACKWARD;
    return YES.test(cell) ? FORWARD : NO.test(cell) ? BOTH : undefined;
  }

  /** An empty cell means "no", as a missing tag does, and a value that is not known leaves the row one-way. */
  directionOf(row: Row): number {
    const { line, cells } = row;
    const cell = cells[this.column] ?? "";
    if (cell === "") {
      this.#empty.add(cell, line);
      return this.#ifEmpty;
    }
    const direction = this.statedIn(row);
    if (direction === undefined) this.#unknown.add(cell, line);
    return direction ?? FORWARD;
  }

  get #isYesOrNo(): boolean {
    return this.kind === "one-way" || this.kind === "two-way";
  }

  get #ifEmpty(): number {
    return this.kind === "one-way" ? BOTH : FORWARD;
  }

  /** Warns of what `directionOf` had to guess. */
  report(): void {
    const table = this.#table;
    const name = table.columnName(this.column);
    const advice = this.#isYesOrNo ? "write yes or no" : "write Directed or Undirected";
    if (this.#unknown.count > 0) {
      const problem = `${show(this.#unknown.cell)} in ${name} is no known direction, so the edge is one-way`;
      table.warn("direction", problem, { advice }, this.#unknown);
    }
    if (this.#empty.count > 0) {
      const problem = `${name} is empty, so the edge is ${this.#ifEmpty === BOTH ? "two-way" : "one-way"}`;
      table.warn("direction", problem, { advice }, this.#empty);
    }
  }
}
