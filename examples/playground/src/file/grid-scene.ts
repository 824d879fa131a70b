// Lays a grid out on a stage, as one picture.
import type { Grid, Point } from "wayfare";
import { formatNumber } from "../page.js";
import type { Scene } from "./scene.js";

const HEX_PITCH = Math.sqrt(3) / 2;
/** A grid's picture has at most this many pixels each way. */
const MOST_PIXELS = 4096;

const RGB = { open: [52, 68, 97], wall: [18, 25, 39], expensive: [169, 113, 61] };

export function gridScene(grid: Grid): Scene {
  const moves = String(grid.moves);
  const [inRows, inColumns] = [moves.endsWith("-r"), moves.endsWith("-q")];
  const shiftOf = (line: number): number => (line % 2 === (moves.includes("odd") ? 1 : 0) ? 0.5 : 0);
  const [across, down] = [inColumns ? HEX_PITCH : 1, inRows ? HEX_PITCH : 1];
  const width = grid.width * across + (inRows ? 0.5 : 0);
  const height = grid.height * down + (inColumns ? 0.5 : 0);
  const clamp = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(value)));

  function centreOf({ x, y }: Point): Point {
    return { x: (x + 0.5) * across + (inRows ? shiftOf(y) : 0), y: (y + 0.5) * down + (inColumns ? shiftOf(x) : 0) };
  }

  /** Hexes are treated as bricks. */
  function cellAt(at: Point): Point {
    const [x, y] = [clamp(at.x / across, grid.width), clamp(at.y / down, grid.height)];
    return {
      x: inRows ? clamp(at.x - shiftOf(y), grid.width) : x,
      y: inColumns ? clamp(at.y - shiftOf(x), grid.height) : y,
    };
  }

  // Cells that are large enough to tell apart get slightly different shades.
  const isChequered = Math.max(width, height) <= 100;
  const pixels = new ImageData(
    Math.min(MOST_PIXELS, inRows ? 2 * width : grid.width),
    Math.min(MOST_PIXELS, inColumns ? 2 * height : grid.height),
  );
  for (let row = 0, at = 0; row < pixels.height; row++) {
    for (let column = 0; column < pixels.width; column++) {
      const { x, y } = cellAt({
        x: ((column + 0.5) * width) / pixels.width,
        y: ((row + 0.5) * height) / pixels.height,
      });
      const cost = grid.getCost(x, y);
      const tint = isChequered ? 3 * ((x + y) % 2) + (inRows || inColumns ? 5 * ((inRows ? y : x) % 2) : 0) : 0;
      const mud = 1 - 1 / Math.max(1, cost);
      for (let i = 0; i < 3; i++)
        pixels.data[at++] =
          cost === Infinity ? RGB.wall[i] : tint + RGB.open[i] + mud * (RGB.expensive[i] - RGB.open[i]);
      pixels.data[at++] = 255;
    }
  }
  const image = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  image.getContext("2d")!.putImageData(pixels, 0, 0);

  return {
    width,
    height,
    summary: `A grid of ${formatNumber(grid.width)} × ${formatNumber(grid.height)} cells. Walls are dark, and expensive cells brown.`,
    hasDurations: true,
    paint({ context, left, top, scale }) {
      context.imageSmoothingEnabled = scale < 1;
      context.drawImage(image, left, top, width * scale, height * scale);
    },
    pick(at) {
      const cell = cellAt(at);
      return { place: cell, pin: centreOf(cell), isWall: grid.getCost(cell.x, cell.y) === Infinity };
    },
    lineOf: ({ points }) => points.map(centreOf),
  };
}
