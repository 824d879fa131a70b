// Finds the place on a mesh that is nearest to a point.
import Flatbush from "flatbush";
import * as kernel from "../kernel/generated/bindings.js";
import { PolygonField } from "../kernel/generated/bindings.js";
import type { PolygonList } from "../records/handover.js";
import type { PlanPoint } from "./axes.js";
import { type Box, boxOf, lengthOf } from "./plane.js";
import type { MeshStore } from "./store.js";

/** A point of a live polygon. */
export interface Site extends PlanPoint {
  polygon: number;
  /** How far it is from the point that was asked for, and how far when seen from above. */
  distance: number;
  planDistance: number;
}

/** A point leaves the place where walls touch by this share of its coordinates, which float32 can still tell. */
const NUDGE = 2 ** -22;

function addBoxes(index: Flatbush, { starts, points }: PolygonList): void {
  for (let polygon = 0; polygon < starts.length - 1; polygon++) {
    const { minX, minY, maxX, maxY } = boxOf(points, starts[polygon], starts[polygon + 1]);
    index.add(minX, minY, maxX, maxY);
  }
}

export class Locator {
  readonly #store: MeshStore;
  /** Of the base polygons. */
  readonly #index: Flatbush;

  constructor(store: MeshStore) {
    this.#store = store;
    this.#index = new Flatbush(store.baseCount, 8);
    addBoxes(this.#index, store.blueprint.polygons);
    this.#index.finish();
  }

  /** The base polygons whose boxes meet one. */
  basesIn({ minX, minY, maxX, maxY }: Box): number[] {
    return this.#index.search(minX, minY, maxX, maxY);
  }

  #basesAt(x: number, y: number): number[] {
    const margin = this.#store.tolerance;
    return this.#index.search(x - margin, y - margin, x + margin, y + margin);
  }

  /** The point of a polygon that is nearest when seen from above. A point within rounding of it stays as it is. */
  siteIn(polygon: number, base: number, { x, y, height: wanted }: PlanPoint, mesh = this.#store.live): Site {
    const { walker, surface, tolerance, heightTolerance } = this.#store;
    let planDistance = kernel.placeIn(mesh, walker, polygon, x, y);
    if (planDistance <= tolerance) planDistance = 0;
    else [x, y] = [walker.x, walker.y];
    const height = kernel.heightAt(surface, base, x, y);
    const rise = Math.abs(height - wanted);
    return {
      x,
      y,
      height,
      polygon,
      planDistance,
      distance: rise > heightTolerance ? lengthOf(planDistance, rise) : planDistance,
    };
  }

  #nearestAmong(bases: readonly number[], point: PlanPoint, admits?: (polygon: number) => boolean): Site | undefined {
    let best: Site | undefined;
    for (const base of bases) {
      for (const polygon of this.#store.piecesOf(base)) {
        const site = admits && !admits(polygon) ? undefined : this.siteIn(polygon, base, point);
        if (site && !(best && best.distance <= site.distance)) best = site;
        if (best?.distance === 0) return best;
      }
    }
    return best;
  }

  /** Among the live polygons, or those that `admits` picks; `undefined` if none is within `reach`. */
  nearest(point: PlanPoint, reach = Infinity, admits?: (polygon: number) => boolean): Site | undefined {
    const { x, y } = point;
    let best = this.#nearestAmong(this.#basesAt(x, y), point, admits);
    if (best?.distance === 0) return best;
    for (let count = 4, found = Infinity; !best && found >= count / 4; count *= 4) {
      const bases = this.#index.neighbors(x, y, count, reach + this.#store.tolerance);
      best = this.#nearestAmong(bases, point, admits);
      found = bases.length;
    }
    const radius = best && Math.min(best.distance, reach) * (1 + 1e-12) + this.#store.tolerance;
    best &&= this.#nearestAmong(this.#index.neighbors(x, y, Infinity, radius), point, admits);
    return best && best.distance <= reach ? best : undefined;
  }

  /** Where walls touch at a site: the polygons on their other sides. */
  rivalsOf(site: Site): number[] {
    const store = this.#store;
    const { live } = store;
    kernel.visitAround(live, site.polygon, site.x, site.y);
    if (!live.touchesWall) return [];
    const own = live.visited.copy(live.visitedCount);
    const isRival = (polygon: number, base: number): boolean =>
      !own.includes(polygon) && this.siteIn(polygon, base, site).distance === 0;
    return this.#basesAt(site.x, site.y).flatMap((base) =>
      store.piecesOf(base).filter((polygon) => isRival(polygon, base)),
    );
  }

  /** A point where walls touch lies on no one side of them. This moves a site from there, a little way into its polygon. */
  unpinched(site: Site): Site {
    if (this.rivalsOf(site).length === 0) return site;
    const store = this.#store;
    const ring = store.ringOf(site.polygon);
    let [dx, dy] = [0, 0];
    for (let i = 0; i < ring.length; i += 2) [dx, dy] = [dx + ring[i] - site.x, dy + ring[i + 1] - site.y];
    const nudge = Math.max(64 * store.tolerance, NUDGE * Math.max(Math.abs(site.x), Math.abs(site.y)));
    const share = Math.min(nudge / lengthOf(dx, dy), 2 / ring.length);
    const moved = { ...site, x: site.x + share * dx, y: site.y + share * dy };
    return {
      ...moved,
      height: kernel.heightAt(store.surface, store.fieldOf(site.polygon, PolygonField.Base), moved.x, moved.y),
    };
  }
}
