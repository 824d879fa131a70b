// The file view's reading of files, and its errors and warnings.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { drop, type Files, open, pick, TEXT_GRID, tiledMap, TILESET, tmxMap, TSX_TILESET } from "./maps.js";
import { amount, drawn, press, says, type Visit } from "./visit.js";

const warningsOn = (page: Page): Promise<string[]> => page.locator("#file-warnings li:visible").allTextContents();
const bothOrders = (files: Files): Files[] => [files, Object.fromEntries(Object.entries(files).reverse())];

/** The cost of the route from the canvas's left to its right, at a share of its height. */
async function costAcross(visit: Visit, down = 0.5): Promise<number> {
  await press(visit, "file-canvas", 0.05, down);
  await press(visit, "file-canvas", 0.95, down);
  await says(visit.page, "file-status", "found");
  return amount(visit.page, "file-info", "totalCost");
}

export async function checkFiles(visit: Visit): Promise<void> {
  const { page } = visit;
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  assert.equal(await chooser.element().getAttribute("id"), "picker");
  await drop(page, "<b>level.txt", TEXT_GRID);
  await says(page, "file-summary", "9 × 5 cells");
  assert.equal(await page.innerText("#file-name"), "<b>level.txt");
  await costAcross(visit);
  assert.deepEqual(
    [await amount(page, "file-info", "origin"), await amount(page, "file-info", "destination")],
    [18, 26],
  );

  await drop(page, "notes.json", '{ "type": "<i>memo" }');
  await says(page, "file-error", /notes\.json.*<i>memo.*neither GeoJSON/);
  assert.equal(await page.innerText("#file-name"), "<b>level.txt");
  await visit.shoot("file");

  const coordinates = "p aux sp co 3\nv 1 0 0\nv 2 5 2\nv 3 10 0\n";
  await open(page, { "town.co": coordinates, "town.gr": "p sp 3 2\na 1 2 10\na 2 3 7\n" }, "town.gr");
  await says(page, "file-summary", /3 nodes and 2 edges\.$/);
  assert.equal(await costAcross(visit), 17);
  await press(visit, "file-canvas", 0.95, 0.5);
  await press(visit, "file-canvas", 0.05, 0.5);
  await says(page, "file-hint", "No path: B is cut off from A");
}

export async function checkTilesets(visit: Visit): Promise<void> {
  const { page } = visit;
  const json = JSON.stringify({ ...TILESET, type: "tileset" });
  const sets: Files[] = [
    { "level.json": tiledMap({ source: "../art/tileset.json" }), "tileset.json": json },
    { "level.tmj": tiledMap({ source: "old.json" }), "old.json": JSON.stringify(TILESET), "old.png": "\x89PNG" },
    { "nodes.tmx": tmxMap("tiles.xml"), "tiles.xml": TSX_TILESET },
    { "level.xml": tmxMap("map.tsj"), "map.tsj": json, "spare.tsx": TSX_TILESET },
    { "tileset.json.gz": gzipSync(tiledMap({ source: "tiles.tsx" })), "tiles.tsx": TSX_TILESET },
  ];
  for (const set of sets) {
    for (const files of bothOrders(set)) {
      await open(page, files, Object.keys(set)[0]);
      assert.deepEqual(await warningsOn(page), []);
      assert.equal(await costAcross(visit, 0.1), 6, "the route goes round the tileset's walls");
    }
  }
  assert.match(await pick(page, { "a.json": json, "b.tsx": TSX_TILESET }), /none is a map/);
  assert.match(await pick(page, { "a.json": tiledMap(TILESET), "b.txt": TEXT_GRID }), /one map at a time/);
}

export async function checkTables(visit: Visit): Promise<void> {
  const { page } = visit;
  const edges = "Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,10\nb,c,Directed,1,,7\n";
  const nodes = "Id,Label,x,y\na,A,0,0\nb,B,5,2\nc,C,10,0\n";
  const sets: Files[] = [
    { "x [Edges].csv": edges, "x [Nodes].csv": nodes },
    { "nodes [Edges].csv": edges, "nodes [Nodes].csv": nodes },
    { "roads.csv": edges, "towns.csv.gz": gzipSync(nodes) },
    { "roads.tsv": edges.replaceAll(",", "\t"), "towns.txt": Buffer.from(`\ufeff${nodes}`, "utf16le") },
    { "links.txt": "1 2 10\n2 3 7\n", "nodes.txt": "1 0 0\n2 5 2\n3 10 0\n" },
  ];
  for (const set of sets) {
    for (const files of bothOrders(set)) {
      await open(page, files, Object.keys(set)[0]);
      await says(page, "file-summary", /3 nodes and 2 edges\.$/);
      assert.equal(await costAcross(visit), 17);
    }
  }
  assert.match(await pick(page, { "e.csv": edges, "a.csv": nodes, "b.csv": nodes }), /both hold nodes/);
}

export async function checkStaggered(visit: Visit): Promise<void> {
  const { page } = visit;
  const stagger = { orientation: "staggered", staggeraxis: "y", staggerindex: "odd" };
  await open(page, { "iso.tmj": tiledMap(TILESET, stagger) });
  assert.match((await warningsOn(page)).join(), /is staggered.*; this page makes no edits/);
  for (const down of [0.3, 0.75]) await press(visit, "file-canvas", 0.05, down);
  assert.equal(await amount(page, "file-info", "totalCost"), 2, "the route takes two steps of the hex layout");

  await open(page, { "bare.tmj": tiledMap({ name: "bare" }, stagger) });
  assert.equal(await costAcross(visit), 2.83, "the route takes two links");
  await visit.shoot("file-staggered");
}

/** What follows the problem is the page's advice where the reader names an option, and otherwise the reader's own. */
export async function checkAdvice({ page }: Visit): Promise<void> {
  const cases: [Files, RegExp][] = [
    [{ "a.csv": "from,to,toll\na,b,3\n" }, /"toll"; rename the column that holds the costs to cost$/],
    [{ "a.tmj": tiledMap({ name: "bare" }) }, /no walls.*"ground"; set the property collides in Tiled[^;]*$/],
    [{ "a.tmx": tmxMap("gone.tsx") }, /"gone.tsx"[^;]*; open the tileset together with the map$/m],
    [{ "a.csv": Buffer.from("from,to\nZürich,Bern\n", "latin1") }, /"Zürich"; save the file as UTF-8$/],
    [{ "a.csv": "here,there,km\na,b,3\n" }, /no known header; head one column from and one to/],
    [{ "a.csv": "from,to,cost\na,b,1\nb,,2\n" }, /^Could not read[^;]*; mend that row, or take it out$/],
    [{ "a.txt": "0110\n0010\n0000\n" }, /; to open it as a grid, write \. for an open cell/],
    [{ "a.csv": "from,to,oneway\na,b,maybe\n" }, /no known direction, so the edge is one-way; write yes or no$/],
  ];
  for (const [files, expected] of cases) {
    assert.match((await pick(page, files)) || (await warningsOn(page)).join("\n"), expected);
  }
}

export async function checkWarnings(visit: Visit): Promise<void> {
  const { page } = visit;
  await open(page, { "roads.csv": "from,to,<img src=x>,oneway\na,b,3,<b>maybe</b>\nb,c,4,no\n" });
  const warnings = await warningsOn(page);
  assert.equal(warnings.length, 2);
  assert.match(warnings.join(), /<img src=x>.*<b>maybe<\/b>/);

  assert.match(await pick(page, { "<i>.csv": "<u>a,<u>b,<u>c\n" }), /<i>\.csv/);
  assert.equal(await page.locator("#file-view :is(img, b, i, u)").count(), 0, "text from files stays text");
  // This one is warned of, and then refused.
  assert.match(await pick(page, { "bad.csv": Buffer.from("from,to\nZürich,\n", "latin1") }), /bad\.csv/);
  assert.deepEqual(await warningsOn(page), warnings);
  await visit.shoot("file-warnings");

  await open(page, { "bare.tmj": tiledMap({ name: "bare" }) });
  assert.match((await warningsOn(page)).join("\n"), /^The Tiled map has no walls.*$/);
  await open(page, { "level.txt": TEXT_GRID });
  assert.ok(await page.isHidden("#file-warning-card"));
}

export async function checkErrorGoes(visit: Visit): Promise<void> {
  const { page } = visit;
  const waysOn: Record<string, () => Promise<void>> = {
    "a click": () => press(visit, "file-canvas", 0.05, 0.5),
    "a key": () => page.press("#file-canvas", "Space"),
    "another file": () => open(page, { "other.txt": TEXT_GRID }),
    async "another view"() {
      await page.click("nav a[href='#search']");
      await page.locator("#search-view").waitFor();
      await page.click("nav a[href='#file']");
      await page.locator("#file-view").waitFor();
    },
  };
  assert.match(await pick(page, { "empty.txt": "" }), /empty/, "the switch to this view leaves a new error up");
  await open(page, { "level.txt": TEXT_GRID });
  for (const [name, goOn] of Object.entries(waysOn)) {
    assert.match(await pick(page, { "empty.txt": "" }), /empty/);
    await goOn();
    await drawn(page);
    assert.ok(await page.isHidden("#file-error"), `the error goes with ${name}`);
  }
}
