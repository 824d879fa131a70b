// Where an agent goes on a grid when a wall is built on it: to the nearest free cell that it could have walked to.
import { isBelow } from "../../base/checks.js";
import type { GridCore } from "../../grid/core.js";
import * as kernel from "../../kernel/generated/bindings.js";
import type { GridFilterStruct } from "../../kernel/generated/bindings.js";
import { lengthOf } from "../../navmesh/plane.js";
import type { Block } from "../../search/edit.js";
import type { Point } from "../../search/types.js";

const MAX_STEPS = 16;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A breadth-first search through the walls that the blocks of some edits cover. Without blocks, through any. */
export function refugeOnGrid(
  { store, geometry }: GridCore,
  filter: GridFilterStruct,
  from: Point & { place: number },
  blocks?: readonly Block[],
): number | undefined {
  const { width, height } = store.shape;
  const isEdited = ({ x, y }: Point): boolean =>
    blocks?.some((block) => {
      const corner = geometry.pointOf(block.first);
      const isPast = x >= corner.x + block.width || y >= corner.y + block.height;
      return !isPast && Math.min(x - corner.x, y - corner.y) > -filter.unitSize;
    }) ?? true;
  const gapOf = (cell: number): number =>
    lengthOf(geometry.pointOf(cell).x - from.x, geometry.pointOf(cell).y - from.y);
  let front = [from.place];
  const seen = new Set(front);
  for (let step = 0; step < MAX_STEPS; step++) {
    const next: number[] = [];
    for (const { x, y } of front.map((cell) => geometry.pointOf(cell))) {
      for (const [dx, dy] of SIDES) {
        const cell = (y + dy) * width + x + dx;
        if (!isBelow(x + dx, width) || !isBelow(y + dy, height) || seen.has(cell)) continue;
        seen.add(cell);
        next.push(cell);
      }
    }
    const free = next.filter((cell) => kernel.allowsCell(filter, cell, false));
    if (free.length > 0) return free.reduce((best, cell) => (gapOf(cell) < gapOf(best) ? cell : best));
    front = next.filter((cell) => isEdited(geometry.pointOf(cell)));
  }
  return undefined;
}
