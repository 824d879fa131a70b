// Paints a tile layer.
import { checkAmount, checkWhole } from "../../base/checks.js";
import { show } from "../../base/errors.js";
import { andMore } from "../../base/warnings.js";
import type { Point } from "../../index.js";
import type { Canvas } from "./canvas.js";
import { forEachTile, ID_BITS } from "./data.js";
import { propertiesOf } from "./document.js";
import type { Layer } from "./layers.js";
import { areasInCell } from "./placement.js";
import { isNamedForWalls, OWN_RULE } from "./rules.js";
import type { Tile } from "./tilesets.js";
import type { TiledTile } from "./types.js";

interface Effect {
  cost: number;
  terrain?: number;
  /** A tile whose collision shapes are walls. */
  shaped?: Tile;
}

/** The cells that a tile's shapes cover lie within this many of its own. */
const REACH = { x: -1024, y: -1024, width: 2049, height: 2049 };

/** Returns whether it made a wall. */
export function paintTiles(canvas: Canvas, layer: Layer): boolean {
  const effectOfId = new Map<number, Effect>();
  const footprints = new Footprints(canvas);
  let [hasWalls, hasCosts] = [false, false];
  forEachTile(layer, (x, y, gid) => {
    const id = gid & ID_BITS;
    let effect = effectOfId.get(id);
    if (!effect) effectOfId.set(id, (effect = effectOf(canvas, id, layer)));
    const index = canvas.indexOf(x, y);
    canvas.raise(index, effect.cost);
    if (effect.terrain !== undefined) canvas.terrain![index] = effect.terrain;
    const hasPainted = effect.shaped !== undefined && footprints.paint(effect.shaped, gid, x, y);
    hasWalls ||= hasPainted || effect.cost === Infinity;
    hasCosts ||= effect.cost !== 1;
  });

  const where = `layer ${show(layer.name)}`;
  const [missed] = footprints.missed;
  if (missed !== undefined) {
    const problem = `the collision shapes of tile ${missed}${andMore(footprints.missed.size)} in ${where} cover no cell's centre, so they are no walls`;
    canvas.warn("ignored-shapes", `In the Tiled map, ${problem}`, OWN_RULE);
  }
  if ((hasWalls || hasCosts) && canvas.isHalfACell(layer.offset)) {
    const problem = `In the Tiled map, ${where} is drawn half a cell or more from its cells, and is read without that offset`;
    canvas.warn("ignored-value", problem, { advice: "move its tiles instead" });
  }
  return hasWalls;
}

/** For a layer that made no wall. */
export function doubtName(canvas: Canvas, layer: Layer): void {
  if (!isNamedForWalls(layer)) return;
  canvas.warn("no-walls", `In the Tiled map, no tile of layer ${show(layer.name)} collides`, OWN_RULE);
}

function effectOf(canvas: Canvas, id: number, layer: Layer): Effect {
  const { options, tilesets } = canvas;
  const tile: TiledTile = {
    id,
    layer: layer.name,
    get properties() {
      return { ...layer.properties, ...tilesets.get(id).properties };
    },
    get class() {
      return tilesets.get(id).class;
    },
    get shapes() {
      return tilesets.get(id).shapes;
    },
  };
  const where = `tile ${id} in layer ${show(layer.name)}`;
  const terrain = options.terrain?.(tile);
  const { cost, shaped } = options.cost
    ? { cost: options.cost(tile), shaped: undefined }
    : byDefault(canvas, id, layer, where);
  return {
    cost: checkAmount(cost, `The cost of ${where}`),
    terrain: terrain === undefined ? undefined : checkWhole(terrain, 0, 255, `The terrain of ${where}`),
    shaped,
  };
}

function byDefault(canvas: Canvas, id: number, layer: Layer, where: string): { cost: unknown; shaped?: Tile } {
  const { rules, tilesets } = canvas;
  if (!tilesets.find(id) && rules.collides([layer.properties], where)) {
    canvas.reportMissing(id, "each of its tiles is a wall in a layer that collides");
    return { cost: Infinity };
  }
  const tile = tilesets.get(id);
  const owners = [tile.properties, layer.properties];
  const collides = rules.collides(owners, where);
  if (collides) return { cost: Infinity };
  const shaped = collides === undefined && tile.solids.length > 0 ? tile : undefined;
  if (collides === undefined && !shaped) {
    rules.doubt([...owners, propertiesOf(tile.tileset.properties, "a tileset")], { class: tile.class }, where);
  }
  return { cost: rules.cost(owners, where) ?? 1, shaped };
}

/** The cells that tiles' collision shapes cover, as steps from the tile's own. */
class Footprints {
  /** The ids of the tiles that cover none. */
  readonly missed = new Set<number>();
  readonly #canvas: Canvas;
  readonly #steps = new Map<number, Point[]>();

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  /** Returns whether it covers a cell. */
  paint(tile: Tile, gid: number, x: number, y: number): boolean {
    const canvas = this.#canvas;
    // In a staggered map the steps differ between odd and even lines.
    const key = 4 * gid + 2 * (y & 1) + (x & 1);
    let steps = this.#steps.get(key);
    if (!steps) {
      const own = { x: x & 1, y: y & 1 };
      const cells = canvas.cellsUnder(areasInCell(tile, gid, own, canvas.layout), REACH);
      this.#steps.set(key, (steps = Array.from(cells, (cell) => ({ x: cell.x - own.x, y: cell.y - own.y }))));
      if (steps.length === 0) this.missed.add(gid & ID_BITS);
    }
    canvas.spend(Math.max(steps.length - 1, 0));
    for (const step of steps) canvas.raise(canvas.indexOf(x + step.x, y + step.y), Infinity);
    return steps.length > 0;
  }
}
