import { checkWhole, isWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import type { Endpoint } from "../search/endpoints.js";
import type { Places } from "../search/places.js";
import type { End, Location, Options } from "../search/query.js";
import type { Point } from "../search/types.js";
import { checkServes } from "./filter.js";
import type { GridStore } from "./store.js";

/** A place on a grid is a cell, by its id or its x and y. */
export class GridPlaces implements Places {
  readonly nodeCount: number;
  readonly #store: GridStore;

  constructor(store: GridStore) {
    this.nodeCount = store.nodeCount;
    this.#store = store;
  }

  cellAt(x: unknown, y: unknown, owner = ""): number {
    const { width, height } = this.#store.shape;
    if (isWhole(x, 0, width - 1) && isWhole(y, 0, height - 1)) return y * width + x + 0;
    return checkWhole(x, 0, width - 1, `${owner}x`) + checkWhole(y, 0, height - 1, `${owner}y`);
  }

  locate(place: unknown, where: string): number {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "object" || place === null) throw invalid(where, "a cell's id or { x, y }", place);
    return this.cellAt((place as Point).x, (place as Point).y, `${where}.`);
  }

  adapt(options: Options, avoid: readonly Location[]): Options {
    checkServes(options, this.#store.shape.moves);
    options.avoid = avoid as readonly number[];
    return options;
  }

  nodeAt(location: Location): number {
    return location as number;
  }

  endpointsOf(ends: readonly End[]): Endpoint[] {
    const endpoints = new Array<Endpoint>(ends.length);
    let count = 0;
    for (let i = 0; i < ends.length; i++) {
      const { at, cost } = ends[i];
      if (cost < Infinity && this.#store.isOpen(at as number))
        endpoints[count++] = { node: at as number, cost, ownCost: cost };
    }
    return count === ends.length ? endpoints : endpoints.slice(0, count);
  }

  neighborsOf(cell: number): number[] {
    const store = this.#store;
    const { moves, barred, offsets } = store.grid;
    if (!store.isOpen(cell)) return [];
    const mask = moves.view[cell] & ~(barred.exists ? barred.view[cell] : 0);
    const stepped = Array.from(offsets.view, (offset) => cell + offset).filter(
      (_, direction) => (mask >> direction) & 1,
    );
    return [...stepped, ...store.links.targetsFrom(cell).filter((target) => store.isOpen(target))];
  }
}
