// Turns a map's coordinates into points of a stage's world, with north up, and back.
import type { Point } from "wayfare";
import type { Box, Size } from "../stage.js";

/** The share of the map's longer side that stays free around it. */
const MARGIN = 0.05;

/** A unit of the world is a unit of the map's y. Longitudes are shrunk to match it in the middle of the map. */
export class Projection implements Size {
  readonly width: number;
  readonly height: number;
  readonly #shrink: number;
  readonly #west: number;
  readonly #north: number;

  constructor({ min, max }: Box, isGeographic: boolean) {
    this.#shrink = isGeographic ? Math.max(0.2, Math.cos(((min.y + max.y) * Math.PI) / 360)) : 1;
    const [width, height] = [(max.x - min.x) * this.#shrink, max.y - min.y];
    const margin = MARGIN * (Math.max(width, height) || 1);
    [this.width, this.height] = [width + 2 * margin, height + 2 * margin];
    [this.#west, this.#north] = [min.x - margin / this.#shrink, max.y + margin];
  }

  readonly toWorld = ({ x, y }: Point): Point => ({ x: (x - this.#west) * this.#shrink, y: this.#north - y });
  readonly toMap = ({ x, y }: Point): Point => ({ x: this.#west + x / this.#shrink, y: this.#north - y });
}
