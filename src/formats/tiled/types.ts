import type { ReaderOptions } from "../../base/text/file.js";
import type { GridOptions } from "../../index.js";
import type { TiledShape } from "./shapes.js";
import type { TiledTilesets } from "./tilesets.js";

/** A kind of tile in one layer, as `cost` and `terrain` see it. `cost` also sees the objects of layers that `layers` names. */
export interface TiledTile {
  /** The global id, as a layer's data has it, without the bits that flip the tile. 0 for an object that is no tile. */
  id: number;
  /** The name of its layer. */
  layer: string;
  /** Its own custom properties, over those of its layer and groups. Reading this or what follows needs its tileset. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Its class, which some versions of Tiled call its type; "" if it has none. */
  readonly class: string;
  /** A tile's collision shapes, from the top left of its picture. For an object, its own shape. */
  readonly shapes: readonly TiledShape[];
}

/** The options of `readTiledMap`. */
export interface TiledMapOptions extends GridOptions, ReaderOptions {
  /** The names of the layers or groups to read. All unless set, hidden ones too. An object layer named here holds walls. */
  layers?: readonly string[];
  /** Called once for each id in each layer. Unless set, `collides` and collision shapes make walls, and `cost` holds. */
  cost?: (tile: TiledTile) => number;
  /** A terrain id from 0 to 255. A cell takes the topmost that is not `undefined`. */
  terrain?: (tile: TiledTile) => number | undefined;
  tilesets?: TiledTilesets;
  /** Told which of Tiled's cells became (0, 0), since an infinite map may reach left of or above its own origin. */
  onOrigin?: (origin: { x: number; y: number }) => void;
}
