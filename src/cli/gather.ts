import { Grid, type Query } from "../index.js";
import { checkFarPoints } from "./far-points.js";
import type { LoadedMap } from "./load.js";
import { readPlaceFile } from "./place-file.js";
import { type GivenPlace, parsePlace } from "./places.js";

/** The places of a flag, and then those of its file. What is doubtful about them is added to the map's warnings. */
export function gather(
  loaded: LoadedMap,
  query: Query,
  flag: string,
  texts: string[] = [],
  path?: string,
): GivenPlace[] {
  const { map, warnings } = loaded;
  const typed = texts.map((name) => ({ name, where: flag, at: parsePlace(map, name, flag) }));
  const places = path === undefined ? typed : typed.concat(readPlaceFile(loaded, path));
  if (!(map instanceof Grid)) warnings.push(...checkFarPoints(map, places, query));
  return places;
}
