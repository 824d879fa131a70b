// The formats that `readMap` tells apart.
import { show, WayfareError } from "../../base/errors.js";

/** What messages call each format, and the options that its reader takes beside those of every reader. */
export const FORMATS = {
  saved: { noun: "a saved map", options: [] },
  "moving-ai": { noun: "a Moving AI map", options: ["moves", "corners"] },
  dimacs: { noun: "a DIMACS graph", options: ["coordinates", "geographic"] },
  geojson: { noun: "GeoJSON", options: ["travel", "allow", "edge", "tolerance", "simplify"] },
  osm: { noun: "an OpenStreetMap file", options: ["travel", "allow", "edge"] },
  tiled: { noun: "a Tiled map", options: ["layers", "cost", "terrain", "tilesets", "onOrigin", "moves", "corners"] },
  "edge-table": {
    noun: "an edge table",
    options: "from to cost length speed header nodes directed geographic decimal onSkip".split(" "),
  },
  text: { noun: "a text grid", options: ["legend", "moves", "corners"] },
  polyanya: { noun: "a Polyanya mesh", options: [] },
  obj: { noun: "an OBJ file", options: ["up", "tolerance", "maxStep"] },
  gltf: { noun: "a glTF file", options: ["up", "tolerance", "maxStep", "buffers"] },
} satisfies Record<string, { noun: string; options: string[] }>;

export type Format = keyof typeof FORMATS;

export function takesOption(format: Format, option: string): boolean {
  return (FORMATS[format].options as string[]).includes(option);
}

/** The options of all formats. */
export function particularOptions(): string[] {
  return [...new Set(Object.values(FORMATS).flatMap((format) => format.options))];
}

/** Refuses an option that only other formats take. */
export function checkOptionsFit(format: Format, options: object): void {
  const foreign = particularOptions().filter((name) => !takesOption(format, name));
  const misfit = Object.entries(options).find(([name, value]) => value !== undefined && foreign.includes(name));
  if (misfit) throw new WayfareError("invalid-input", `${show(misfit[0])} does not apply to ${FORMATS[format].noun}`);
}
