import { checkWhole, isBelow, isWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import type { Endpoint } from "../search/endpoints.js";
import type { Places } from "../search/places.js";
import { type End, extentOf, type Location, type Options, type PlaceList } from "../search/query.js";
import { NO_IDS } from "../search/route.js";
import type { Point } from "../search/types.js";
import { checkServes } from "./filter.js";
import type { Layers } from "./layers.js";
import type { GridStore } from "./store.js";

/** -1 for anything but a cell. */
function plainCellOf(place: unknown, width: number, height: number): number {
  if (typeof place === "number") return isBelow(place, width * height) ? place | 0 : -1;
  if (typeof place !== "object" || place === null) return -1;
  const { x, y } = place as Point;
  return isBelow(x, width) && isBelow(y, height) ? (y * width + x) | 0 : -1;
}

function areIdsOf(places: PlaceList, cells: Int32Array): boolean {
  for (let i = 0; i < cells.length; i++) if (places[i] !== cells[i]) return false;
  return true;
}

function arePointsOf(places: PlaceList, cells: Int32Array, width: number): boolean {
  for (let i = 0; i < cells.length; i++) {
    const point = places[i] as Point | undefined;
    const y = (cells[i] / width) | 0;
    if (point?.y !== y || point.x !== cells[i] - y * width) return false;
  }
  return true;
}

/** A place on a grid is a cell, by its id or its x and y. */
export class GridPlaces implements Places {
  readonly epoch = 0;
  readonly nodeCount: number;
  readonly #store: GridStore;
  readonly #layers: Layers;
  #lastAvoided: Int32Array = NO_IDS;

  constructor(store: GridStore, layers: Layers) {
    this.#layers = layers;
    this.nodeCount = store.nodeCount;
    this.#store = store;
  }

  cellAt(x: unknown, y: unknown, owner = ""): number {
    const { width, height } = this.#store.shape;
    if (isWhole(x, 0, width - 1) && isWhole(y, 0, height - 1)) return y * width + x + 0;
    return checkWhole(x, 0, width - 1, `${owner}x`) + checkWhole(y, 0, height - 1, `${owner}y`);
  }

  plainNodeOf(place: unknown): number {
    const { width, height } = this.#store.shape;
    return typeof place === "object" && place !== null && "at" in place ? -1 : plainCellOf(place, width, height);
  }

  locate(place: unknown, where: string): number {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "object" || place === null) throw invalid(where, "a cell's id or { x, y }", place);
    return this.cellAt((place as Point).x, (place as Point).y, `${where}.`);
  }

  adapt(options: Options, avoid: PlaceList): Options {
    checkServes(options, this.#store.shape.moves);
    if (avoid.length > 0) options.avoid = this.#checkAvoided(avoid);
    return options;
  }

  /** Many agents avoid the same cells, so a list that equals the last one shares its copy. */
  #checkAvoided(places: PlaceList): Int32Array {
    const { width, height } = this.#store.shape;
    const last = this.#lastAvoided;
    if (
      places.length === last.length &&
      (typeof places[0] === "number" ? areIdsOf(places, last) : arePointsOf(places, last, width))
    )
      return last;
    const cells = new Int32Array(places.length);
    for (let i = 0; i < cells.length; i++) {
      const cell = plainCellOf(places[i], width, height);
      cells[i] = cell >= 0 ? cell : this.locate(places[i], `avoid[${i}]`);
    }
    return (this.#lastAvoided = cells);
  }

  nodeAt(location: Location): number {
    return location as number;
  }

  /** Each target stands for all the positions at which the unit covers it. */
  #coveringOf(targets: readonly End[], { unitSize }: Options): End[] {
    const { width } = this.#store.shape;
    const covering: End[] = [];
    for (const { at, cost } of targets) {
      const [x, y] = [(at as number) % width, Math.floor((at as number) / width)];
      for (let row = Math.max(y - unitSize + 1, 0); row <= y; row++) {
        for (let column = Math.max(x - unitSize + 1, 0); column <= x; column++)
          covering.push({ at: row * width + column, cost });
      }
    }
    return covering;
  }

  endpointsOf(ends: readonly End[], options: Options, areTargets: boolean): Endpoint[] {
    if (areTargets && extentOf(options) > 0) ends = this.#coveringOf(ends, options);
    const endpoints = new Array<Endpoint>(ends.length);
    let count = 0;
    for (let i = 0; i < ends.length; i++) {
      const { at, cost } = ends[i];
      if (cost < Infinity && (this.#store.isOpen(at as number) || options.allowBlockedStart))
        endpoints[count++] = { node: at as number, cost, ownCost: cost };
    }
    return count === ends.length ? endpoints : endpoints.slice(0, count);
  }

  neighborsOf(cell: number): number[] {
    const store = this.#store;
    if (!store.isOpen(cell)) return [];
    const linked = store.links.targetsFrom(cell).filter((target) => store.isOpen(target));
    return [...this.#layers.plain.stepsFrom(cell), ...linked];
  }
}
