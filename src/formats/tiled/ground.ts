// What becomes of the cells that no tile covers.
import { type Canvas, UNPAINTED } from "./canvas.js";
import { forEachTile } from "./data.js";
import type { Layer } from "./layers.js";

const [BEYOND, IN_CHUNK, TILED] = [0, 1, 2];

/**
 * An infinite map has no edge but that of what was painted, so the cells outside its chunks are walls. Chunks are
 * padded to their full size. Where tiles are the ground, and not walls alone, so are the cells outside the tiles' bounds.
 */
export function wallOffUnpainted(canvas: Canvas, layers: Layer[]): void {
  const { costs } = canvas;
  const cover = new Uint8Array(costs.length);
  const chunks = layers.flatMap((layer) => layer.chunks);
  for (const { x, y, width, height } of chunks) {
    for (let row = y; row < y + height; row++)
      cover.fill(IN_CHUNK, canvas.indexOf(x, row), canvas.indexOf(x, row) + width);
  }
  let [left, top, right, bottom, groundCount, openCount] = [Infinity, Infinity, -Infinity, -Infinity, 0, 0];
  for (const layer of layers) {
    forEachTile(layer, (x, y) => {
      const index = canvas.indexOf(x, y);
      if (cover[index] !== TILED && costs[index] !== Infinity) groundCount++;
      cover[index] = TILED;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
  }
  if (chunks.length === 0) return;

  const { x: firstX, y: firstY, width } = canvas.bounds;
  const isInBounds = (index: number): boolean => {
    const [x, y] = [firstX + (index % width), firstY + Math.floor(index / width)];
    return x >= left && x <= right && y >= top && y <= bottom;
  };
  cover.forEach((kind, index) => (openCount += Number(kind === IN_CHUNK && isInBounds(index))));
  const hasGround = groundCount > openCount;
  cover.forEach((kind, index) => {
    if (kind === BEYOND || (hasGround && !isInBounds(index))) costs[index] = Infinity;
  });
}

/** Gives cost 1 to the cells that are left. They are the floor of a map of walls alone, but in painted ground may be holes. */
export function openUnpainted({ costs, warn }: Canvas, areAllLayersRead: boolean): void {
  let [emptyCount, groundCount] = [0, 0];
  for (let index = 0; index < costs.length; index++) {
    if (costs[index] === UNPAINTED) {
      costs[index] = 1;
      emptyCount++;
    } else if (costs[index] !== Infinity) groundCount++;
  }
  if (emptyCount === 0 || groundCount <= emptyCount || !areAllLayersRead) return;
  const cells = emptyCount === 1 ? "1 cell has no tile, and costs" : `${emptyCount} cells have no tile, and cost`;
  warn("empty-cells", `In the Tiled map, ${cells} 1`, { advice: "paint walls there if they cannot be walked on" });
}
