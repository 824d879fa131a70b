// Lists a map's layers of tiles and of objects, and the rectangles that hold their tiles.
import { show, WayfareError } from "../../base/errors.js";
import { checkLimit, MAX_NODES } from "../../base/limits.js";
import type { Point, Rectangle } from "../../index.js";
import { type Fields, listOf, malformed, numberOf, propertiesOf, wholeOf } from "./document.js";
import { MAX_DEPTH, tooDeep } from "./tmx.js";

/** Most cells in all layers together, which bounds the work that a small packed file can ask for. */
export const MAX_TILES = 2 ** 28;

export interface Layer {
  name: string;
  /** The names of its groups, and its own. */
  path: string[];
  /** Its own, over those of its groups. */
  properties: Fields;
  /** In pixels, with those of its groups. */
  offset: Point;
  fields: Fields;
  /** An object layer has no chunks. */
  hasObjects: boolean;
  chunks: (Rectangle & { data: unknown })[];
}

export function isInfinite({ infinite }: Fields): boolean {
  return infinite === true || infinite === "1";
}

/** From the bottom up. */
export function readLayers(map: Fields, size: Rectangle): Layer[] {
  const walk = (group: Fields, above: Pick<Layer, "path" | "properties" | "offset">): Layer[] => {
    if (above.path.length > MAX_DEPTH) throw tooDeep("the Tiled map");
    return listOf(group.layers, "the layers").flatMap((fields) => {
      const { type, name = "" } = fields;
      if (type === "imagelayer") return [];
      if (typeof name !== "string") throw malformed("the name of a layer", "text", name);
      const where = `layer ${show(name)}`;
      const [x, y] = (["x", "y"] as const).map(
        (axis) => above.offset[axis] + numberOf(fields[`offset${axis}`] ?? 0, `the offset of ${where}`),
      );
      const properties = { ...above.properties, ...propertiesOf(fields.properties, where) };
      const layer = { name, path: [...above.path, name], properties, offset: { x, y }, fields, hasObjects: false };
      if (type === "group") return walk(fields, layer);
      if (type === "objectgroup") return [{ ...layer, hasObjects: true, chunks: [] }];
      if (type !== "tilelayer") throw malformed(`the type of ${where}`, "a kind of layer", type);
      if (isInfinite(map) && fields.data === undefined) return [{ ...layer, chunks: chunksOf(fields, where) }];
      for (const side of ["width", "height"] as const) {
        if ((fields[side] ?? size[side]) !== size[side])
          throw malformed(`the ${side} of ${where}`, `the map's, ${size[side]}`, fields[side]);
      }
      return [{ ...layer, chunks: [{ ...size, data: fields.data }] }];
    });
  };
  const layers = walk(map, { path: [], properties: {}, offset: { x: 0, y: 0 } });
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
