// Finds a tile's own properties from its global id.
import { show, WayfareError } from "../../base/errors.js";
import type { FileInput } from "../../base/text/input.js";
import { type Fields, fieldsOf, listOf, malformed, propertiesOf, readDocument, wholeOf } from "./document.js";

/** External tilesets, by the path that the map gives or by file name, or a function that fetches one by that path. */
export type TiledTilesets =
  Readonly<Record<string, FileInput | object>> | ((source: string) => FileInput | object | undefined);

/** A tileset is read when one of its tiles is first asked for, so one that nothing depends on may be absent. */
export function tilePropertiesOf(map: Fields, given: TiledTilesets): (id: number) => Fields {
  const tilesets = listOf(map.tilesets, "the tilesets")
    .map((fields) => ({
      fields,
      first: wholeOf(fields.firstgid, 1, "the firstgid of a tileset"),
      tiles: undefined as Map<number, Fields> | undefined,
    }))
    .sort((a, b) => b.first - a.first);
  return (id) => {
    const tileset = tilesets.find(({ first }) => first <= id);
    if (!tileset) return {};
    const { source } = tileset.fields;
    tileset.tiles ??= tilesOf(source === undefined ? tileset.fields : load(source, given));
    return tileset.tiles.get(id - tileset.first) ?? {};
  };
}

function load(source: unknown, given: TiledTilesets): Fields {
  if (typeof source !== "string") throw malformed("the source of a tileset", "text", source);
  const input =
    typeof given === "function"
      ? given(source)
      : [source, source.split(/[\\/]/).pop()!]
          .filter((name) => Object.hasOwn(given, name))
          .map((name) => given[name])[0];
  const name = `the tileset ${JSON.stringify(source)}`;
  if (input === undefined) {
    throw new WayfareError(
      "invalid-input",
      `The walls depend on ${name}, which is missing; pass it in tilesets, or give a cost that needs no properties`,
    );
  }
  const tileset = readDocument(input, name);
  if ((tileset.type ?? "tileset") !== "tileset") throw malformed(`the type of ${name}`, '"tileset"', tileset.type);
  return tileset;
}

function tilesOf({ name, tiles, tileproperties }: Fields): Map<number, Fields> {
  const where = `a tile of tileset ${show(name)}`;
  // Before version 1.2, `tiles` was an object, and the properties stood apart from it.
  if (tileproperties !== undefined || (typeof tiles === "object" && !Array.isArray(tiles))) {
    const entries = Object.entries(fieldsOf(tileproperties ?? {}, "tileproperties"));
    return new Map(entries.map(([id, properties]) => [Number(id), propertiesOf(properties, where)]));
  }
  return new Map(
    listOf(tiles, "the tiles of a tileset").map(({ id, properties }) => [
      wholeOf(id, 0, `the id of ${where}`),
      propertiesOf(properties, where),
    ]),
  );
}
