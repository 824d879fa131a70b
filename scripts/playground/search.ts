// The Search view's algorithms, results and controls.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { choose, finished, openBoard } from "./board.js";
import { amount, drawn, field, until, type Visit } from "./visit.js";

const costOn = (page: Page): Promise<number> => amount(page, "search-info", "totalCost");

async function run(page: Page, algorithm: string): Promise<{ cost: number; methods: string; detail: string }> {
  await choose(page, algorithm);
  assert.match(await finished(page), /^Path found: \d+ steps, cost [\d.]+$/);
  return {
    cost: await costOn(page),
    methods: await field(page, "search-info", "methods"),
    detail: await page.innerText("#search-detail"),
  };
}

export async function checkSearch(visit: Visit): Promise<void> {
  const { page, isPhone } = visit;
  const exact = await run(page, "A*");
  assert.match(exact.detail, /^[\d,]+ cells expanded$/);
  assert.equal(await field(page, "search-info", "state"), "Complete");
  const isSharp = await page.$eval("canvas", (canvas) => canvas.width === canvas.clientWidth * devicePixelRatio);
  assert.ok(isSharp, "the canvas has a pixel for each of the device's");
  await visit.shoot("search");

  const dijkstra = await run(page, "Dijkstra");
  assert.deepEqual([dijkstra.methods, dijkstra.cost], ["Dijkstra", exact.cost]);

  await choose(page, "A*");
  const board = await openBoard(visit, "empty");
  await choose(page, "Put B");
  await board.stroke({ x: 15, y: 3 });
  assert.equal(await amount(page, "search-info", "destination"), 3 * board.width + 15);
  assert.equal(await field(page, "record", "status"), "closed");
  assert.equal(await amount(page, "record", "gCost"), await costOn(page));
  if (isPhone) return;

  const origin = await amount(page, "search-info", "origin");
  await page.getByLabel("Put A").check();
  await page.mouse.move(0, 0);
  for (const key of ["ArrowRight", "Space"]) await page.press("#search-canvas", key);
  await until("the keyboard has moved A", async () => (await amount(page, "search-info", "origin")) === origin + 1);
}

export async function checkJumps(visit: Visit): Promise<void> {
  const { page } = visit;
  const board = await openBoard(visit, "marsh");
  await choose(page, "Mud");
  await board.stroke({ x: 8, y: 0 }, { x: 8, y: board.height - 1 });
  const least = await costOn(page);
  assert.ok(least > (await amount(page, "search-info", "distance")), "the path crosses mud");
  const jumps = await run(page, "Jump point");
  assert.deepEqual([jumps.methods, jumps.cost], ["JumpPoint", least]);
}

export async function checkHpa(visit: Visit): Promise<void> {
  const { page } = visit;
  assert.ok(await page.isHidden("#hpa-note"));
  await choose(page, "HPA*");
  assert.match(await page.locator("#hpa-note:visible").innerText(), /not exact.*short trip.*exact search/);

  // A new map is prepared too, and an edit keeps it so.
  const board = await openBoard(visit, "big");
  await choose(page, "Wall");
  await board.stroke({ x: 24, y: 8 }, { x: 24, y: board.height - 1 });
  const long = await run(page, "HPA*");
  assert.match(long.methods, /Hpa/);
  await visit.shoot("hpa");
  const excess = 100 * (long.cost / (await run(page, "A*")).cost - 1);
  const shown = Number(/([\d.]+)% over least cost/.exec(long.detail)?.[1]);
  assert.ok(Math.abs(shown - excess) < 0.1, `"${long.detail}" gives an excess of ${excess}%`);

  await choose(page, "Put B");
  await board.stroke({ x: board.from.x + 32, y: board.from.y - 2 });
  const least = await costOn(page);
  const short = await run(page, "HPA*");
  assert.doesNotMatch(short.methods, /Hpa/);
  assert.match(short.detail, /short trip, so exact/);
  assert.equal(short.cost, least);
}

export async function checkNoPath(visit: Visit): Promise<void> {
  const { page } = visit;
  const board = await openBoard(visit, "empty");
  await choose(page, "Wall");
  await board.stroke({ x: 10, y: 0 }, { x: 10, y: board.height - 1 });
  for (const algorithm of ["HPA*", "Jump point", "Dijkstra", "A*"]) {
    await choose(page, algorithm);
    assert.equal(await finished(page), "No path: B is cut off from A", algorithm);
    assert.match(await page.innerText("#search-detail"), /^[\d,]+ cells expanded · disconnected$/);
  }
  await visit.shoot("no-path");

  await choose(page, "Put B");
  await board.stroke({ x: 10, y: 2 });
  assert.equal(await page.innerText("#search-status"), "No path: B is on a wall");
  await choose(page, "Put A");
  await board.stroke({ x: 10, y: 8 });
  assert.equal(await page.innerText("#search-status"), "No path: A is on a wall");
  await choose(page, "Erase");
  await board.stroke({ x: 10, y: board.height - 1 }, { x: 10, y: 0 });
  assert.equal(await page.innerText("#search-status"), "Path found: 6 steps, cost 6.00");
}

export async function checkPause(visit: Visit): Promise<void> {
  const { page } = visit;
  const state = (): Promise<string[]> => page.locator("#search-status, #search-detail, #play").allInnerTexts();
  const pausedAt = (count: number): string[] => ["Paused", `${count} cells expanded`, "Play"];
  const board = await openBoard(visit, "empty");
  for (let i = 0; i < 5; i++) await page.dispatchEvent("#step", "click");
  for (const [i, tool] of ["Put A", "Wall", "Mud", "Erase", "Put B"].entries()) {
    await choose(page, tool);
    await board.stroke({ x: 1 + 4 * i, y: 1 }, { x: 1 + 4 * i, y: 3 });
    assert.deepEqual(await state(), pausedAt(5), tool);
  }

  // An edit that ends the search early does not lose its place.
  await choose(page, "Wall");
  await board.stroke({ x: 10, y: 0 }, { x: 10, y: board.height - 1 });
  await choose(page, "Erase");
  await board.stroke({ x: 10, y: 5 });
  assert.deepEqual(await state(), pausedAt(5));
  await page.click("#step");
  await drawn(page);
  assert.deepEqual(await state(), pausedAt(6));

  // The same holds for a search that is paused while it plays.
  await page.fill("#speed", "3");
  await page.click("#play");
  await until("the search plays on", async () => parseInt((await state())[1]) > 6);
  await page.click("#play");
  await drawn(page);
  const count = parseInt((await state())[1]);
  await board.stroke({ x: 10, y: 6 });
  assert.deepEqual(await state(), pausedAt(count));
  await page.click("#play");
  assert.match(await finished(page), /^Path found/);
}
