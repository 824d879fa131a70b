// Runs checks on pages side by side. A check spends much of its time waiting for frames.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { checkout } from "../user-project.js";
import { PATIENCE_MS, type Visit } from "./visit.js";

const DEVICES = {
  desktop: { viewport: { width: 1360, height: 860 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};
const PAGES_AT_ONCE = { desktop: 2, phone: 1 };

export type Device = keyof typeof DEVICES;
export type Check = (visit: Visit) => Promise<void>;

/** The list grows with each error on the page. */
function faultsOn(page: Page): string[] {
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  return faults;
}

/** Takes checks from the list until it is empty. The page has a storage of its own. */
async function workThrough(browser: Browser, url: string, device: Device, checks: Check[]): Promise<void> {
  const page = await browser.newPage(DEVICES[device]);
  const faults = faultsOn(page);
  page.setDefaultTimeout(PATIENCE_MS);

  async function shoot(name: string): Promise<void> {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, page.viewportSize()!.width, `${name} overflows the ${device}'s width`);
    const path = join(checkout, `build/screenshots/${name}-${device}.png`);
    await page.screenshot({ path, fullPage: true, scale: "css" });
  }

  for (let check = checks.shift(); check; check = checks.shift()) {
    const start = performance.now();
    await page.setViewportSize(DEVICES[device].viewport);
    await page.goto(url);
    try {
      // A fault on the page explains more than the wait that it spoils.
      await check({ page, isPhone: device === "phone", shoot }).finally(() => assert.deepEqual(faults, []));
    } catch (cause) {
      throw new Error(`${device}: ${check.name} failed`, { cause });
    }
    console.log(`ok  ${device}: ${check.name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  }
  await page.close();
}

export async function runChecks(browser: Browser, url: string, device: Device, checks: Check[]): Promise<void> {
  const left = [...checks];
  await Promise.all(Array.from({ length: PAGES_AT_ONCE[device] }, () => workThrough(browser, url, device, left)));
}
