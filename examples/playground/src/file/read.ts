// Reads a map from the files that were opened together.
import type { Graph, Grid } from "wayfare";
import { type ReaderWarning, readMap, type ReadMapOptions } from "wayfare/formats";
import { type Kind, kindOf } from "./kinds.js";

export interface OpenedMap {
  /** Of the file that holds the map. */
  name: string;
  map: Graph | Grid;
  warnings: ReaderWarning[];
}

/** One file holds the map, and the others add to it, in any order. Pictures, such as a tileset's, are left out. */
export async function readFiles(files: File[]): Promise<OpenedMap> {
  // If a lone file is no map, its reader says best what it is.
  const kinds: Kind[] = files.length === 1 ? ["map"] : await Promise.all(files.map(kindOf));
  const all = (kind: Kind): File[] => files.filter((_, i) => kinds[i] === kind);

  const [main, stray] = all("map");
  if (!main) throw new Error("none is a map, or a table of edges with columns headed from and to");
  if (stray)
    throw new Error(
      `neither ${main.name} nor ${stray.name} is a tileset, coordinates or nodes; open one map at a time`,
    );

  const warnings: ReaderWarning[] = [];
  const options: ReadMapOptions = { onWarning: (warning) => warnings.push(warning) };
  for (const kind of ["coordinates", "nodes"] as const) {
    const [file, rival] = all(kind);
    if (rival) throw new Error(`${file.name} and ${rival.name} both hold ${kind}; open one of them with the map`);
    options[kind] = await file?.arrayBuffer();
  }
  const tilesets = await Promise.all(
    all("tileset").map(async (file) => [file.name, await file.arrayBuffer()] as const),
  );
  if (tilesets.length > 0) options.tilesets = Object.fromEntries(tilesets);
  return { name: main.name, map: readMap(await main.arrayBuffer(), options), warnings };
}
