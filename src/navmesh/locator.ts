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

const nearerOf = (a: Site | undefined, b: Site | undefined): Site | undefined =>
  !a || (b && b.distance < a.distance) ? b : a;

function nearestAmong(bases: readonly number[], siteOn: (base: number) => Site | undefined): Site | undefined {
  let best: Site | undefined;
  for (let i = 0; i < bases.length && best?.distance !== 0; i++) best = nearerOf(best, siteOn(bases[i]));
  return best;
}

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
    if (planDistance > tolerance / 2) [x, y] = [walker.x, walker.y];
    if (planDistance <= tolerance) planDistance = 0;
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

  /** The nearest point of the live pieces of a base polygon, or of those that `admits` picks. */
  #siteOn(base: number, point: PlanPoint, admits?: (polygon: number) => boolean): Site | undefined {
    let best: Site | undefined;
    for (const polygon of this.#store.piecesOf(base))
      if (!admits || admits(polygon)) best = nearerOf(best, this.siteIn(polygon, base, point));
    return best;
  }

  #search({ x, y }: PlanPoint, reach: number, siteOn: (base: number) => Site | undefined): Site | undefined {
    const { tolerance } = this.#store;
    let best = nearestAmong(this.#basesAt(x, y), siteOn);
    if (best?.distance === 0) return best;
    for (let count = 4, found = Infinity; !best && found >= count / 4; count *= 4) {
      const bases = this.#index.neighbors(x, y, count, reach + tolerance);
      best = nearestAmong(bases, siteOn);
      found = bases.length;
    }
    const radius = best && Math.min(best.distance, reach) * (1 + 1e-12) + tolerance;
    best &&= nearestAmong(this.#index.neighbors(x, y, Infinity, radius), siteOn);
    return best && best.distance <= reach ? best : undefined;
  }

  /** On the mesh without obstacles. */
  nearestOnBase(point: PlanPoint): Site {
    return this.#search(point, Infinity, (base) => this.siteIn(base, base, point, this.#store.base))!;
  }

  /** Spreads from a base polygon over its floor. */
  nearestFrom(first: number, point: PlanPoint): Site | undefined {
    const bases = new Set([first]);
    let best: Site | undefined;
    for (const base of bases) {
      if (best && this.siteIn(base, base, point, this.#store.base).planDistance >= best.distance) continue;
      best = nearerOf(best, this.#siteOn(base, point));
      for (const next of this.#store.neighborsOf(base)) bases.add(next);
    }
    return best;
  }

  /** Among the live polygons, or those that `admits` picks; `undefined` if none is within `reach`. */
  nearest(point: PlanPoint, reach = Infinity, admits?: (polygon: number) => boolean): Site | undefined {
    const { pieces, blueprint } = this.#store;
    const site = this.#search(point, reach, (base) => this.#siteOn(base, point, admits));
    if (!site || site.distance === 0 || admits || pieces.size === 0 || typeof blueprint.heights !== "object")
      return site;
    // A point under an obstacle goes to its rim, even if another floor is nearer.
    const floor = this.nearestOnBase(point);
    const own = (floor.distance < site.distance && this.nearestFrom(floor.polygon, point)) || site;
    return own.distance <= reach ? own : undefined;
  }

  /** Where walls touch at a site: the polygons on their other sides. */
  rivalsOf(site: Site): number[] {
    const store = this.#store;
    const { live } = store;
    kernel.visitAround(live, site.polygon, site.x, site.y, 2 * store.tolerance);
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
