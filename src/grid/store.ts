import { Tally } from "../base/tally.js";
import { GridStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { BarredSteps } from "./barred.js";
import { EditLog } from "./edit-log.js";
import { Links } from "./links.js";
import type { Shape } from "./shape.js";

export const TERRAIN_COUNT = 256;

/** A grid's contents, which all its parts share. */
export class GridStore {
  readonly arena: Arena;
  readonly grid: GridStruct;
  readonly shape: Shape;
  readonly nodeCount: number;
  readonly links: Links;
  readonly barred: BarredSteps;
  /** The terrains of the cells. */
  readonly terrains = new Tally();
  readonly edits: EditLog;
  /** Rises with every edit of a link or a step. */
  moveEditCount = 0;

  constructor(arena: Arena, shape: Shape) {
    this.arena = arena;
    this.grid = new GridStruct(arena);
    this.shape = shape;
    this.nodeCount = shape.width * shape.height;
    this.links = new Links(this.grid.links, this.nodeCount);
    this.barred = new BarredSteps(this.grid);
    this.edits = new EditLog(shape);
  }

  isOpen(cell: number): boolean {
    return this.grid.costs.view[cell] < Infinity;
  }

  terrainAt(cell: number): number {
    return this.grid.terrain.exists ? this.grid.terrain.view[cell] : 0;
  }

  /** The mask of the steps from a cell that are barred. */
  barredAt(cell: number): number {
    return this.grid.barred.exists ? this.grid.barred.view[cell] : 0;
  }

  /** Whether anything besides walls says which moves there are. */
  get hasSpecialMoves(): boolean {
    return this.links.openCount > 0 || this.barred.count > 0;
  }

  /** The greater of the two distances along the axes, which no walk between two cells can beat. */
  stepsBetween(a: number, b: number): number {
    const { width } = this.shape;
    const rows = ((a / width) | 0) - ((b / width) | 0);
    return Math.max(Math.abs(rows), Math.abs(a - b - rows * width));
  }
}
