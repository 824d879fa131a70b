import { WayfareError } from "../../base/errors.js";
import { type Warn, warnerOf } from "../../base/warnings.js";
import type { Point, Rectangle } from "../../index.js";
import type { Fields } from "./document.js";
import { MAX_TILES } from "./layers.js";
import { Layout } from "./layout.js";
import { DefaultRules } from "./rules.js";
import type { Area } from "./shapes.js";
import { Tilesets } from "./tilesets.js";
import type { TiledMapOptions } from "./types.js";

/** The cost of a cell that nothing has painted. */
export const UNPAINTED = -1;

/** The cells that a map's layers are painted on, and what painting them needs. Cells go by Tiled's own x and y. */
export class Canvas {
  readonly bounds: Rectangle;
  readonly costs: Float32Array;
  readonly terrain: Uint8Array | undefined;
  readonly options: TiledMapOptions;
  readonly tilesets: Tilesets;
  readonly rules: DefaultRules;
  readonly warn: Warn;
  readonly #map: Fields;
  #layout: Layout | undefined;
  #workLeft = MAX_TILES;
  readonly #reportedTilesets = new Set<string>();

  constructor(map: Fields, bounds: Rectangle, options: TiledMapOptions) {
    this.#map = map;
    this.bounds = bounds;
    this.costs = new Float32Array(bounds.width * bounds.height).fill(UNPAINTED);
    this.terrain = options.terrain && new Uint8Array(this.costs.length);
    this.options = options;
    this.tilesets = new Tilesets(map, options.tilesets ?? {}, options);
    this.warn = warnerOf(options.onWarning);
    this.rules = new DefaultRules(this.warn);
  }

  /** Only a map with shapes needs one. */
  get layout(): Layout {
    return (this.#layout ??= new Layout(this.#map));
  }

  /** Whether an offset in pixels is half a cell or more. */
  isHalfACell({ x, y }: Point): boolean {
    const { tilewidth, tileheight } = this.#map;
    return 2 * Math.abs(x) >= Number(tilewidth) || 2 * Math.abs(y) >= Number(tileheight);
  }

  /** -1 outside the map. */
  indexOf(x: number, y: number): number {
    const { bounds } = this;
    const [column, row] = [x - bounds.x, y - bounds.y];
    return column >= 0 && column < bounds.width && row >= 0 && row < bounds.height ? row * bounds.width + column : -1;
  }

  /** A cell costs as much as the most expensive thing on it. */
  raise(index: number, cost: number): void {
    if (index >= 0 && cost > this.costs[index]) this.costs[index] = cost;
  }

  /** The cells whose centres lie in some areas, perhaps more than once. */
  *cellsUnder(areas: Area[], within = this.bounds): Generator<Point> {
    for (const area of areas) {
      const { x: left, y: top, width, height } = this.layout.around(area, within);
      this.spend(width * height);
      for (let y = top; y < top + height; y++) {
        for (let x = left; x < left + width; x++) if (area.covers(this.layout.centreOf({ x, y }))) yield { x, y };
      }
    }
  }

  /** Bounds the work that a small file of large shapes can ask for. */
  spend(cellCount: number): void {
    this.#workLeft -= cellCount;
    if (this.#workLeft < 0)
      throw new WayfareError("limit", `The Tiled map's shapes lie over more than ${MAX_TILES} cells`);
  }

  /** For a tile whose tileset is missing, where the map can be read without it. */
  reportMissing(id: number, outcome: string): void {
    const problem = `${this.tilesets.nameOf(id)} is missing, so ${outcome}`;
    if (this.#reportedTilesets.has(problem)) return;
    this.#reportedTilesets.add(problem);
    this.warn("guessed-walls", `In the Tiled map, ${problem}`, { option: "tilesets", advice: "pass it in tilesets" });
  }
}
