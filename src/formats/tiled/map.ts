// Maps from the Tiled editor, in its JSON and TMX formats.
import { checkFields, checkFunction, checkList, checkObject } from "../../base/checks.js";
import { show, WayfareError } from "../../base/errors.js";
import { type FileInput, READER_OPTIONS } from "../../base/text/file.js";
import { Grid, type Moves } from "../../index.js";
import { FORMATS } from "../../records/identify/formats.js";
import { expecting } from "../../records/identify/identify.js";
import { Canvas } from "./canvas.js";
import { type Fields, malformed, readDocument, wholeOf } from "./document.js";
import { openUnpainted, wallOffUnpainted } from "./ground.js";
import { boundsOf, isInfinite, type Layer, readLayers } from "./layers.js";
import { staggerOf } from "./layout.js";
import { paintObjects } from "./objects.js";
import { joinDiamonds } from "./staggered.js";
import { doubtName, paintTiles } from "./tiles.js";
import type { TiledMapOptions } from "./types.js";

/** Reads a Tiled map. A cell costs as much as the most expensive of its tiles and objects, or 1 if it has none. */
export function readTiledMap(input: FileInput | object, options: TiledMapOptions = {}): Grid {
  const { tilesets = {} } = checkFields(options, [...FORMATS.tiled.options, ...READER_OPTIONS], "readTiledMap");
  for (const name of ["cost", "terrain", "onOrigin"] as const)
    if (options[name] !== undefined) checkFunction(options[name], name);
  if (typeof tilesets !== "function") checkObject(tilesets, "tilesets");

  const map = expecting("tiled", input, () => readMapDocument(input, options));
  const size = { x: 0, y: 0, width: wholeOf(map.width, 0, "the width"), height: wholeOf(map.height, 0, "the height") };
  const layers = readLayers(map, size);
  const canvas = new Canvas(map, boundsOf(layers, size), options);
  const chosen = choose(layers, options.layers);
  // A name that also selects tiles does not ask for the spawn points and triggers beside them.
  const forObjects = options.layers?.filter((name) =>
    layers.every(({ path, hasObjects }) => hasObjects || !path.includes(name)),
  );
  const paint = (layer: Layer): boolean =>
    layer.hasObjects
      ? paintObjects(
          canvas,
          layer,
          layer.path.some((name) => forObjects?.includes(name)),
        )
      : paintTiles(canvas, layer);
  const wallless = chosen.filter((layer) => !paint(layer));
  if (!options.cost) reportNoWalls(canvas, chosen, wallless);
  if (isInfinite(map)) wallOffUnpainted(canvas, layers);
  openUnpainted(canvas, chosen.length === layers.length);
  options.onOrigin?.({ x: canvas.bounds.x, y: canvas.bounds.y });
  return gridOf(map, canvas);
}

function readMapDocument(input: FileInput | object, options: TiledMapOptions): Fields {
  const map = readDocument(input, "the Tiled map", options);
  if ((map.type ?? "map") !== "map") throw malformed("the type", '"map"', map.type);
  if (map.layers === undefined) throw malformed("the layers", "a list", map.layers);
  return map;
}

const listed = (names: Iterable<string>): string => [...names].map(show).join(", ");

function choose(layers: Layer[], names: readonly string[] | undefined): Layer[] {
  if (names === undefined) return layers;
  const known = new Set(layers.flatMap(({ path }) => path));
  for (const name of checkList(names, "layers")) {
    if (known.has(name)) continue;
    const problem = `The Tiled map has no layer ${show(name)}; it has ${listed(known)}`;
    throw new WayfareError("invalid-input", problem, { option: "layers" });
  }
  return layers.filter(({ path }) => path.some((name) => names.includes(name)));
}

function reportNoWalls(canvas: Canvas, layers: Layer[], wallless: Layer[]): void {
  if (wallless.length < layers.length) {
    for (const layer of wallless) if (!layer.hasObjects) doubtName(canvas, layer);
    return;
  }
  const among = layers.length === 0 ? "" : ` in its layers ${listed(layers.map(({ name }) => name))}`;
  canvas.warn("no-walls", `The Tiled map has no walls, since nothing collides${among}`, {
    option: "cost",
    advice: "set the property collides on a layer or its tiles, or pass a cost function",
  });
}

function gridOf(map: Fields, { bounds, costs, terrain, options, warn }: Canvas): Grid {
  const { width, height } = bounds;
  const fields = { width, height, costs, terrain, moves: options.moves, corners: options.corners };
  const isKnown = ["hexagonal", "staggered"].includes(map.orientation as string) || options.moves === undefined;
  const stagger = isKnown && typeof options.moves !== "string" ? staggerOf(map) : undefined;
  if (!stagger) return new Grid(fields);

  const isOdd = (stagger.parity + bounds[stagger.axis]) % 2 !== 0;
  const hexes: Moves = `hex-${isOdd ? "odd" : "even"}-${stagger.axis === "y" ? "r" : "q"}`;
  const { moves = stagger.isHex ? hexes : 8 } = options;
  if (stagger.isHex && moves !== hexes) {
    const problem = `The Tiled map has hexes, but is read with ${show(moves)} moves, which gives its cells other neighbours`;
    warn("moves", problem, { option: "moves", advice: "leave out moves" });
  }
  if (stagger.isHex || (moves !== 4 && moves !== 8)) return new Grid({ ...fields, moves });

  if (moves === 8) {
    const problem =
      "The Tiled map is staggered, so its diagonal steps are links, whose costs and corners do not follow edits";
    warn("moves", problem, { option: "moves", advice: "if you edit the grid, set moves to 4" });
  }
  const grid = new Grid({ ...fields, moves: hexes });
  try {
    joinDiamonds(grid, moves === 8);
  } catch (error) {
    grid.dispose();
    throw error;
  }
  return grid;
}
