// What becomes of the cells that no tile covers.
import { type Canvas, UNPAINTED } from "./canvas.js";
import { forEachTile } from "./data.js";
import type { Layer } from "./layers.js";

const [BEYOND, IN_CHUNK, TILED, VOID] = [0, 1, 2, 3];

/** The cells that share a side with one. */
function besideOf({ bounds: { width }, costs }: Canvas, index: number): number[] {
  const x = index % width;
  const cells = [index - width, index + width, x > 0 ? index - 1 : -1, x < width - 1 ? index + 1 : -1];
  return cells.filter((cell) => cell >= 0 && cell < costs.length);
}

/**
 * An infinite map has no edge but that of what was painted, so the cells outside its chunks are walls. Chunks are
 * padded to their full size. Where tiles are mostly ground, and not walls, the void around them is walled off too.
 */
export function wallOffUnpainted(canvas: Canvas, layers: Layer[]): void {
  const { costs, bounds } = canvas;
  const cover = new Uint8Array(costs.length);
  const chunks = layers.flatMap((layer) => layer.chunks);
  if (chunks.length === 0) return;
  for (const { x, y, width, height } of chunks) {
    for (let row = y; row < y + height; row++)
      cover.fill(IN_CHUNK, canvas.indexOf(x, row), canvas.indexOf(x, row) + width);
  }
  let [left, top, right, bottom, groundLead] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const layer of layers) {
    forEachTile(layer, (x, y) => {
      const index = canvas.indexOf(x, y);
      if (cover[index] !== TILED) groundLead += costs[index] === Infinity ? -1 : 1;
      cover[index] = TILED;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
  }

  const isPadding = (index: number): boolean => {
    const [x, y] = [bounds.x + (index % bounds.width), bounds.y + Math.floor(index / bounds.width)];
    return x < left || x > right || y < top || y > bottom;
  };
  const waiting: number[] = [];
  for (let index = 0; index < cover.length; index++) {
    if (cover[index] === BEYOND) costs[index] = Infinity;
    else if (groundLead > 0 && cover[index] === IN_CHUNK && isPadding(index)) waiting.push(index);
  }
  if (!wallOffFrom(canvas, cover, waiting)) return;
  const problem = "In the Tiled map, the cells without a tile around the painted ground are taken as walls";
  canvas.warn("guessed-walls", problem, { advice: "paint walls or ground there" });
}

/** Spreads through the cells that have no tile. Returns whether one of them lies beside open ground. */
function wallOffFrom(canvas: Canvas, cover: Uint8Array, waiting: number[]): boolean {
  let meetsGround = false;
  for (const index of waiting) cover[index] = VOID;
  for (let index; (index = waiting.pop()) !== undefined;) {
    canvas.costs[index] = Infinity;
    for (const cell of besideOf(canvas, index)) {
      meetsGround ||= cover[cell] === TILED && canvas.costs[cell] !== Infinity;
      if (cover[cell] !== IN_CHUNK) continue;
      cover[cell] = VOID;
      waiting.push(cell);
    }
  }
  return meetsGround;
}

/** Gives cost 1 to the cells that are left. They are the floor of a map of walls alone, but beside ground may be holes. */
export function openUnpainted(canvas: Canvas, areAllLayersRead: boolean): void {
  const { costs, warn } = canvas;
  const isGround = (index: number): boolean => costs[index] >= 0 && costs[index] < Infinity;
  const isEmpty = (index: number): boolean => costs[index] === UNPAINTED;
  const emptyCount = costs.reduce((count, cost) => count + Number(cost === UNPAINTED), 0);
  const meetsGround =
    emptyCount > 0 && costs.some((_, index) => isGround(index) && besideOf(canvas, index).some(isEmpty));
  for (let index = 0; index < costs.length; index++) if (costs[index] === UNPAINTED) costs[index] = 1;
  if (!meetsGround || !areAllLayersRead) return;
  const cells = emptyCount === 1 ? "1 cell has no tile, and costs" : `${emptyCount} cells have no tile, and cost`;
  warn("empty-cells", `In the Tiled map, ${cells} 1`, { advice: "paint walls there if they cannot be walked on" });
}
