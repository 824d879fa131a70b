// Builds the playground, serves it from a subfolder, and drives each view in Chromium as a desktop and as a phone.
// Names on the command line, such as `checkCity`, run only those checks.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { BrowserContextOptions, Page } from "playwright-core";
import { build, preview } from "vite";
import { checkMapPinch, checkResize, checkWalls, checkZoomButton } from "./playground/file-input.js";
import {
  checkAdvice,
  checkErrorGoes,
  checkFiles,
  checkStaggered,
  checkTables,
  checkTilesets,
  checkWarnings,
} from "./playground/files.js";
import { checkManySizes, checkWindows } from "./playground/levels.js";
import { checkMesh, checkMeshFile } from "./playground/mesh.js";
import { checkHpa, checkJumps, checkNoPath, checkPause, checkSearch } from "./playground/search.js";
import { checkGeoJson, checkModes, checkStreetTrip } from "./playground/streets.js";
import { checkPinch, checkReading, checkResultInView, checkTapsBesidePins } from "./playground/touch.js";
import { amount, PATIENCE_MS, says, until, untilNoneLeft, type Visit } from "./playground/visit.js";
import { checkout, inChromium, project } from "./user-project.js";

const DEVICES: Record<string, BrowserContextOptions> = {
  desktop: { viewport: { width: 1360, height: 860 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true },
};
const SEARCH_CHECKS: Record<string, ((visit: Visit) => Promise<void>)[]> = {
  desktop: [checkSearch, checkJumps, checkHpa, checkNoPath, checkPause, checkTapsBesidePins, checkWindows],
  phone: [checkSearch, checkReading, checkTapsBesidePins, checkPinch, checkResultInView],
};
const FILE_CHECKS: typeof SEARCH_CHECKS = {
  desktop: [
    checkFiles,
    checkTilesets,
    checkTables,
    checkStaggered,
    checkAdvice,
    checkWarnings,
    checkErrorGoes,
    checkWalls,
    checkZoomButton,
    checkResize,
    checkStreetTrip,
    checkModes,
    checkGeoJson,
  ],
  phone: [
    checkFiles,
    checkWarnings,
    checkErrorGoes,
    checkWalls,
    checkZoomButton,
    checkResize,
    checkMapPinch,
    checkStreetTrip,
  ],
};

const { positionals: named } = parseArgs({ allowPositionals: true });
const isWanted = ({ name }: { name: string }): boolean => named.length === 0 || named.includes(name);
const checksOn = (device: string): typeof SEARCH_CHECKS.desktop => [
  ...SEARCH_CHECKS[device],
  checkCity,
  checkMesh,
  checkMeshFile,
  checkRace,
  ...FILE_CHECKS[device],
];

async function checkCity({ page, isPhone, shoot }: Visit): Promise<void> {
  const count = (name: string): Promise<number> => amount(page, "city-requests", name);
  const bridge = page.getByLabel("Close bridge 3");
  await page.click("nav >> text=City");
  await page.fill("#budget", "10");
  await untilNoneLeft("agents have routes", async () => (isPhone ? 3000 : 10_000) - (await count("answered")));
  assert.equal(await count("turned obsolete"), 0);
  assert.ok((await amount(page, "city-stats", "Frame time")) > 0);
  if (isPhone) return shoot("city");

  await page.click("#save");
  await bridge.click();
  await until("paths turn obsolete", async () => (await count("turned obsolete")) > 100);
  await shoot("city");
  await untilNoneLeft("all have rerouted", () => count("without a path"));
  assert.equal(await bridge.getAttribute("aria-pressed"), "true");

  await page.click("#load");
  await says(page, "city-note", "Loaded 10,000 requests");
  assert.equal(await bridge.getAttribute("aria-pressed"), "false");
  await until("trips go on after the load", async () => (await count("answered")) > 100);
  for (const button of await page.locator("#bridges button").all()) await button.dispatchEvent("click");
  await until("the river cuts agents off", async () => (await count("without a path")) > 1000);
}

async function checkRace({ page, shoot }: Visit): Promise<void> {
  await page.click("nav >> text=Race");
  await page.locator("#race-run:enabled").waitFor();
  assert.equal(await page.innerText("#race-status"), "Both sides agreed on all 64 queries.");
  const times = (await page.locator(".bar").allInnerTexts()).map(parseFloat);
  assert.equal(times.filter(Number.isFinite).length, 24);
  await shoot("race");
}

async function checkDevice(page: Page, device: string, url: string): Promise<void> {
  const faults: string[] = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await page.context().route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => {
      faults.push(`A request to another origin: ${route.request().url()}`);
      return route.abort();
    },
  );

  async function shoot(name: string): Promise<void> {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, page.viewportSize()!.width, `${name} overflows the ${device}'s width`);
    await page.screenshot({ path: join(checkout, `build/screenshots/${name}-${device}.png`), fullPage: true });
  }

  for (const check of checksOn(device).filter(isWanted)) {
    const start = performance.now();
    await page.setViewportSize(DEVICES[device].viewport!);
    await page.goto(url);
    // A fault on the page explains more than the wait that it spoils.
    await check({ page, isPhone: device === "phone", shoot }).finally(() => assert.deepEqual(faults, []));
    console.log(`ok  ${device}: ${check.name} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  }
}

const site = { root: join(checkout, "examples/playground"), logLevel: "warn" } as const;
try {
  const names = new Set([checkManySizes, ...Object.keys(DEVICES).flatMap(checksOn)].map(({ name }) => name));
  for (const name of named) assert.ok(names.has(name), `${name} is not one of ${[...names].join(", ")}`);
  if (isWanted(checkManySizes)) {
    checkManySizes();
    console.log("ok  checkManySizes");
  }
  await build({ ...site, build: { outDir: join(project, "some/folder") } });
  const server = await preview({
    ...site,
    appType: "mpa",
    build: { outDir: project },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const url = new URL("some/folder/", server.resolvedUrls!.local[0]).href;
  await inChromium(async (blank) => {
    for (const [device, options] of Object.entries(DEVICES)) {
      const page = await blank.context().browser()!.newPage(options);
      await checkDevice(page, device, url);
      await page.close();
    }
  }).finally(() => server.close());
} finally {
  rmSync(project, { recursive: true, force: true });
}
