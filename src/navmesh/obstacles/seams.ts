// Makes the pieces on the two sides of a base portal fit each other.
import { lengthOf } from "../plane.js";
import type { MeshStore } from "../store.js";
import { type Cut, type CutEdge, type CutPoint, edgesOf } from "./cut.js";

/** The points at which either side cuts a portal, in order from the start of its lower slot. */
interface Seam {
  points: CutPoint[];
  indexOf: Map<CutPoint, number>;
}

/** A slot that is yet to be written. */
export interface NewSlot {
  point: CutPoint;
  edge: CutEdge;
  /** On a portal of the base polygon: which stretch of the seam it is; else -1. */
  stretch: number;
}

export class Seams {
  readonly #store: MeshStore;
  readonly #cutOf: (base: number) => Cut | undefined;
  readonly #wholes = new Map<number, Cut>();
  readonly #seams = new Map<number, Seam | undefined>();

  /** `cutOf` gives `undefined` for a polygon with no obstacle on it. */
  constructor(store: MeshStore, cutOf: (base: number) => Cut | undefined) {
    this.#store = store;
    this.#cutOf = cutOf;
  }

  #piecesOf(base: number): Cut {
    return (
      this.#cutOf(base) ?? this.#wholes.get(base) ?? this.#wholes.set(base, [edgesOf(this.#store, base)]).get(base)!
    );
  }

  #find(lower: number, upper: number): Seam {
    const store = this.#store;
    const { points } = store.blueprint.polygons;
    const [x, y] = [points[2 * lower], points[2 * lower + 1]];
    const [dx, dy] = [points[2 * upper] - x, points[2 * upper + 1] - y];
    const ends: { point: CutPoint; along: number }[] = [];
    for (const portal of [lower, upper])
      for (const piece of this.#piecesOf(store.baseOfSlot(portal)))
        for (const edge of piece)
          for (const point of edge.portal === portal ? [edge.from, edge.to] : [])
            ends.push({ point, along: (dx * (point.x - x) + dy * (point.y - y)) / lengthOf(dx, dy) });
    const seam: Seam = { points: [], indexOf: new Map() };
    let last = -Infinity;
    for (const { point, along } of ends.sort((a, b) => a.along - b.along)) {
      if (along - last > store.tolerance / 2) [last] = [along, seam.points.push(point)];
      else if (point.vertex >= 0) seam.points[seam.points.length - 1] = point;
      seam.indexOf.set(point, seam.points.length - 1);
    }
    return seam;
  }

  /** `undefined` if neither side is cut. */
  #seamOf(portal: number): Seam | undefined {
    const twin = this.#store.blueprint.polygons.twins[portal];
    const [lower, upper] = [Math.min(portal, twin), Math.max(portal, twin)];
    if (this.#seams.has(lower)) return this.#seams.get(lower);
    const isCut = [lower, upper].some((slot) => this.#cutOf(this.#store.baseOfSlot(slot)));
    return this.#seams.set(lower, isCut ? this.#find(lower, upper) : undefined).get(lower);
  }

  /** The slots of a base polygon's pieces. They have the points of both sides of each seam, with the same coordinates. */
  slotsOf(base: number): NewSlot[][] {
    const pieces = this.#piecesOf(base);
    const moved = new Map<CutPoint, CutPoint>();
    for (const { from, to, portal } of pieces.flat()) {
      const seam = portal < 0 ? undefined : this.#seamOf(portal);
      for (const point of seam ? [from, to] : [])
        if (point.vertex < 0) moved.set(point, seam!.points[seam!.indexOf.get(point)!]);
    }
    return pieces.map((piece) => {
      const slots: NewSlot[] = [];
      for (const edge of piece) {
        const seam = edge.portal < 0 ? undefined : this.#seamOf(edge.portal);
        const [first, last] = seam
          ? [seam.indexOf.get(edge.from)!, seam.indexOf.get(edge.to)!]
          : [0, edge.portal < 0 ? 0 : 1];
        const step = Math.sign(last - first);
        slots.push({
          point: moved.get(edge.from) ?? edge.from,
          edge,
          stretch: step === 0 ? -1 : Math.min(first, first + step),
        });
        for (let i = first + step; i !== last; i += step)
          slots.push({ point: seam!.points[i], edge, stretch: Math.min(i, i + step) });
      }
      return slots;
    });
  }
}
