// Reads and drives a page of the playground.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";

export const PATIENCE_MS = 25_000;

/** A page on one device. */
export interface Visit {
  page: Page;
  isPhone: boolean;
  shoot(name: string): Promise<void>;
}

export async function field(page: Page, list: string, name: string): Promise<string> {
  // The rows are replaced as they change, so they are all read in one go.
  const lines = (await page.innerText(`#${list}`)).split("\n");
  assert.ok(lines.includes(name), `${list} shows ${name}`);
  return lines[lines.indexOf(name) + 1];
}

export async function amount(page: Page, list: string, name: string): Promise<number> {
  return parseFloat((await field(page, list, name)).replaceAll(",", ""));
}

export async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await setTimeout(40)) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}`);
  }
}

/** For long work, which load slows down: each tenth of what is left at first gets the whole patience. A stall fails. */
export async function untilNoneLeft(what: string, countLeft: () => Promise<number>): Promise<void> {
  let left = await countLeft();
  const tenth = Math.ceil(left / 10);
  while (left > 0) {
    const goal = Math.max(0, left - tenth);
    await until(what, async () => (left = await countLeft()) <= goal);
  }
}

export async function says(page: Page, id: string, text: string | RegExp): Promise<void> {
  await page.locator(`#${id}`, { hasText: text }).waitFor();
}

/** Clicks or taps at these shares of a canvas's width and height. */
export async function press({ page, isPhone }: Visit, id: string, across: number, down: number): Promise<void> {
  const box = await page.evaluate((id) => {
    const canvas = document.getElementById(id)!;
    canvas.scrollIntoView({ block: "nearest" });
    return canvas.getBoundingClientRect().toJSON() as DOMRect;
  }, id);
  assert.ok(box.width > 0, `${id} is on show`);
  const [x, y] = [box.x + across * box.width, box.y + down * box.height];
  await (isPhone ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Waits until the page shows the effect of all input so far. */
export async function drawn(page: Page): Promise<void> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}
