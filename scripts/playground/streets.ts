// The file view on streets: modes of travel, directions, alternatives and isochrones.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertNear, coloursAt, findPinA } from "./canvas.js";
import { open, TEXT_GRID } from "./maps.js";
import { pixelOf, townGeoJson, townPbf } from "./town.js";
import { amount, field, says, until, type Visit } from "./visit.js";

const textsOf = (page: Page, selector: string): Promise<string[]> =>
  page.locator(`${selector}:visible`).allTextContents();
const routesOn = (page: Page): Promise<string[]> => textsOf(page, "#file-routes label");
const directionsOn = async (page: Page): Promise<string> => (await textsOf(page, "#file-directions bdi")).join("; ");
const drawnAt = async (page: Page, x: number, y: number): Promise<string[]> =>
  coloursAt(page, await pixelOf(page, x, y));

/** Clicks or taps places of the town. */
async function click({ page, isPhone }: Visit, ...places: [x: number, y: number][]): Promise<void> {
  await page.locator("#file-canvas").scrollIntoViewIfNeeded();
  const corner = (await page.locator("#file-canvas").boundingBox())!;
  for (const place of places) {
    const { x, y } = await pixelOf(page, ...place);
    await (isPhone ? page.touchscreen.tap(corner.x + x, corner.y + y) : page.mouse.click(corner.x + x, corner.y + y));
  }
}

async function assertLength(page: Page, metres: number, what: string): Promise<void> {
  const actual = await amount(page, "file-info", "distance");
  assert.ok(Math.abs(actual - metres) < 15, `${what}: ${actual} m is not ${metres} m`);
}

async function travel(page: Page, mode: string): Promise<void> {
  await page.check(`#travel [value=${mode}]`);
  await says(page, "file-summary", `${mode}.`);
}

export async function checkStreetTrip(visit: Visit): Promise<void> {
  const { page } = visit;
  await open(page, { "town.osm.pbf": townPbf() });
  assert.deepEqual(await drawnAt(page, 5, 10), ["other"], "an edge follows its shape");
  const warnings = (await textsOf(page, "#file-warnings li")).join("\n");
  assert.match(warnings, /"<b>maybe", so it is closed; if that is wrong, give it a value that/);
  assert.match(warnings, /so it is cut there; if a route near the edge/);

  // Cars go 100 m a minute, so the bands end 500, 1,000 and 1,500 m along the streets. They are 75 m wide to each side.
  await click(visit, [1, 4]);
  await says(page, "file-hint", /^A snapped to a street (9\d|10\d) m away\. Now/);
  assert.ok((await drawnAt(page, 0, 4)).includes("mint"), "the place where A snapped to is marked");
  assert.deepEqual(await textsOf(page, "#file-legend li"), ["5 min", "10 min", "15 min"]);
  const bands = [await drawnAt(page, 2, 6.4), await drawnAt(page, 7, 6.4), await drawnAt(page, 9.6, 5)];
  assert.deepEqual([...bands, await drawnAt(page, 5, 8)], [["near"], ["middle"], ["far"], []]);
  await page.uncheck("#isochrone");
  assert.deepEqual([await drawnAt(page, 2, 6.4), await textsOf(page, "#file-legend li")], [[], []]);
  await page.check("#isochrone");

  await click(visit, [10, 3.8]);
  assert.deepEqual(await routesOn(page), ["14 min 1.4 km", "18 min 1.8 km"]);
  assert.match(await directionsOn(page), /^Head north on West Street; Turn right onto One Way; .*Arrive/);
  assert.deepEqual([await drawnAt(page, 3, 6), await drawnAt(page, 3, 0)], [["gold"], ["blue"]]);

  await page.check("#file-routes [value='1']");
  assert.match(await directionsOn(page), /^Head south on West Street; .*<img src=x>Low Road/);
  assert.equal(await page.locator("#file-view :is(img, b)").count(), 0, "names stay text");
  assert.deepEqual([await drawnAt(page, 3, 6), await drawnAt(page, 3, 0)], [["blue"], ["gold"]]);
  await visit.shoot("file-streets");
  await click(visit, [3, 6]);
  assert.ok(await page.isChecked("#file-routes [value='0']"), "a click on an alternative chooses it");
  assert.match(await directionsOn(page), /^Head north/);
}

export async function checkModes(visit: Visit): Promise<void> {
  const { page } = visit;
  await open(page, { "town.osm.pbf": townPbf() });
  await until("the graph is prepared", async () => {
    await click(visit, [10, 5], [0, 5]);
    return (await field(page, "file-info", "methods")).includes("Hierarchy");
  });
  await assertLength(page, 2000, "a car goes round the one-way street");
  await travel(page, "foot");
  await assertLength(page, 1200, "a walker goes against it");
  assert.equal((await routesOn(page))[0], "14 min 1.2 km");

  await click(visit, [5, 2], [0, 1]);
  await assertLength(page, 800, "a walker turns right");
  await page.click("#zoom-in");
  const pin = await findPinA(page);
  await travel(page, "car");
  assertNear(await findPinA(page), pin, "the pins and the view stay");
  assert.ok((await amount(page, "file-info", "distance")) > 1700, "a car may not turn right");
  assert.match(await directionsOn(page), /^Head south on Spur; Turn left/);

  await open(page, { "level.txt": TEXT_GRID });
  assert.deepEqual(await textsOf(page, ":is(#file-tools, #file-trip, #file-legend)"), []);
}

export async function checkGeoJson(visit: Visit): Promise<void> {
  const { page } = visit;
  await open(page, { "town.geojson": townGeoJson((tags) => ({ ...tags, maxspeed: "40" })) });
  await click(visit, [10, 5], [0, 5]);
  await assertLength(page, 2000, "a car goes round the one-way street");
  assert.deepEqual(await textsOf(page, "#file-legend li"), ["2 min", "4 min", "6 min"], "a small map has narrow bands");

  await open(page, { "paths.geojson": townGeoJson(() => ({ highway: "steps" })) });
  await travel(page, "foot");
  await page.click("#travel [value=car]");
  await says(page, "file-error", "no street that may be used by car");
  assert.ok(await page.isChecked("#travel [value=foot]"), "the mode stays that of the map on show");

  for (const properties of [{}, { KLASSE: 3 }]) {
    await open(page, { "lines.geojson": townGeoJson(() => properties) });
    await click(visit, [10, 5], [0, 5]);
    assert.equal((await routesOn(page))[0].trim(), "1.2 km");
    assert.equal(await field(page, "file-info", "duration"), "–");
    assert.deepEqual(await textsOf(page, ":is(#file-tools, #file-legend)"), []);
  }
}
