// Reads a map from the files that were opened together.
import { Graph } from "wayfare";
import { type ReaderWarning, readMap, type ReadMapOptions } from "wayfare/formats";
import type { NavMesh } from "wayfare/navmesh";
import { isJson, type Kind, kindOf } from "./kinds.js";
import type { AnyMap } from "./scene.js";
import { isAboutTravel, readGeoJsonStreets, readOsmStreets, type Travel } from "./streets/read.js";

export interface OpenedMap {
  /** Of the file that holds the map. */
  name: string;
  map: AnyMap;
  warnings: ReaderWarning[];
  /** Whether it is OpenStreetMap or GeoJSON, whose lengths are metres. */
  isStreets: boolean;
  /** Whose rules it was read by. Its durations are then seconds. */
  travel?: Travel;
}

/**
 * One file holds the map, and the others add to it, in any order. Pictures, such as a tileset's, are left out. Streets
 * are read for the first of `travels` that may use any.
 */
export async function readFiles(files: File[], travels: readonly Travel[]): Promise<OpenedMap> {
  // If a lone file is no map, its reader says best what it is.
  const kinds: Kind[] = files.length === 1 ? ["map"] : await Promise.all(files.map(kindOf));
  const all = (kind: Kind): File[] => files.filter((_, i) => kinds[i] === kind);

  const [main, stray] = all("map");
  if (!main) throw new Error("none is a map, or a table of edges with columns headed from and to");
  if (stray)
    throw new Error(
      `neither ${main.name} nor ${stray.name} is a tileset, coordinates or nodes; open one map at a time`,
    );

  const options: ReadMapOptions = {};
  for (const kind of ["coordinates", "nodes"] as const) {
    const [file, rival] = all(kind);
    if (rival) throw new Error(`${file.name} and ${rival.name} both hold ${kind}; open one of them with the map`);
    options[kind] = await file?.arrayBuffer();
  }
  const tilesets = await Promise.all(
    all("tileset").map(async (file) => [file.name, await file.arrayBuffer()] as const),
  );
  if (tilesets.length > 0) options.tilesets = Object.fromEntries(tilesets);
  return readMain(main, options, travels);
}

/** `readMap` refuses `travel` for most formats, so a reading without it comes first, and shows which this is. */
async function readMain(file: File, options: ReadMapOptions, travels: readonly Travel[]): Promise<OpenedMap> {
  const { name } = file;
  const [bytes, mayBeGeoJson] = await Promise.all([file.arrayBuffer(), isJson(file)]);
  const warnings: ReaderWarning[] = [];
  let map: AnyMap;
  try {
    map = readMap<NavMesh>(bytes, { ...options, onWarning: (warning) => warnings.push(warning) });
  } catch (cause) {
    if (!isAboutTravel(cause)) throw cause;
    return { name, isStreets: true, ...readOsmStreets(bytes, travels) };
  }
  if (!(mayBeGeoJson && map instanceof Graph)) return { name, isStreets: false, map, warnings };

  let isKept = false;
  try {
    const streets = readGeoJsonStreets(bytes, travels);
    isKept = !streets;
    return { name, isStreets: true, map, warnings, ...streets };
  } finally {
    if (!isKept) map.dispose();
  }
}
