// Drives the Search view's grid by its cells, with a mouse or with fingers.
import type { Page } from "playwright-core";
import type { Point } from "wayfare";
import { makeLevel } from "../../examples/playground/src/search/levels.js";
import { drawn, says, type Visit } from "./visit.js";

/** Places are in cells, and may have fractions. A whole number is the centre of a cell. */
export interface Board {
  width: number;
  height: number;
  from: Point;
  to: Point;
  /** Presses at the first place, moves through the others, and lets go. */
  stroke(...places: Point[]): Promise<void>;
  /** Puts down or moves the fingers as each frame says, and then lifts them all. */
  touch(frames: Point[][], end?: "touchEnd" | "touchCancel"): Promise<void>;
  /** The record's title for a cell. It leaves Read as the tool. */
  read(cell: Point): Promise<string>;
  /** The canvas with the cursor in its corner, which any edit changes. It leaves Read as the tool. */
  picture(): Promise<string>;
}

export async function choose(page: Page, label: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).dispatchEvent("click");
  await drawn(page);
}

/** Runs the search to its end, faster than the slider allows, and returns the headline. */
export async function finished(page: Page): Promise<string> {
  await page.$eval("#speed", (slider: HTMLInputElement) => (slider.value = slider.max = "24"));
  await drawn(page);
  await says(page, "play", "Replay");
  return page.innerText("#search-status");
}

/** Chooses a map, and lets its search finish. */
export async function openBoard({ page, isPhone }: Visit, name: string): Promise<Board> {
  await page.selectOption("#level", name);
  await finished(page);
  await page.evaluate(() => scrollTo(0, 0));
  const box = (await page.locator("#search-canvas").boundingBox())!;
  const { grid, from, to } = makeLevel(name, { width: Math.round(box.width), height: Math.round(box.height) });
  const { width, height } = grid;
  grid.dispose();
  const scale = Math.min(box.width / width, box.height / height);
  const pixelOf = ({ x, y }: Point): Point => ({
    x: box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
    y: box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
  });
  const session = await page.context().newCDPSession(page);

  const board: Board = {
    width,
    height,
    from,
    to,
    async touch(frames, end = "touchEnd") {
      await page.evaluate(() => scrollTo(0, 0));
      for (const [i, fingers] of frames.entries()) {
        const type = fingers.length > (frames[i - 1]?.length ?? 0) ? "touchStart" : "touchMove";
        const touchPoints = fingers.map((place, id) => ({ ...pixelOf(place), id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await session.send("Input.dispatchTouchEvent", { type: end, touchPoints: [] });
      await drawn(page);
    },
    async stroke(...places) {
      if (isPhone) return board.touch(places.map((place) => [place]));
      for (const [i, { x, y }] of places.map(pixelOf).entries()) {
        await page.mouse.move(x, y);
        if (i === 0) await page.mouse.down();
      }
      await page.mouse.up();
      await drawn(page);
    },
    async read(cell) {
      await choose(page, "Read");
      await board.stroke(cell);
      return page.innerText("#record-cell");
    },
    async picture() {
      await board.read({ x: 0, y: 0 });
      return page.$eval("canvas", (canvas) => canvas.toDataURL());
    },
  };
  return board;
}
