// A coarse grid over a mesh, by which a queue finds the paths near an edit.
import type { Block, Elements } from "../search/edit.js";
import { Waypoint } from "../search/route.js";
import { type Box, extentOf } from "./plane.js";
import type { MeshStore } from "./store.js";

const [LEAST_SIDE, MOST_SIDE] = [16, 128];

export class Cells implements Elements {
  readonly areEdges = false;
  readonly count: number;
  readonly bucketCount: number;
  readonly #box: Box;
  readonly #side: number;
  readonly #size: number;
  readonly #margin: number;

  constructor({ box, baseCount, tolerance }: MeshStore) {
    this.#box = box;
    this.#side = Math.min(Math.max(Math.ceil(Math.sqrt(baseCount) / 2), LEAST_SIDE), MOST_SIDE);
    this.#size = extentOf(box) / this.#side;
    this.#margin = 64 * tolerance;
    this.count = this.bucketCount = this.#side ** 2;
  }

  #indexOf(offset: number): number {
    return Math.min(Math.max(Math.floor(offset / this.#size), 0), this.#side - 1);
  }

  blockOf({ minX, minY, maxX, maxY }: Box): Block {
    const [left, right] = [minX - this.#margin, maxX + this.#margin].map((x) => this.#indexOf(x - this.#box.minX));
    const [low, high] = [minY - this.#margin, maxY + this.#margin].map((y) => this.#indexOf(y - this.#box.minY));
    return { first: low * this.#side + left, width: right - left + 1, height: high - low + 1 };
  }

  /** All that a block's cells cover. */
  boxOf({ first, width, height }: Block): Box {
    const minX = this.#box.minX + (first % this.#side) * this.#size - this.#margin;
    const minY = this.#box.minY + Math.floor(first / this.#side) * this.#size - this.#margin;
    const [across, up] = [width, height].map((count) => count * this.#size + 2 * this.#margin);
    return { minX, minY, maxX: minX + across, maxY: minY + up };
  }

  bucketOf(cell: number): number {
    return cell;
  }

  /** Every point of the steps lies in one of them, or within the margin of one. A link has only its ends. */
  bucketsOf({ waypoints }: { waypoints: Float64Array | undefined }): Int32Array {
    const buckets = new Set<number>();
    const { minX, minY } = this.#box;
    for (let at = 0; at < waypoints!.length; at += Waypoint.Slots) {
      const before = at === 0 || waypoints![at + Waypoint.Link] >= 0 ? at : at - Waypoint.Slots;
      const [low, high] = waypoints![before + 1] < waypoints![at + 1] ? [before, at] : [at, before];
      const [x, y] = [waypoints![low] - minX, waypoints![low + 1] - minY];
      const [dx, dy] = [waypoints![high] - minX - x, waypoints![high + 1] - minY - y];
      for (let row = this.#indexOf(y), last = this.#indexOf(y + dy), from = x; row <= last; row++) {
        const to = row === last ? x + dx : x + (dx * ((row + 1) * this.#size - y)) / dy;
        for (let column = this.#indexOf(Math.min(from, to)); column <= this.#indexOf(Math.max(from, to)); column++)
          buckets.add(row * this.#side + column);
        from = to;
      }
    }
    return Int32Array.from(buckets);
  }

  visitBuckets({ first, width, height }: Block, _unitSize: number, visit: (bucket: number) => void): void {
    for (let row = first; row < Math.min(first + height * this.#side, this.count); row += this.#side)
      for (let cell = row; cell < Math.min(row + width, this.count); cell++) visit(cell);
  }

  /** Only fields ask, and a mesh has none. */
  visitNodes(): void {}
}
