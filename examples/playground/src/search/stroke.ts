// One use of a tool on a level, which can be undone.
import type { Point } from "wayfare";
import { type Level, MUD } from "./levels.js";

const BRUSHES = { wall: Infinity, mud: MUD, erase: 1 };
export const ENDS = ["from", "to"] as const;

export type Tool = keyof typeof BRUSHES | (typeof ENDS)[number];

export class Stroke {
  readonly #undos: (() => void)[] = [];
  #last: Point;

  constructor(
    readonly level: Level,
    readonly tool: Tool,
    start: Point,
  ) {
    this.#last = start;
  }

  /** Goes on to a cell. A brush paints the whole line, since a quick pointer skips cells. */
  extend(end: Point): void {
    const { level, tool } = this;
    const start = this.#last;
    this.#last = end;
    if (tool === "from" || tool === "to") {
      const before = level[tool];
      this.#undos.push(() => (level[tool] = before));
      level[tool] = end;
      return;
    }
    const steps = Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y), 1);
    for (let i = 0; i <= steps; i++) {
      const x = Math.round(start.x + ((end.x - start.x) * i) / steps);
      const y = Math.round(start.y + ((end.y - start.y) * i) / steps);
      if (tool === "wall" && ENDS.some((name) => level[name].x === x && level[name].y === y)) continue;
      const before = level.grid.getCost(x, y);
      this.#undos.push(() => level.grid.setCost(x, y, before));
      level.grid.setCost(x, y, BRUSHES[tool]);
    }
  }

  undo(): void {
    while (this.#undos.length > 0) this.#undos.pop()!();
  }
}
