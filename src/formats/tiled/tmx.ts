// Converts Tiled's XML formats, TMX and TSX, to the shape of its JSON format. Values are checked later.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { WayfareError } from "../../base/errors.js";

/** How deep groups of layers, and properties, may nest. */
export const MAX_DEPTH = 100;

const NUMBERS = ["width", "height", "x", "y", "id", "firstgid"];
const TYPE_OF_LAYER = new Map([
  ["layer", "tilelayer"],
  ["group", "group"],
]);

export function tooDeep(name: string): WayfareError {
  return new WayfareError("limit", `${name} nests more than ${MAX_DEPTH} levels deep`);
}

export function readTmx(text: string, name: string): object {
  let root: XmlElement;
  try {
    root = parseXml(text).root!;
  } catch (cause) {
    if (cause instanceof RangeError) throw tooDeep(name);
    throw new WayfareError("parse", `${name} is not well-formed XML: ${(cause as Error).message.split("\n")[0]}`, {
      cause,
    });
  }
  return { ...convert(root, 0, name), type: root.name };
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name ?? child.name) === child.name,
  );
}

/** Text that is no number is kept, for the message that refuses it. */
function toNumber(text: string): number | string {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

function attributesOf({ attributes }: XmlElement): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, text]) => [name, NUMBERS.includes(name) ? toNumber(text) : text]),
  );
}

/** A map, group, layer, tileset or tile. */
function convert(element: XmlElement, depth: number, name: string): object {
  if (depth > MAX_DEPTH) throw tooDeep(name);
  const inner = (child: XmlElement): object => convert(child, depth + 1, name);
  const [data] = childrenOf(element, "data");
  return {
    ...attributesOf(element),
    type: TYPE_OF_LAYER.get(element.name),
    properties: propertiesOf(element, depth, name),
    layers: childrenOf(element)
      .filter((child) => TYPE_OF_LAYER.has(child.name))
      .map(inner),
    tilesets: childrenOf(element, "tileset").map(inner),
    tiles: childrenOf(element, "tile").map(inner),
    ...(data && dataOf(data)),
  };
}

function propertiesOf(owner: XmlElement, depth: number, name: string): object {
  if (depth > MAX_DEPTH) throw tooDeep(name);
  const valueOf = (property: XmlElement): unknown => {
    const { type, value = property.text } = property.attributes;
    if (type === "class") return propertiesOf(property, depth + 1, name);
    if (type === "bool") return value === "true" || value === "1";
    return ["int", "float", "object"].includes(type) ? toNumber(value) : value;
  };
  const properties = childrenOf(owner, "properties").flatMap((list) => childrenOf(list, "property"));
  return Object.fromEntries(properties.map((property) => [property.attributes.name, valueOf(property)]));
}

function dataOf(data: XmlElement): object {
  const { encoding, compression } = data.attributes;
  const tilesOf = (element: XmlElement): unknown => {
    if (encoding === undefined)
      return childrenOf(element, "tile").map(({ attributes }) => toNumber(attributes.gid ?? "0"));
    return encoding === "csv" ? element.text.split(",").map(toNumber) : element.text;
  };
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...attributesOf(chunk), data: tilesOf(chunk) }));
  // An empty layer of an infinite map has no chunks and no tiles.
  const isEmpty = childrenOf(data).length === 0 && data.text.trim() === "";
  return { encoding, compression, ...(chunks.length > 0 || isEmpty ? { chunks } : { data: tilesOf(data) }) };
}
