// Lists a map's tile layers, and the rectangles that hold their tiles.
import { show, WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import type { Rectangle } from "../../index.js";
import { type Fields, listOf, malformed, propertiesOf, wholeOf } from "./document.js";
import { MAX_DEPTH, tooDeep } from "./tmx.js";

/** Most cells in all layers together, which bounds the work that a small packed file can ask for. */
const MAX_TILES = 2 ** 28;

export interface Layer {
  name: string;
  /** The names of its groups, and its own. */
  path: string[];
  /** Its own, over those of its groups. */
  properties: Fields;
  fields: Fields;
  chunks: (Rectangle & { data: unknown })[];
}

/** From the bottom up. */
export function readLayers(map: Fields, size: Rectangle): Layer[] {
  const isInfinite = map.infinite === true || map.infinite === "1";
  const walk = (group: Fields, above: string[], inherited: Fields): Layer[] => {
    if (above.length > MAX_DEPTH) throw tooDeep("the Tiled map");
    return listOf(group.layers, "the layers").flatMap((fields) => {
      const { type, name = "" } = fields;
      if (type === "objectgroup" || type === "imagelayer") return [];
      if (typeof name !== "string") throw malformed("the name of a layer", "text", name);
      const where = `layer ${show(name)}`;
      const path = [...above, name];
      const properties = { ...inherited, ...propertiesOf(fields.properties, where) };
      if (type === "group") return walk(fields, path, properties);
      if (type !== "tilelayer") throw malformed(`the type of ${where}`, "a kind of layer", type);
      if (isInfinite && fields.data === undefined)
        return [{ name, path, properties, fields, chunks: chunksOf(fields, where) }];
      for (const side of ["width", "height"] as const) {
        if ((fields[side] ?? size[side]) !== size[side])
          throw malformed(`the ${side} of ${where}`, `the map's, ${size[side]}`, fields[side]);
      }
      return [{ name, path, properties, fields, chunks: [{ ...size, data: fields.data }] }];
    });
  };
  const layers = walk(map, [], {});
  const tiles = layers.flatMap(({ chunks }) => chunks).reduce((sum, { width, height }) => sum + width * height, 0);
  if (tiles > MAX_TILES)
    throw new WayfareError("limit", `The Tiled map's layers hold ${tiles} cells, more than ${MAX_TILES}`);
  return layers;
}

function chunksOf(layer: Fields, where: string): Layer["chunks"] {
  return listOf(layer.chunks, `the chunks of ${where}`).map((chunk) => {
    const read = (field: string, least: number): number =>
      wholeOf(chunk[field], least, `the ${field} of a chunk of ${where}`);
    return {
      x: read("x", -(2 ** 31)),
      y: read("y", -(2 ** 31)),
      width: read("width", 1),
      height: read("height", 1),
      data: chunk.data,
    };
  });
}

/** The least rectangle that holds the map's stated size and every chunk. */
export function boundsOf(layers: Layer[], size: Rectangle): Rectangle {
  let [left, top, right, bottom] = [0, 0, size.width, size.height];
  for (const { x, y, width, height } of layers.flatMap(({ chunks }) => chunks)) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  checkLimit((right - left) * (bottom - top), MAX_NODES, "cells");
  return { x: left, y: top, width: right - left, height: bottom - top };
}
