// Finds what a tileset says of a tile, from its global id.
import { show, WayfareError } from "../../base/errors.js";
import type { FileInput, ReaderOptions } from "../../base/text/file.js";
import { classOf, type Fields, fieldsOf, listOf, malformed, propertiesOf, readDocument, wholeOf } from "./document.js";
import { isPassable } from "./rules.js";
import { shapeOf, type TiledShape } from "./shapes.js";

/** External tilesets, by the path that the map gives or by file name, or a function that fetches one by that path. */
export type TiledTilesets =
  Readonly<Record<string, FileInput | object>> | ((source: string) => FileInput | object | undefined);

export interface Tile {
  properties: Fields;
  class: string;
  shapes: TiledShape[];
  /** The shapes without those that say that they do not collide. */
  solids: TiledShape[];
  /** The tile's own fields and its tileset's, which hold the size and place of its picture. */
  fields: Fields;
  tileset: Fields;
}

export const PLAIN_TILE: Tile = { properties: {}, class: "", shapes: [], solids: [], fields: {}, tileset: {} };
const partsOf = (path: string): string[] => path.split(/[\\/]/);

interface Entry {
  first: number;
  /** The tileset itself, or its `source`. */
  fields: Fields;
  /** Null if it is missing. */
  tileAt?: ((id: number) => Tile) | null;
}

/** A tileset is read when one of its tiles is first asked for, so one that nothing depends on may be absent. */
export class Tilesets {
  readonly #entries: Entry[];
  readonly #given: TiledTilesets;
  readonly #options: ReaderOptions;

  constructor(map: Fields, given: TiledTilesets, options: ReaderOptions) {
    this.#entries = listOf(map.tilesets, "the tilesets")
      .map((fields) => ({ fields, first: wholeOf(fields.firstgid, 1, "the firstgid of a tileset") }))
      .sort((a, b) => b.first - a.first);
    this.#given = given;
    this.#options = options;
  }

  /** `undefined` if its tileset is missing. */
  find(id: number): Tile | undefined {
    const entry = this.#entryOf(id);
    if (!entry) return PLAIN_TILE;
    if (entry.tileAt === undefined) {
      const tileset = entry.fields.source === undefined ? entry.fields : this.#load(entry.fields.source);
      entry.tileAt = tileset ? tileFinder(tileset) : null;
    }
    return entry.tileAt?.(id - entry.first);
  }

  get(id: number): Tile {
    const tile = this.find(id);
    if (tile) return tile;
    throw new WayfareError("invalid-input", `The walls depend on ${this.nameOf(id)}, which is missing`, {
      option: "tilesets",
      advice: "pass it in tilesets, or give a cost that needs no properties",
    });
  }

  /** Of the external tileset that holds a tile. */
  nameOf(id: number): string {
    return `the tileset ${JSON.stringify(this.#entryOf(id)!.fields.source)}`;
  }

  #entryOf(id: number): Entry | undefined {
    return this.#entries.find(({ first }) => first <= id);
  }

  #load(source: unknown): Fields | undefined {
    if (typeof source !== "string") throw malformed("the source of a tileset", "text", source);
    const given = this.#given;
    const fetch =
      typeof given === "function" ? given : (name: string) => (Object.hasOwn(given, name) ? given[name] : undefined);
    // Its file name stands for its path only if no other tileset of the map has that name.
    const fileName = partsOf(source).at(-1)!;
    const isShared = this.#entries.some(
      ({ fields: { source: other } }) => other !== source && partsOf(String(other)).at(-1) === fileName,
    );
    const input = fetch(source) ?? (isShared || fileName === source ? undefined : fetch(fileName));
    if (input === undefined) return undefined;
    const name = `the tileset ${JSON.stringify(source)}`;
    const tileset = readDocument(input, name, this.#options);
    if ((tileset.type ?? "tileset") !== "tileset") throw malformed(`the type of ${name}`, '"tileset"', tileset.type);
    return tileset;
  }
}

function tileFinder(tileset: Fields): (id: number) => Tile {
  const where = `a tile of tileset ${show(tileset.name)}`;
  const fieldsOfId = new Map(tilesOf(tileset).map((fields) => [wholeOf(fields.id, 0, `the id of ${where}`), fields]));
  const tileOfId = new Map<number, Tile>();
  return (id) => {
    const fields = fieldsOfId.get(id) ?? {};
    if (!tileOfId.has(id)) {
      const objects = listOf(
        fieldsOf(fields.objectgroup ?? {}, `the shapes of ${where}`).objects,
        `the shapes of ${where}`,
      );
      const shapes = objects.map((object) => shapeOf(object, `a shape of ${where}`));
      tileOfId.set(id, {
        properties: propertiesOf(fields.properties, where),
        class: classOf(fields),
        shapes,
        solids: shapes.filter((_, i) => !isPassable(propertiesOf(objects[i].properties, where))),
        fields,
        tileset,
      });
    }
    return tileOfId.get(id)!;
  };
}

function tilesOf({ tiles, tileproperties }: Fields): Fields[] {
  if (tileproperties === undefined && (typeof tiles !== "object" || Array.isArray(tiles))) {
    return listOf(tiles, "the tiles of a tileset");
  }
  // Before version 1.2, `tiles` was an object, and the properties stood apart from it.
  const [own, properties] = [Array.isArray(tiles) ? {} : tiles, tileproperties].map((each) =>
    fieldsOf(each ?? {}, "the tiles of a tileset"),
  );
  return Object.keys({ ...own, ...properties }).map((id) => ({
    ...fieldsOf(own[id] ?? {}, "each of the tiles of a tileset"),
    id: Number(id),
    properties: properties[id],
  }));
}
