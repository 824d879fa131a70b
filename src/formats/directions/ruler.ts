import { EARTH_RADIUS, RADIANS } from "../../base/globe.js";
import type { Point } from "../../index.js";
import type { ItineraryLeg } from "../../records/itinerary.js";
import { angleBetween } from "./angles.js";

/** A plane has no known unit, so a leg's longest step counts as at least this many metres. */
const BLOCK = 100;

/** Measures short lines in metres. */
export class Ruler {
  readonly #geographic: boolean;
  readonly #metresInUnit: number = 1;

  constructor({ geographic, steps }: ItineraryLeg) {
    this.#geographic = geographic;
    if (geographic) this.#metresInUnit = EARTH_RADIUS * RADIANS;
    else {
      const longest = steps.reduce((most, { points }) => Math.max(most, this.lengthOf(points)), 0);
      this.#metresInUnit = Math.max(BLOCK / (longest || BLOCK), 1);
    }
  }

  /** How far east and north one point lies from another. */
  #offset(from: Point, to: Point): Point {
    const east = this.#geographic
      ? angleBetween(from.x, to.x) * Math.cos(((from.y + to.y) / 2) * RADIANS)
      : to.x - from.x;
    return { x: east * this.#metresInUnit, y: (to.y - from.y) * this.#metresInUnit };
  }

  lengthOf(line: readonly Point[]): number {
    let length = 0;
    for (let i = 1; i < line.length; i++) {
      const { x, y } = this.#offset(line[i - 1], line[i]);
      length += Math.hypot(x, y);
    }
    return length;
  }

  /** The bearing from a line's start to where it has gone some distance, or ends. */
  bearingOf(line: readonly Point[], distance: number): number {
    let [east, north] = [0, 0];
    for (let i = 1; i < line.length && distance > 0; i++) {
      const { x, y } = this.#offset(line[i - 1], line[i]);
      const length = Math.hypot(x, y);
      const share = Math.min(distance / length, 1);
      east += share * x;
      north += share * y;
      distance -= length;
    }
    return Math.atan2(east, north) / RADIANS;
  }
}
