// Puts shapes where Tiled draws them: those of a tile in a cell, of an object, and of a tile that is placed as an object.
import type { Point } from "../../index.js";
import { type Fields, fieldsOf, numberOf } from "./document.js";
import type { Layout } from "./layout.js";
import { type Area, areaOf, type TiledShape } from "./shapes.js";
import type { Tile } from "./tilesets.js";
import { chain, IDENTITY, inverse, scale, shift, type Transform, turn } from "./transform.js";

const [FLIPPED_ACROSS, FLIPPED_DOWN, TRANSPOSED] = [2 ** 31, 2 ** 30, 2 ** 29];

function areasOf(shapes: readonly TiledShape[], picture: Transform): Area[] {
  return shapes.flatMap((shape) => areaOf(shape, chain(turn(shape.rotation), shift(shape.x, shape.y), picture)) ?? []);
}

/** The size of a tile's picture. */
function sizeOf({ fields, tileset }: Tile, layout: Layout): Point {
  const side = (name: "width" | "height"): number =>
    numberOf(fields[name] ?? fields[`image${name}`] ?? tileset[`tile${name}`] ?? layout[name], `the ${name} of a tile`);
  return { x: side("width"), y: side("height") };
}

function offsetOf({ tileset }: Tile): Transform {
  const { x = 0, y = 0 } = fieldsOf(tileset.tileoffset ?? {}, "a tileoffset");
  return shift(numberOf(x, "a tileoffset"), numberOf(y, "a tileoffset"));
}

/** Takes a tile's picture to the unit square, flipped as its global id says. */
function flipped(size: Point, gid: number, isTransposed: boolean): Transform {
  return chain(
    scale(1 / size.x, 1 / size.y),
    isTransposed ? [0, 1, 1, 0, 0, 0] : IDENTITY,
    gid & FLIPPED_ACROSS ? [-1, 0, 0, 1, 1, 0] : IDENTITY,
    gid & FLIPPED_DOWN ? [1, 0, 0, -1, 0, 1] : IDENTITY,
  );
}

/** A picture stands on the bottom left corner of its cell, so a large one reaches over others. */
export function areasInCell(tile: Tile, gid: number, cell: Point, layout: Layout): Area[] {
  const size = sizeOf(tile, layout);
  // Among hexes that bit turns the tile about its centre instead.
  const isTransposed = (gid & TRANSPOSED) !== 0 && !layout.stagger?.isHex;
  const natural = isTransposed ? [size.y, size.x] : [size.x, size.y];
  const [width, height] = tile.tileset.tilerendersize === "grid" ? [layout.width, layout.height] : natural;
  const centre = layout.centreOf(cell);
  const picture = chain(
    flipped(size, gid, isTransposed),
    scale(width, height),
    shift(-layout.width / 2, layout.height / 2 - height),
    offsetOf(tile),
    layout.fromScreen,
    shift(centre.x, centre.y),
  );
  return areasOf(tile.solids, picture);
}

/** From the screen, with the object's position at the origin, into the map. `offset` is its layer's. */
function anchorOf({ x, y, rotation }: TiledShape, offset: Point, layout: Layout): Transform {
  return chain(turn(rotation), shift(offset.x, offset.y), layout.fromScreen, shift(x, y));
}

export function areasOfObject(shape: TiledShape, offset: Point, layout: Layout): Area[] {
  const area = areaOf(shape, chain(inverse(layout.fromScreen), anchorOf(shape, offset, layout)));
  return area ? [area] : [];
}

/** The tile's collision shapes, or its whole picture if it has none. `box` is the object's own shape. */
export function areasOfTileObject(tile: Tile, gid: number, box: TiledShape, offset: Point, layout: Layout): Area[] {
  const size = sizeOf(tile, layout);
  const { x, y } = alignmentOf(tile.tileset, layout);
  const picture = chain(
    flipped(size, gid, false),
    shift(-x, -y),
    scale(box.width || size.x, box.height || size.y),
    offsetOf(tile),
    anchorOf(box, offset, layout),
  );
  const whole: TiledShape = { kind: "rectangle", x: 0, y: 0, width: size.x, height: size.y, rotation: 0, points: [] };
  return areasOf(tile.solids.length > 0 ? tile.solids : [whole], picture);
}

/** The point of the unit square that lies at a tile object's position. */
function alignmentOf({ objectalignment = "unspecified" }: Fields, layout: Layout): Point {
  const name =
    objectalignment === "unspecified" ? (layout.isIsometric ? "bottom" : "bottomleft") : String(objectalignment);
  const along = (low: string, high: string): number => (name.includes(low) ? 0 : name.includes(high) ? 1 : 0.5);
  return { x: along("left", "right"), y: along("top", "bottom") };
}
