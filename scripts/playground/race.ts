// The Race view.
import assert from "node:assert/strict";
import { untilNoneLeft, type Visit } from "./visit.js";

export async function checkRace({ page, shoot }: Visit): Promise<void> {
  await page.click("nav >> text=Race");
  await page.locator(".bar").first().waitFor();
  await untilNoneLeft("every bar has its time", () => page.locator(".bar", { hasText: "…" }).count());
  await page.locator("#race-run:enabled").waitFor();
  assert.equal(await page.innerText("#race-status"), "Both sides agreed on all 64 queries.");
  const times = (await page.locator(".bar").allInnerTexts()).map(parseFloat);
  assert.equal(times.filter(Number.isFinite).length, 24);
  await shoot("race");
}
