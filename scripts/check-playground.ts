// Builds the playground, serves it from a subfolder, and drives each view in Chromium as a desktop and as a phone.
// Names on the command line, such as `checkCity`, run only those checks.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, preview } from "vite";
import { checkCity, checkCityRoads, checkCitySave, checkCitySize } from "./playground/city.js";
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
import { checkMesh, checkMeshCrowd, checkMeshFile } from "./playground/mesh.js";
import { checkRace } from "./playground/race.js";
import { type Check, type Device, runChecks } from "./playground/run.js";
import { checkHpa, checkJumps, checkNoPath, checkPause, checkSearch } from "./playground/search.js";
import { checkGeoJson, checkModes, checkStreetTrip } from "./playground/streets.js";
import { checkPinch, checkReading, checkResultInView, checkTapsBesidePins } from "./playground/touch.js";
import { checkout, inChromium, project } from "./user-project.js";

/** Each starts on a freshly loaded page, and none depends on another. */
const CHECKS: Record<Device, Check[]> = {
  desktop: [
    checkCity,
    checkCitySave,
    checkCityRoads,
    checkCitySize,
    checkMeshCrowd,
    checkRace,
    checkZoomButton,
    checkTables,
    checkTilesets,
    checkFiles,
    checkStaggered,
    checkAdvice,
    checkWarnings,
    checkErrorGoes,
    checkWalls,
    checkResize,
    checkStreetTrip,
    checkModes,
    checkGeoJson,
    checkMesh,
    checkMeshFile,
    checkSearch,
    checkJumps,
    checkHpa,
    checkNoPath,
    checkPause,
    checkTapsBesidePins,
    checkWindows,
  ],
  phone: [
    checkCity,
    checkCityRoads,
    checkMeshCrowd,
    checkRace,
    checkPinch,
    checkZoomButton,
    checkMapPinch,
    checkStreetTrip,
    checkFiles,
    checkWarnings,
    checkErrorGoes,
    checkWalls,
    checkResize,
    checkMesh,
    checkMeshFile,
    checkSearch,
    checkReading,
    checkTapsBesidePins,
    checkResultInView,
  ],
};

/** A request to another origin is refused, with an error on the page. Intercepting requests would turn the cache off. */
const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

const { positionals: named } = parseArgs({ allowPositionals: true });
const isWanted = ({ name }: { name: string }): boolean => named.length === 0 || named.includes(name);

const site = { root: join(checkout, "examples/playground"), logLevel: "warn" } as const;
try {
  const names = new Set([checkManySizes, ...Object.values(CHECKS).flat()].map(({ name }) => name));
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
    preview: { host: "127.0.0.1", port: 0, headers: { "Content-Security-Policy": OWN_ORIGIN_ONLY } },
  });
  const url = new URL("some/folder/", server.resolvedUrls!.local[0]).href;
  await inChromium(async (blank) => {
    const browser = blank.context().browser()!;
    await Promise.all([
      runChecks(browser, url, "desktop", CHECKS.desktop.filter(isWanted)),
      runChecks(browser, url, "phone", CHECKS.phone.filter(isWanted)),
    ]);
  }).finally(() => server.close());
} finally {
  rmSync(project, { recursive: true, force: true });
}
