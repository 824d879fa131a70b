// Decodes the tiles of a layer or chunk: a list of global ids, or their little-endian bytes in base64, perhaps packed.
import { isWhole } from "../../base/checks.js";
import { show, unsupported, WayfareError } from "../../base/errors.js";
import { fromBase64, unpack } from "../unpack.js";
import { type Fields, malformed } from "./document.js";
import type { Layer } from "./layers.js";

/** The four bits above these say how a tile is flipped and turned. */
export const ID_BITS = 0x0fffffff;

/** Visits each cell of a layer that has a tile. `gid` is its global id, with the bits that flip it. */
export function forEachTile({ name, fields, chunks }: Layer, visit: (x: number, y: number, gid: number) => void): void {
  for (const { x, y, width, height, data } of chunks) {
    const gids = readIds(data, fields, width * height, `layer ${show(name)}`);
    for (let i = 0; i < gids.length; i++)
      if (gids[i] & ID_BITS) visit(x + (i % width), y + Math.floor(i / width), gids[i]);
  }
}

function readIds(data: unknown, { encoding, compression }: Fields, count: number, where: string): Uint32Array {
  if (Array.isArray(data)) {
    if (data.length !== count) throw malformed(`the data of ${where}`, `${count} tiles`, data);
    const ids = new Uint32Array(count);
    for (let i = 0; i < count; i++) {
      if (!isWhole(data[i], 0, 2 ** 32 - 1)) throw malformed(`tile ${i} of ${where}`, "a tile's id", data[i]);
      ids[i] = data[i];
    }
    return ids;
  }
  if (typeof data !== "string") throw malformed(`the data of ${where}`, "a list or base64 text", data);
  if (encoding !== "base64") throw malformed(`the encoding of ${where}`, '"base64"', encoding);
  if (!["", "gzip", "zlib", "zstd"].includes((compression ?? "") as string)) {
    throw unsupported(`In the Tiled map, ${where} has the unknown compression ${show(compression)}`);
  }
  try {
    const view = new DataView(unpack(fromBase64(data), compression, 4 * count, "tiles", 4).buffer);
    return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
  } catch (cause) {
    throw new WayfareError("parse", `In the Tiled map, the data of ${where} is damaged (${(cause as Error).message})`, {
      cause,
    });
  }
}
