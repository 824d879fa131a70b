// Files that people take for maps and that no reader here can read, in the words that their owners use.
import { WayfareError } from "../../base/errors.js";
import type { TextFile } from "../../base/text/file.js";
import { FORMATS } from "./formats.js";

/** How a file starts, what it is, and what to do about it. */
type Signature = [start: RegExp, noun: string, advice?: string];

const AS_TABLE = "export its edges as CSV";
const AS_GEOJSON = "convert it to GeoJSON";
const AS_TILED_MAP = "save the map as TMX or JSON";
const AS_MESH = "export the navigation mesh as GLB or OBJ";

/* eslint-disable no-control-regex -- the signatures of binary files */
const BINARY: Signature[] = [
  [/^PK\x03\x04/, "a zip archive or a workbook", "unpack it, or save the workbook as CSV"],
  [/^\xd0\xcf\x11\xe0/, "an Excel workbook or another Office file", "save the workbook as CSV"],
  [/^%PDF-/, "a PDF document"],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, "a picture"],
  [/^SQLite format 3\0/, "a GeoPackage or another SQLite database", AS_GEOJSON],
  [/^\0\0\x27\x0a/, "a shapefile", AS_GEOJSON],
  [/^\xff\xe0\x04o5[mc]2/, "OpenStreetMap's o5m", "convert it to .osm.pbf"],
  [/^(Kaydara FBX|BLENDER[-_\d])/, "an FBX or a Blender file", AS_MESH],
  [/^(TESM|VAND)[^]\0\0\0/, "a mesh in Detour's binary form", AS_MESH],
  [/^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd|Rar!\x1a)/, "a compressed archive", "unpack it first"],
];
/* eslint-enable no-control-regex */

const TEXT: Signature[] = [
  [/^\(function\s*\(name,\s*data\)/, "Tiled's JavaScript export", AS_TILED_MAP],
  [/^return\s*\{\s*version\b/, "Tiled's Lua export", AS_TILED_MAP],
  [/^%%MatrixMarket/i, "a Matrix Market file", AS_TABLE],
  [/^\*(vertices|network)\s/i, "a Pajek network", AS_TABLE],
  [/^((Creator|Version)\s.*\s+)*graph\s*\[/, "a GML graph", AS_TABLE],
  [/^(strict\s+)?(di)?graph\s*(\w+|"[^"]*")?\s*\{/, "a Graphviz graph", AS_TABLE],
  [/^(ply\s+format\s|solid\b.*\s+facet\s)/, "a PLY or an STL model", AS_MESH],
  [/^MeshVersionFormatted\s/, "a Medit mesh", AS_MESH],
  [/^version\s+[\d.]+[ \t]*([\r\n]|$)/i, "a list of Moving AI scenarios"],
];

/** By the name of the root element. */
const XML: Signature[] = [
  [/^tileset$/, "a Tiled tileset", "open the map that uses it"],
  [/^(graphml|gexf)$/, "a GraphML or GEXF graph", AS_TABLE],
  [/^osmChange$/, "a list of changes to OpenStreetMap", "apply it to an extract"],
  [/^gpx$/, "a GPX track", AS_GEOJSON],
  [/^html$/i, "a web page"],
  [/^svg$/, "an SVG picture"],
];

export function notAMap(noun: string, advice?: string, option?: string): WayfareError {
  return new WayfareError("parse", `the file is ${noun}, and not a map that can be read`, { advice, option });
}

/** `seeming` is what it looks like, such as "plain text". */
export function unknownKind(seeming: string): WayfareError {
  const known = Object.values(FORMATS).map(({ noun }) => noun);
  return new WayfareError(
    "parse",
    `the file seems to be ${seeming}, not a map: it is none of these: ${known.join(", ")}`,
  );
}

function refuseBy(signatures: Signature[], text: string): void {
  const found = signatures.find(([start]) => start.test(text));
  if (found) throw notAMap(found[1], found[2]);
}

/** The name of the root element, if the text is XML. */
export function rootOf(head: string): string | undefined {
  if (!/^<[?!a-z]/i.test(head)) return undefined;
  return /<([a-z][\w:-]*)[\s/>]/i.exec(head.replace(/<!--.*?(-->|$)/gs, ""))?.[1] ?? "";
}

function startOf(contents: string | Uint8Array): string {
  const start = contents.slice(0, 32);
  return typeof start === "string" ? start : String.fromCharCode(...start);
}

/** OpenStreetMap's binary format starts with the header of a block of this type. */
export const isPbf = (contents: string | Uint8Array): boolean => /^\0\0.{4}OSMHeader/s.test(startOf(contents));

/** The binary form of glTF: its magic, and a small version. */
export const isGlb = (contents: string | Uint8Array): boolean => /^glTF.\0\0\0/s.test(startOf(contents));

/** Throws if the start of a file shows that it is of a kind that is not read. */
export function refuseForeign(file: TextFile): void {
  refuseBy(BINARY, startOf(file.contents));
  const head = file.head.trimStart();
  refuseBy(TEXT, head);
  refuseBy(XML, rootOf(head) ?? "");
}
