// The file view under clicks, fingers, the zoom buttons and a window that changes size.
import assert from "node:assert/strict";
import type { Point } from "wayfare";
import { assertNear, find, findPinA } from "./canvas.js";
import { open, TEXT_GRID } from "./maps.js";
import { amount, drawn, press, says, type Visit } from "./visit.js";

const SIDE = 40;
const OPEN_GRID = `${".".repeat(SIDE)}\n`.repeat(SIDE);
/** A wall fills the middle almost to the bottom, so a route across the top is a U. */
const SPLIT_GRID = `${"....".padEnd(SIDE - 4, "#")}....\n`.repeat(SIDE - 2) + `${".".repeat(SIDE)}\n`.repeat(2);

export async function checkWalls(visit: Visit): Promise<void> {
  const { page } = visit;
  const outcome = (): Promise<string[]> => page.locator("#file-hint, #file-status").allInnerTexts();
  await open(page, { "level.txt": TEXT_GRID });
  for (const [label, across] of Object.entries({ A: 0.05, B: 0.95 })) {
    await press(visit, "file-canvas", 0.5, 0.5);
    assert.deepEqual(await outcome(), [`${label} is on a wall. Click an open cell instead.`, `${label} is on a wall`]);
    await find(page, "rose");
    await visit.shoot("file-wall");
    await press(visit, "file-canvas", across, 0.5);
  }
  await says(page, "file-status", "found");
  assert.equal(await amount(page, "file-info", "origin"), 18);
}

export async function checkZoomButton(visit: Visit): Promise<void> {
  const { page } = visit;
  /** Opens a map, clicks at shares of the canvas, and then zooms in so many times, checking each. */
  async function zoom(
    files: Record<string, string>,
    clicks: Point[],
    times: number,
    colour: "text" | "gold",
  ): Promise<void> {
    await open(page, files);
    for (const { x, y } of clicks) await press(visit, "file-canvas", x, y);
    for (let i = 0; i < times; i++) {
      await page.click("#zoom-in");
      await find(page, colour);
    }
  }
  const [corner, near, far] = [0.02, 0.2, 0.98].map((x) => ({ x, y: 0.02 }));
  await zoom({ "pin.txt": OPEN_GRID }, [corner], 5, "text");
  await zoom({ "short.txt": OPEN_GRID }, [corner, near], 2, "text");
  await find(page, "gold");
  await visit.shoot("file-zoom");
  await zoom({ "bent.txt": SPLIT_GRID }, [corner, far], 6, "gold");
  // Both ends of the one long edge leave the view.
  const nodes = "id,x,y\na,0,10\nb,10,10\nc,5,0\n";
  await zoom({ "edges.csv": "from,to\na,b\n", "nodes.csv": nodes }, [corner, far], 6, "gold");

  // A pin that the visitor has moved out of view is left there.
  await zoom({ "away.txt": OPEN_GRID }, [corner], 0, "text");
  for (let i = 0; i < 3; i++) await page.press("#file-canvas", "ArrowDown");
  await page.click("#zoom-in");
  await assert.rejects(findPinA(page), /is in view/);
}

export async function checkMapPinch(visit: Visit): Promise<void> {
  const { page } = visit;
  await open(page, { "open.txt": OPEN_GRID });
  await press(visit, "file-canvas", 0.56, 0.56);
  const box = (await page.locator("#file-canvas").boundingBox())!;
  const session = await page.context().newCDPSession(page);
  /** Each frame has the fingers' distances to the right of the canvas's centre, and `down` below it. */
  async function touch(frames: number[][], down = 0): Promise<void> {
    let last: { x: number; y: number; id: number }[] = [];
    for (const fingers of [...frames, []]) {
      const points = fingers.map((x, id) => ({ x: box.x + box.width / 2 + x, y: box.y + box.height / 2 + down, id }));
      const type = points.length > last.length ? "touchStart" : points.length < last.length ? "touchEnd" : "touchMove";
      // An end lists the fingers that lift.
      const touchPoints = type === "touchEnd" ? last.slice(points.length) : points;
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await drawn(page);
      last = points;
    }
  }
  async function assertMoves(what: string, frames: number[][], move: (pin: Point) => Point, down = 0): Promise<void> {
    const before = await findPinA(page);
    await touch(frames, down);
    assertNear(await findPinA(page), move(before), what);
    assert.equal(await page.innerText("#file-hint"), "Now click where to go.", `${what}, and is no click`);
  }

  /** Two fingers about a midpoint. */
  const pair = (middle: number, spread: number): number[] => [middle - spread / 2, middle + spread / 2];

  const spreading = [[10], pair(40, 60), pair(40, 90), pair(40, 120)];
  await assertMoves(
    "a spread zooms about its midpoint",
    spreading,
    ({ x, y }) => ({ x: 2 * x - 40, y: 2 * y - 30 }),
    30,
  );
  await assertMoves("a pair pans", [pair(0, 80), pair(20, 80), pair(50, 80)], ({ x, y }) => ({ x: x + 50, y }));
  await assertMoves("a pinch zooms out", [pair(0, 160), pair(0, 120)], ({ x, y }) => ({ x: 0.75 * x, y: 0.75 * y }));
  await assertMoves("a tap of two fingers moves nothing", [[-40], pair(0, 80), [-40]], (pin) => pin);
  await assertMoves("the last finger drags on", [pair(0, 80), [-40], [-70]], ({ x, y }) => ({ x: x - 30, y }));
  assert.equal(await page.evaluate(() => visualViewport!.scale), 1, "the page itself is not zoomed");
  await touch([[-60]]);
  await says(page, "file-status", "found");
}

export async function checkResize(visit: Visit): Promise<void> {
  const { page } = visit;
  const screen = page.viewportSize()!;
  const smaller = { width: screen.width - 50, height: screen.height - 150 };
  const sideOfCanvas = (): Promise<number> =>
    page.$eval("#file-canvas", ({ clientWidth, clientHeight }) => Math.min(clientWidth, clientHeight));
  await open(page, { "open.txt": OPEN_GRID });
  await press(visit, "file-canvas", 0.7, 0.7);

  const [fitted, side] = [await findPinA(page), await sideOfCanvas()];
  await page.setViewportSize(smaller);
  const shrink = (await sideOfCanvas()) / side;
  assertNear(
    await findPinA(page),
    { x: fitted.x * shrink, y: fitted.y * shrink },
    "a map that was not moved still fits",
  );

  await page.click("#zoom-in");
  await page.press("#file-canvas", "ArrowRight");
  const moved = await findPinA(page);
  for (const size of [screen, smaller]) {
    await page.setViewportSize(size);
    assertNear(await findPinA(page), moved, "the pin stays as far from the centre");
  }
  // If the cell in the middle is the same too, then so is the zoom.
  const cells: number[] = [];
  for (const size of [smaller, screen]) {
    await page.setViewportSize(size);
    await drawn(page);
    await page.press("#file-canvas", "Space");
    cells.push(await amount(page, "file-info", "destination"));
    await page.press("#file-canvas", "Space");
  }
  assert.equal(cells[0], cells[1]);
}
