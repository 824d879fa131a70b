// Maps from the Tiled editor, in its JSON and TMX formats.
import { checkAmount, checkFields, checkFunction, checkList, checkObject, checkWhole } from "../../base/checks.js";
import { show, unsupported, WayfareError } from "../../base/errors.js";
import { Grid, type GridOptions, type Moves, type Rectangle } from "../../index.js";
import type { FileInput } from "../../base/text/input.js";
import { readIds } from "./data.js";
import { type Fields, malformed, readDocument, wholeOf } from "./document.js";
import { boundsOf, type Layer, readLayers } from "./layers.js";
import { tilePropertiesOf, type TiledTilesets } from "./tilesets.js";

/** A kind of tile in one layer, as `cost` and `terrain` see it. */
export interface TiledTile {
  /** The global id, as a layer's data has it, without the bits that flip the tile. */
  id: number;
  /** The name of its layer. */
  layer: string;
  /** Its own custom properties, over those of its layer and groups. Reading this needs its tileset. */
  readonly properties: Readonly<Record<string, unknown>>;
}

/** The options of `readTiledMap`. */
export interface TiledMapOptions extends GridOptions {
  /** The names of the tile layers or groups to read. All unless set, hidden ones too. */
  layers?: readonly string[];
  /** Called once for each id in each layer. Unless set, `collides` makes a wall, and else the `cost` property or 1 holds. */
  cost?: (tile: TiledTile) => number;
  /** A terrain id from 0 to 255. A cell takes the topmost that is not `undefined`. */
  terrain?: (tile: TiledTile) => number | undefined;
  tilesets?: TiledTilesets;
  /** Told which of Tiled's cells became (0, 0), since an infinite map may reach left of or above its own origin. */
  onOrigin?: (origin: { x: number; y: number }) => void;
}

const OPTIONS = ["layers", "cost", "terrain", "tilesets", "onOrigin", "moves", "corners"];
const NO_TILE = -1;

/** Reads a Tiled map. A cell costs as much as the most expensive of its tiles, or 1 if it has none. */
export function readTiledMap(input: FileInput | object, options: TiledMapOptions = {}): Grid {
  const { tilesets = {}, corners } = checkFields(options, OPTIONS, "readTiledMap");
  for (const name of ["cost", "terrain", "onOrigin"] as const)
    if (options[name] !== undefined) checkFunction(options[name], name);
  if (typeof tilesets !== "function") checkObject(tilesets, "tilesets");

  const map = readDocument(input, "the Tiled map");
  if ((map.type ?? "map") !== "map") throw malformed("the type", '"map"', map.type);
  if (map.layers === undefined) throw malformed("the layers", "a list", map.layers);
  const size = { x: 0, y: 0, width: wholeOf(map.width, 0, "the width"), height: wholeOf(map.height, 0, "the height") };
  const layers = readLayers(map, size);
  const bounds = boundsOf(layers, size);
  const moves = options.moves ?? movesOf(map, bounds);
  const ownProperties = tilePropertiesOf(map, tilesets);

  const { width, height } = bounds;
  const costs = new Float32Array(width * height).fill(NO_TILE);
  const terrain = options.terrain && new Uint8Array(width * height);
  for (const layer of choose(layers, options.layers)) {
    const effectOfId = new Map<number, Effect>();
    for (const chunk of layer.chunks) {
      const ids = readIds(chunk.data, layer.fields, chunk.width * chunk.height, `layer ${show(layer.name)}`);
      const corner = (chunk.y - bounds.y) * width + chunk.x - bounds.x;
      for (let i = 0; i < ids.length; i++) {
        if (ids[i] === 0) continue;
        let effect = effectOfId.get(ids[i]);
        if (!effect) effectOfId.set(ids[i], (effect = effectOf(ids[i], layer, ownProperties, options)));
        const cell = corner + Math.floor(i / chunk.width) * width + (i % chunk.width);
        costs[cell] = Math.max(costs[cell], effect.cost);
        if (effect.terrain !== undefined) terrain![cell] = effect.terrain;
      }
    }
  }
  for (let cell = 0; cell < costs.length; cell++) if (costs[cell] === NO_TILE) costs[cell] = 1;
  options.onOrigin?.({ x: bounds.x, y: bounds.y });
  return new Grid({ width, height, costs, terrain, moves, corners });
}

function choose(layers: Layer[], names: readonly string[] | undefined): Layer[] {
  if (names === undefined) return layers;
  const known = new Set(layers.flatMap(({ path }) => path));
  for (const name of checkList(names, "layers")) {
    if (known.has(name)) continue;
    throw new WayfareError(
      "invalid-input",
      `The Tiled map has no tile layer ${show(name)}; it has ${[...known].map(show).join(", ")}`,
    );
  }
  return layers.filter(({ path }) => path.some((name) => names.includes(name)));
}

function movesOf(
  { orientation = "orthogonal", staggeraxis, staggerindex }: Fields,
  origin: Rectangle,
): Moves | undefined {
  if (["orthogonal", "isometric", "oblique"].includes(orientation as string)) return undefined;
  if (orientation !== "hexagonal") {
    throw unsupported(
      `The cells of a ${show(orientation)} Tiled map do not meet as a grid's do; set moves to read it anyway`,
    );
  }
  if (staggeraxis !== "x" && staggeraxis !== "y") throw malformed("staggeraxis", '"x" or "y"', staggeraxis);
  if (staggerindex !== "odd" && staggerindex !== "even")
    throw malformed("staggerindex", '"odd" or "even"', staggerindex);
  const isOdd = (staggerindex === "odd") === (origin[staggeraxis] % 2 === 0);
  return `hex-${isOdd ? "odd" : "even"}-${staggeraxis === "y" ? "r" : "q"}`;
}

interface Effect {
  cost: number;
  terrain: number | undefined;
}

function effectOf(id: number, layer: Layer, ownProperties: (id: number) => Fields, options: TiledMapOptions): Effect {
  const tile: TiledTile = {
    id,
    layer: layer.name,
    get properties() {
      return { ...layer.properties, ...ownProperties(id) };
    },
  };
  const where = `tile ${id} in layer ${show(layer.name)}`;
  const terrain = options.terrain?.(tile);
  return {
    cost: checkAmount(options.cost ? options.cost(tile) : defaultCost(tile, layer), `The cost of ${where}`),
    terrain: terrain === undefined ? undefined : checkWhole(terrain, 0, 255, `The terrain of ${where}`),
  };
}

/** A property's type is text unless its author changes that, so "true" and "2.5" count too. */
function defaultCost(tile: TiledTile, layer: Layer): unknown {
  const collides = ({ collides }: Fields): boolean =>
    collides === true || (typeof collides === "string" && /^\s*true\s*$/i.test(collides));
  if (collides(layer.properties) || collides(tile.properties)) return Infinity;
  const { cost = 1 } = tile.properties;
  return typeof cost === "string" && cost.trim() !== "" && !Number.isNaN(Number(cost)) ? Number(cost) : cost;
}
