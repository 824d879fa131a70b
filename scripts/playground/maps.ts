// Small map files, and ways to open them in the file view.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { drawn, says } from "./visit.js";

/** Contents by name, in the order in which they are opened. */
export type Files = Record<string, string | Buffer>;

export const TEXT_GRID = ["....#....", ".99.#.##.", "....#..#.", ".##....#.", "......3.."].join("\n");

/** Three cells by three. The middle column has the tileset's second tile in its upper two. */
export function tiledMap(tileset: object, fields: object = {}): string {
  const layer = { type: "tilelayer", name: "ground", width: 3, height: 3, data: [1, 2, 1, 1, 2, 1, 1, 1, 1] };
  const size = { width: 3, height: 3, tilewidth: 16, tileheight: 16 };
  return JSON.stringify({ ...size, layers: [layer], tilesets: [{ firstgid: 1, ...tileset }], type: "map", ...fields });
}

export function tmxMap(source: string): string {
  return `<?xml version="1.0"?><map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="${source}"/>
    <layer name="ground" width="3" height="3"><data encoding="csv">1,2,1,1,2,1,1,1,1</data></layer></map>`;
}

/** Its second tile is a wall. */
export const TILESET = {
  name: "tiles",
  tilewidth: 16,
  tileheight: 16,
  tiles: [{ id: 1, properties: [{ name: "collides", type: "bool", value: true }] }],
};
export const TSX_TILESET = `<?xml version="1.0"?><!-- for <map> --><tileset name="tiles" tilewidth="16" tileheight="16">
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`;

/** Drops one file on the page, from any view. */
export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Picks files as the browser's dialogue would, and waits for a map or an error. Returns the error, or "". */
export async function pick(page: Page, files: Files): Promise<string> {
  // The summary is written afresh for each map, even one that is like the last.
  await page.$eval("#file-summary", (summary) => summary.append(document.createElement("span")));
  await page.setInputFiles(
    "#picker",
    Object.entries(files).map(([name, contents]) => ({
      name,
      mimeType: name.endsWith(".png") ? "image/png" : "text/plain",
      buffer: Buffer.from(contents),
    })),
  );
  await page.locator("#file-summary:not(:has(span)), #file-error:visible").first().waitFor();
  await drawn(page);
  return (await page.locator("#file-error:visible").allTextContents()).join("");
}

/** Opens files that hold a map, and expects the one called `name` to be shown. */
export async function open(page: Page, files: Files, name = Object.keys(files)[0]): Promise<void> {
  assert.equal(await pick(page, files), "");
  await says(page, "file-name", name);
}
