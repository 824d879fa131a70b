// Reads a map from the files that were opened together.
import type { Graph, Grid } from "wayfare";
import { readMap, type ReadMapOptions } from "wayfare/formats";

const COORDINATES = /\.co(\.gz)?$/i;
const TILESET = /\.ts[xj]$/i;
const NODE_TABLE = /nodes.*\.(csv|tsv|txt)(\.gz)?$/i;

/** The file that holds the map. The others may only add to it. */
export function mainOf(files: File[]): File {
  return files.find(({ name }) => ![COORDINATES, TILESET, NODE_TABLE].some((kind) => kind.test(name))) ?? files[0];
}

export async function readFiles(files: File[]): Promise<Graph | Grid> {
  const main = mainOf(files);
  const options: ReadMapOptions = {};
  const tilesets: Record<string, ArrayBuffer> = {};
  for (const file of files.filter((other) => other !== main)) {
    const bytes = await file.arrayBuffer();
    if (COORDINATES.test(file.name)) options.coordinates = bytes;
    else if (NODE_TABLE.test(file.name)) options.nodes = bytes;
    else if (TILESET.test(file.name)) options.tilesets = Object.assign(tilesets, { [file.name]: bytes });
    else
      throw new Error(`${file.name} came with it, and is not a tileset, coordinates or nodes. Open one map at a time`);
  }
  return readMap(await main.arrayBuffer(), options);
}
