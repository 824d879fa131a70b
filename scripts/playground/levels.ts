// Every built-in map has a path, whatever the size of the window.
import assert from "node:assert/strict";
import { LEVEL_NAMES, makeLevel } from "../../examples/playground/src/search/levels.js";
import { finished } from "./board.js";
import type { Visit } from "./visit.js";

const WINDOWS = [
  { width: 1920, height: 945 },
  { width: 1366, height: 657 },
];

/** Sides of a canvas in CSS pixels, in steps of the smallest cell. */
const SIDES = Array.from({ length: 36 }, (_, i) => 16 * (12 + i));
/** Every width meets every eleventh height, and every height every eleventh width. Then come the extremes. */
const CANVASES = [
  ...SIDES.flatMap((width, i) => SIDES.filter((_, j) => (i + j) % 11 === 0).map((height) => ({ width, height }))),
  ...[0, 700, 3500].flatMap((width) => [0, 2000].map((height) => ({ width, height }))),
];

/** Needs no browser. */
export function checkManySizes(): void {
  for (const name of LEVEL_NAMES) {
    for (const canvas of CANVASES) {
      const { grid, from, to } = makeLevel(name, canvas);
      const what = `${name} on a canvas of ${canvas.width} × ${canvas.height}`;
      assert.equal(grid.findPath(from, to).status, "found", what);
      if (name === "big") assert.ok(to.x - from.x > 32, `${what} has a trip that is long enough for HPA*`);
      grid.dispose();
    }
  }
}

export async function checkWindows({ page }: Visit): Promise<void> {
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await page.reload();
    const names = await page.$$eval("#level option", (options) =>
      options.map((option) => option.getAttribute("value")),
    );
    assert.deepEqual(names, LEVEL_NAMES);
    for (const name of LEVEL_NAMES) {
      await page.selectOption("#level", name);
      assert.match(await finished(page), /^Path found/, `${name} at ${size.width} × ${size.height}`);
    }
  }
}
