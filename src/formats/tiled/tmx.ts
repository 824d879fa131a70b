// Converts Tiled's XML formats, TMX and TSX, to the shape of its JSON format. Values are checked later.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { WayfareError } from "../../base/errors.js";

/** How deep groups of layers, and properties, may nest. */
export const MAX_DEPTH = 100;

const NUMBER = /^((tile)?(width|height)|(offset)?[xy]|id|(first)?gid|rotation|hexsidelength)$/;
const TYPE_OF_LAYER = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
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
    Object.entries(attributes).map(([name, text]) => [name, NUMBER.test(name) ? toNumber(text) : text]),
  );
}

/** A map, group, layer, tileset, tile or object. */
function convert(element: XmlElement, depth: number, name: string): object {
  if (depth > MAX_DEPTH) throw tooDeep(name);
  const inner = (child: XmlElement): object => convert(child, depth + 1, name);
  const [[data], [image], [offset], [shapes]] = ["data", "image", "tileoffset", "objectgroup"].map((child) =>
    childrenOf(element, child),
  );
  const isTile = element.name === "tile";
  return {
    ...attributesOf(element),
    type: TYPE_OF_LAYER.get(element.name) ?? element.attributes.type,
    properties: propertiesOf(element, depth, name),
    layers: childrenOf(element)
      .filter((child) => !isTile && TYPE_OF_LAYER.has(child.name))
      .map(inner),
    tilesets: childrenOf(element, "tileset").map(inner),
    tiles: childrenOf(element, "tile").map(inner),
    objects: childrenOf(element, "object").map((object) => ({ ...inner(object), ...outlineOf(object) })),
    ...(data && dataOf(data)),
    ...(offset && { tileoffset: attributesOf(offset) }),
    ...(isTile && shapes && { objectgroup: inner(shapes) }),
    ...(isTile && image && { imagewidth: attributesOf(image).width, imageheight: attributesOf(image).height }),
  };
}

/** An object is a rectangle unless an element in it says otherwise. */
function outlineOf(object: XmlElement): object {
  const outline = childrenOf(object).find(({ name }) => /^(ellipse|capsule|point|polygon|polyline)$/.test(name));
  if (!outline) return {};
  const pairs = outline.attributes.points?.match(/\S+/g)?.map((pair) => pair.split(",").map(toNumber));
  return { [outline.name]: pairs?.map(([x, y = ""]) => ({ x, y })) ?? (outline.name.startsWith("poly") ? [] : true) };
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
