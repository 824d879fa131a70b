// The City view: bridges, jams, new roads, the crowd's size, and saves.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { amount, drawn, press, says, until, untilNoneLeft, type Visit } from "./visit.js";

/** Stops of the agents' slider. */
const STOPS = { 2000: "1", 10_000: "3", 20_000: "4" };

const count = (page: Page, name: string): Promise<number> => amount(page, "city-traffic", name);
const untilCount = (page: Page, name: string, holds: (count: number) => boolean): Promise<void> =>
  until(`"${name}" is ${String(holds)}`, async () => holds(await count(page, name)));
const bridge = (page: Page, number: number) => page.getByLabel(`Close bridge ${number}`);
const picture = (page: Page): Promise<string> => page.$eval("#city-canvas", (c: HTMLCanvasElement) => c.toDataURL());

/** Opens the city, and waits until so many agents have their routes. */
async function openCity(page: Page, agents: keyof typeof STOPS): Promise<void> {
  await page.click("nav >> text=City");
  await page.fill("#agents", STOPS[agents]);
  await page.fill("#budget", "50");
  await untilCount(page, "agents", (n) => n === agents);
  await untilNoneLeft("agents have routes", async () => 0.98 * agents - (await count(page, "on their way")));
}

async function closeAllBridges(page: Page): Promise<void> {
  for (const button of await page.locator("#bridges [aria-pressed=false]").elementHandles())
    await button.dispatchEvent("click");
}

export async function checkCity({ page, isPhone, shoot }: Visit): Promise<void> {
  await openCity(page, 10_000);
  assert.equal(await count(page, "detours among 300"), 0);
  assert.ok((await amount(page, "city-stats", "Frame time")) > 0);
  if (isPhone) return shoot("city");

  await bridge(page, 3).click();
  await untilCount(page, "detours among 300", (n) => n > 3);
  assert.equal(await bridge(page, 3).getAttribute("aria-pressed"), "true");
  await untilCount(page, "jammed roads", (n) => n > 0);
  await shoot("city");
  await untilCount(page, "waiting for a route", (n) => n < 100);
  assert.equal(await count(page, "without a way"), 0);
  await page.uncheck("#congestion");
  await untilCount(page, "jammed roads", (n) => n === 0);
}

export async function checkCityRoads(visit: Visit): Promise<void> {
  const { page } = visit;
  await openCity(page, 2000);
  await closeAllBridges(page);
  await untilCount(page, "without a way", (n) => n > 500);

  await press(visit, "city-canvas", 0.38, 0.25);
  await says(page, "city-hint", "where the road ends");
  await press(visit, "city-canvas", 0.68, 0.3);
  await untilCount(page, "without a way", (n) => n === 0);
  await untilCount(page, "on your roads", (n) => n > 0);
  await visit.shoot("city-road");
  await page.click("#road-clear");
  await untilCount(page, "without a way", (n) => n > 200);
  await bridge(page, 1).click();
  await untilCount(page, "without a way", (n) => n === 0);
}

export async function checkCitySize({ page }: Visit): Promise<void> {
  await page.click("nav >> text=City");
  await page.click("#city-pause");
  await page.fill("#agents", STOPS[20_000]);
  await page.fill("#budget", "1");
  await untilCount(page, "waiting for a route", (n) => n > 0);
  assert.equal(await count(page, "without a way"), 0, "those who only wait are not without a way");
  await page.fill("#budget", "50");
  await untilCount(page, "agents", (n) => n === 20_000);
  await page.fill("#agents", STOPS[2000]);
  await untilCount(page, "agents", (n) => n === 2000);
}

export async function checkCitySave({ page }: Visit): Promise<void> {
  await openCity(page, 2000);
  assert.ok(await page.isDisabled("#load"));
  await page.click("#city-pause");
  await page.click("#road-add");
  await page.click("#save");
  await says(page, "city-note", "Saved");
  await untilCount(page, "waiting for a route", (n) => n === 0);
  const saved = await picture(page);
  await bridge(page, 3).click();
  await page.click("#load");
  await says(page, "city-note", "Loaded 2,000 agents");
  assert.equal(await bridge(page, 3).getAttribute("aria-pressed"), "false");

  await page.reload();
  await page.click("#city-pause");
  await page.click("#load");
  await says(page, "city-note", "Loaded 2,000 agents");
  assert.equal(await page.innerText("#agents-count"), "2,000");
  await drawn(page);
  assert.ok((await picture(page)) === saved, "after a reload, the agents, jams and roads are those of the save");
  await page.click("#city-pause");
  await untilCount(page, "trips finished", (n) => n > 0);

  await page.click("#city-pause");
  await page.evaluate(`IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }`);
  await page.click("#save");
  await says(page, "city-note", "Could not save: QuotaExceededError");
}
