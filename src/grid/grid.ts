import { unsupported } from "../base/errors.js";
import { isInSight } from "../kernel/generated/bindings.js";
import { unframe } from "../records/envelope.js";
import { JoinedPath, joinLines } from "../search/joined-path.js";
import { RoutePath } from "../search/path.js";
import { PathMap } from "../search/path-map.js";
import { checkOptions } from "../search/query.js";
import type { Path, Place, Point, Query } from "../search/types.js";
import { buildGrid } from "./build.js";
import { GridCore } from "./core.js";
import * as edits from "./edits.js";
import { fieldsOfMatrix, fieldsOfText } from "./from-rows.js";
import { readGrid } from "./read.js";
import type {
  Corners,
  FromMatrixOptions,
  FromTextOptions,
  GridFields,
  LinkOptions,
  Moves,
  Rectangle,
} from "./types.js";

/**
 * Square or hexagonal cells, with (0, 0) at the top left. A step costs its length (1, or √2 on a diagonal) times the
 * cost of the cell entered, and `Infinity` is a wall.
 */
export class Grid extends PathMap {
  readonly #core: GridCore;

  /** Copies its input. */
  constructor(fields: GridFields) {
    const core = fields instanceof GridCore ? fields : buildGrid(fields);
    super(core);
    this.#core = core;
  }

  /** Takes one list a row. */
  static fromMatrix<Value>(rows: ArrayLike<ArrayLike<Value>>, options: FromMatrixOptions<Value> = {}): Grid {
    return new Grid(fieldsOfMatrix(rows, options));
  }

  /**
   * Takes one line a row: `.` costs 1, `1` to `9` that much, and `#` is a wall. Empty lines before and after are passed
   * over, and so is indentation, unless the legend gives blanks a cost.
   */
  static fromText(text: string, options: FromTextOptions = {}): Grid {
    return new Grid(fieldsOfText(text, options));
  }

  /** Loads what `toBytes` saved. Bytes that are cut short, altered or of a later version are refused as `"corrupt"`. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Grid {
    return new Grid(readGrid(unframe("grid", bytes)) as never);
  }

  get width(): number {
    return this.#core.store.shape.width;
  }

  get height(): number {
    return this.#core.store.shape.height;
  }

  get moves(): Moves {
    return this.#core.store.shape.moves;
  }

  get corners(): Corners {
    return this.#core.store.shape.corners;
  }

  /** The cell that has this id. */
  override pointOf(node: number): Point {
    return super.pointOf(node)!;
  }

  /** What it costs to enter a cell; `Infinity` for a wall. */
  getCost(x: number, y: number): number {
    const core = this.#core.checkLive();
    return core.store.grid.costs.view[core.places.cellAt(x, y)];
  }

  /** Sets what it costs to enter a cell: 0 or more, or `Infinity` for a wall. */
  setCost(x: number, y: number, cost: number): void {
    edits.setCost(this.#core.beginEdit(), x, y, cost);
  }

  /** Gives all cells of an area one cost, or each its own, row by row. */
  setCosts(area: Rectangle, costOrCosts: number | ArrayLike<number>): void {
    edits.setCosts(this.#core.beginEdit(), area, costOrCosts);
  }

  /** A cell's terrain id; 0 unless set. */
  getTerrain(x: number, y: number): number {
    const core = this.#core.checkLive();
    return core.store.terrainAt(core.places.cellAt(x, y));
  }

  /** Gives a cell an id from 0 to 255, which a profile's `terrain` can put a factor on. */
  setTerrain(x: number, y: number, id: number): void {
    edits.setTerrain(this.#core.beginEdit(), x, y, id);
  }

  /** Adds a one-way link between any two cells, such as a portal or stairs, and returns its id. */
  addLink(from: Place, to: Place, cost: number, options: LinkOptions = {}): number {
    return edits.addLink(this.#core.beginEdit(), from, to, cost, options);
  }

  /** Takes the id that `addLink` returned. */
  removeLink(link: number): void {
    edits.removeLink(this.#core.beginEdit(), link);
  }

  /** Allows or blocks the step in one direction between neighbours: thin walls, ledges, one-way doors. */
  allowStep(from: Place, to: Place, allowed: boolean): void {
    edits.allowStep(this.#core.beginEdit(), from, to, allowed);
  }

  /**
   * Whether the straight line between two cells' centres meets no wall and no blocked step. Exactly through a corner,
   * it follows the `corners` rule. A query's `profile`, `avoid` and `unitSize` say what else is a wall.
   */
  lineOfSight(a: Place, b: Place, query?: Query): boolean {
    const core = this.#core.checkLive();
    const [from, to, options] = [
      core.places.locate(a, "a"),
      core.places.locate(b, "b"),
      checkOptions(core.places, query),
    ];
    return isInSight(core.searcher.space.filter.set(options), from, to);
  }

  /**
   * Pulls a path taut, at any angle, under its own query: never through a wall and never more expensive. Links and a
   * route's stops stay as they are. There are no points if there is no path, or if it is no longer legal.
   */
  smooth(path: Path): Point[] {
    const core = this.#core.checkLive();
    if (typeof this.moves === "string") throw unsupported("smooth is for square cells, not hexes");
    const lines = JoinedPath.partsOf(path).map((part) => {
      const { route, options } = RoutePath.check(part, core.places, core.geometry);
      return Array.from(core.searcher.space.smooth(route, options), (cell) => core.geometry.pointOf(cell));
    });
    return lines.every(({ length }) => length > 0) ? joinLines(lines) : [];
  }
}
