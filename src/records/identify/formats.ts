// The formats that `readMap` tells apart.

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
} satisfies Record<string, { noun: string; options: string[] }>;

export type Format = keyof typeof FORMATS;

export function takesOption(format: Format, option: string): boolean {
  return (FORMATS[format].options as string[]).includes(option);
}
