// The Search view under fingers: only a deliberate stroke edits, and the result is on the screen.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Point } from "wayfare";
import { choose, finished, openBoard } from "./board.js";
import { amount, field, type Visit } from "./visit.js";

/** What a browser's own bars leave of some phones' screens, upright and on their side. */
const SCREENS = [
  { width: 390, height: 664 },
  { width: 320, height: 520 },
  { width: 844, height: 340 },
];

const moved = ({ x, y }: Point, across: number, down = 0): Point => ({ x: x + across, y: y + down });

export async function checkReading(visit: Visit): Promise<void> {
  const { page } = visit;
  const board = await openBoard(visit, "empty");
  // The tool is still the one that the page starts with.
  await board.stroke(moved(board.from, 1));
  assert.match(await page.innerText("#record-cell"), /ground/);
  assert.equal(await field(page, "record", "gCost"), "1.00");

  const before = await board.picture();
  for (const place of [{ x: 8, y: 8 }, board.from, board.to, moved(board.to, -1)]) {
    await board.stroke(place);
    await board.stroke(place, moved(place, -1), moved(place, -2));
  }
  assert.ok((await board.picture()) === before, "reading changes nothing");
}

export async function checkTapsBesidePins(visit: Visit): Promise<void> {
  const { page } = visit;
  const board = await openBoard(visit, "empty");
  for (const [name, pin] of Object.entries({ origin: board.from, destination: board.to })) {
    const node = pin.y * board.width + pin.x;
    // This is within the pin's reach, but in the next cell. The tap shakes a little.
    await choose(page, "Mud");
    await board.stroke(moved(pin, 0.55), moved(pin, 0.55, 0.1));
    assert.equal(await amount(page, "search-info", name), node, `a tap leaves the ${name} alone`);
    assert.match(await board.read(moved(pin, 1)), /mud/);
    await choose(page, "Mud");
    await board.stroke(moved(pin, 0.55), moved(pin, 0, 2), moved(pin, 0, 3));
    assert.equal(await amount(page, "search-info", name), node + 3 * board.width, `a drag moves the ${name}`);
  }
}

export async function checkPinch(visit: Visit): Promise<void> {
  const { page } = visit;
  const board = await openBoard(visit, "marsh");
  const before = await board.picture();
  const [first, second, outside] = [3, 16, board.height + 2].map((y) => ({ x: 11, y }));
  /** The fingers close, which cannot zoom the page. The first moves alone for `lead` cells. */
  const pinch = (a: Point, b: Point, lead: number): Point[][] => {
    const down = Math.sign(b.y - a.y);
    const pairs = [0, 1, 2].map((i) => [moved(a, 0, down * (lead + i)), moved(b, 0, -down * i)]);
    return [[a], ...(lead > 0 ? [[pairs[0][0]]] : []), ...pairs];
  };
  for (const tool of ["Wall", "Put B"]) {
    await choose(page, tool);
    await board.touch(pinch(first, second, 0));
    await board.touch(pinch(first, second, 2));
    await board.touch(pinch(first, outside, 2));
    await board.touch(pinch(outside, first, 0));
    await board.touch(pinch(board.to, second, 2));
    await board.touch([[first], [first, second]]);
    await board.touch([[first], [second]], "touchCancel");
    assert.ok((await board.picture()) === before, `a pinch with ${tool} changes nothing`);
  }

  await choose(page, "Mud");
  await board.stroke(first, second);
  assert.ok((await board.picture()) !== before, "one finger still paints");
  await choose(page, "Mud");
  await board.touch([[{ x: 11, y: 9 }], ...[0, 2, 4, 6].map((i) => [9 - i, 13 + i].map((y) => ({ x: 11, y })))]);
  assert.ok((await page.evaluate(() => visualViewport!.scale)) > 1, "spreading fingers zoom the page");
}

async function assertInView(page: Page, ids: string[]): Promise<void> {
  const screen = page.viewportSize()!;
  for (const id of ids) {
    const { x, y, width, height } = (await page.locator(`#${id}`).boundingBox())!;
    const isWhole = await page.$eval(`#${id}`, (shown) => shown.scrollWidth <= shown.clientWidth);
    const isInside = x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
    assert.ok(isWhole && isInside, `all of #${id} is on a screen of ${screen.width} × ${screen.height}`);
  }
}

export async function checkResultInView({ page, shoot }: Visit): Promise<void> {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await page.reload();
    await choose(page, "HPA*");
    await finished(page);
    await page.evaluate(() => scrollTo(0, 0));
    await assertInView(page, ["result", "search-canvas", "record-card", "tool"]);
    await shoot(`search-${screen.width}`);
    await page.locator("#search-info").scrollIntoViewIfNeeded();
    await assertInView(page, ["result"]);
  }
}
