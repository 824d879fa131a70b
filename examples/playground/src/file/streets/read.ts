// Reads OpenStreetMap and GeoJSON for a mode of travel.
import { type Graph, WayfareError } from "wayfare";
import { type OsmOptions, type ReaderWarning, readGeoJson, readOsm } from "wayfare/formats";

export type Travel = OsmOptions["travel"];

export const TRAVELS: readonly Travel[] = ["car", "bike", "foot"];
export const BY_TRAVEL: Record<Travel, string> = { car: "by car", bike: "by bike", foot: "on foot" };

export interface Streets {
  map: Graph;
  warnings: ReaderWarning[];
  travel: Travel;
}

/** Whether a reader asks for `travel`, as OpenStreetMap's does, or refuses it, as GeoJSON's does for unknown tags. */
export function isAboutTravel(cause: unknown): boolean {
  return cause instanceof WayfareError && cause.option === "travel";
}

/** The warning that no line has a highway tag, so that every speed is a guess. */
const isUntagged = ({ code, option }: ReaderWarning): boolean => code === "missing-value" && option === "allow";

/** Reads for the first of the modes that has a street. */
function readForFirst(travels: readonly Travel[], read: (options: OsmOptions) => Graph): Streets {
  let emptiness: ReaderWarning | undefined;
  for (const travel of travels) {
    const warnings: ReaderWarning[] = [];
    const map = read({ travel, onWarning: (warning) => warnings.push(warning) });
    if (map.edgeCount > 0) return { map, warnings, travel };
    map.dispose();
    emptiness = warnings.find(({ code }) => code === "ignored-shapes");
  }
  if (travels.length === 1) throw new Error(`it has no street that may be used ${BY_TRAVEL[travels[0]]}`);
  throw new Error(emptiness?.message ?? "it has no street that may be used by car, by bike or on foot");
}

export function readOsmStreets(bytes: ArrayBuffer, travels: readonly Travel[]): Streets {
  return readForFirst(travels, (options) => readOsm(bytes, options));
}

/** Returns `undefined` if the lines' tags do not say what kind of street they are. */
export function readGeoJsonStreets(bytes: ArrayBuffer, travels: readonly Travel[]): Streets | undefined {
  try {
    const streets = readForFirst(travels, (options) => readGeoJson(bytes, { ...options, simplify: true }));
    if (!streets.warnings.some(isUntagged)) return streets;
    streets.map.dispose();
  } catch (cause) {
    if (!isAboutTravel(cause)) throw cause;
  }
  return undefined;
}
