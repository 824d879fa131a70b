import { PathMap } from "../search/path-map.js";
import type { Place, Point } from "../search/types.js";
import { buildGrid } from "./build.js";
import type { GridCore } from "./core.js";
import * as edits from "./edits.js";
import { fieldsOfMatrix, fieldsOfText } from "./from-rows.js";
import type { Corners, FromMatrixOptions, FromTextOptions, GridFields, Moves } from "./types.js";

/**
 * Square or hexagonal cells, with (0, 0) at the top left. A step costs its length (1, or √2 on a diagonal) times the
 * cost of the cell entered, and `Infinity` is a wall.
 */
export class Grid extends PathMap {
  readonly #core: GridCore;

  /** Copies its input. */
  constructor(fields: GridFields) {
    const core = buildGrid(fields);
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

  get width(): number {
    return this.#core.shape.width;
  }

  get height(): number {
    return this.#core.shape.height;
  }

  get moves(): Moves {
    return this.#core.shape.moves;
  }

  get corners(): Corners {
    return this.#core.shape.corners;
  }

  /** The cell that has this id. */
  override pointOf(node: number): Point {
    return super.pointOf(node)!;
  }

  getCost(x: number, y: number): number {
    const core = this.#core.checkLive();
    return core.grid.costs.view[core.cellAt(x, y)];
  }

  /** Allows or bars the step in one direction between neighbours: thin walls, ledges, one-way doors. */
  allowStep(from: Place, to: Place, allowed: boolean): void {
    edits.allowStep(this.#core.checkLive(), from, to, allowed);
  }
}
