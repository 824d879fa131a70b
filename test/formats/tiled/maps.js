// Small Tiled maps with cells of 16 pixels, and their grids as text.
import { readTiledMap } from "wayfare/formats";
import { readWarned } from "../warnings.js";

export const propertiesOf = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));
export const COLLIDES = propertiesOf({ collides: true });

export const tileLayer = (data, fields) => ({ type: "tilelayer", name: "Ground", data, ...fields });
export const objectLayer = (objects, fields) => ({ type: "objectgroup", name: "Things", objects, ...fields });

/** `tiles` are the fields of the tiles with the global ids 1, 2 and so on. */
export function mapOf(width, height, layers, tiles = [], fields = {}, tileset = {}) {
  const tilesets = [{ firstgid: 1, tiles: tiles.map((tile, id) => ({ id, ...tile })), ...tileset }];
  return { width, height, tilewidth: 16, tileheight: 16, layers, tilesets, ...fields };
}

/** `rows` is the grid, as in "..#/.5.". */
export function read(input, options) {
  const { map, warnings } = readWarned(readTiledMap, input, options);
  const cellOf = (cost) => (cost === Infinity ? "#" : cost === 1 ? "." : cost);
  const rowOf = (y) => Array.from({ length: map.width }, (_, x) => cellOf(map.getCost(x, y))).join("");
  return { map, warnings, rows: Array.from({ length: map.height }, (_, y) => rowOf(y)).join("/") };
}
