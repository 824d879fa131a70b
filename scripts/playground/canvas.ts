// Reads what a canvas shows: that of the file view, unless another is named.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Point } from "wayfare";
import { drawn } from "./visit.js";

/** The middle of what the canvas has in a colour of the palette, in CSS pixels from its centre. Fails if there is none. */
export async function find(
  page: Page,
  colour: "text" | "gold" | "rose" | "blue" | "mint" | "near",
  id = "file-canvas",
): Promise<Point> {
  await drawn(page);
  const found = await page.$eval(
    `#${id}`,
    (canvas: HTMLCanvasElement, colour) => {
      const { width, height } = canvas;
      const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${colour}`).slice(1), 16);
      const pixels = new DataView(canvas.getContext("2d")!.getImageData(0, 0, width, height).data.buffer);
      let [x, y, count] = [0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        if (pixels.getUint32(4 * i) >>> 8 !== wanted) continue;
        [x, y, count] = [x + (i % width), y + Math.floor(i / width), count + 1];
      }
      if (count === 0) return undefined;
      return { x: (x / count - width / 2) / devicePixelRatio, y: (y / count - height / 2) / devicePixelRatio };
    },
    colour,
  );
  assert.ok(found, `something ${colour} is in view`);
  return found;
}

export const findPinA = (page: Page): Promise<Point> => find(page, "text");

export function assertNear(actual: Point, expected: Point, what: string): void {
  const gap = Math.hypot(actual.x - expected.x, actual.y - expected.y);
  assert.ok(gap < 4, `${what}: ${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

/** The palette's names for what is drawn within two CSS pixels of a point, which is given from the canvas's corner. */
export async function coloursAt(page: Page, at: Point): Promise<string[]> {
  await drawn(page);
  return page.$eval(
    "#file-canvas",
    (canvas: HTMLCanvasElement, { x, y }) => {
      const [left, top, side] = [x - 2, y - 2, 5].map((length) => Math.round(length * devicePixelRatio));
      const pixels = new DataView(canvas.getContext("2d")!.getImageData(left, top, side, side).data.buffer);
      const seen = Array.from({ length: side * side }, (_, i) => pixels.getUint32(4 * i) >>> 8);
      const style = getComputedStyle(canvas);
      const names = ["gold", "blue", "mint", "near", "middle", "far"].filter((name) =>
        seen.includes(parseInt(style.getPropertyValue(`--${name}`).slice(1), 16)),
      );
      return names.length === 0 && seen.some(Boolean) ? ["other"] : names;
    },
    at,
  );
}
