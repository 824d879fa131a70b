import type { Block, Elements } from "../search/edit.js";
import type { Links } from "./links.js";
import type { Shape } from "./shape.js";
import type { GridStore } from "./store.js";

/** A bucket is a square of 2 to the power of this many cells a side. */
const BUCKET_BITS = 2;

/** A path is affected by the cells under its unit, and by those beside its diagonals. */
export class GridElements implements Elements {
  readonly count: number;
  readonly areEdges = false;
  readonly bucketCount: number;
  readonly #shape: Shape;
  readonly #links: Links;
  readonly #bucketsAcross: number;

  constructor({ shape, links }: GridStore) {
    this.#links = links;
    this.#shape = shape;
    this.count = shape.width * shape.height;
    this.#bucketsAcross = (shape.width >> BUCKET_BITS) + 1;
    this.bucketCount = this.#bucketsAcross * ((shape.height >> BUCKET_BITS) + 1);
  }

  bucketOf(cell: number): number {
    const { width } = this.#shape;
    const y = (cell / width) | 0;
    return (y >> BUCKET_BITS) * this.#bucketsAcross + ((cell - y * width) >> BUCKET_BITS);
  }

  /** Visits the squares of 2^`bits` cells a side that have a position within a step of covering a block. */
  #visit(block: Block, unitSize: number, bits: number, across: number, visit: (id: number) => boolean | void): void {
    const { width, height } = this.#shape;
    const [left, top] = [block.first % width, (block.first / width) | 0];
    const right = Math.min(left + block.width, width - 1) >> bits;
    const bottom = Math.min(top + block.height, height - 1) >> bits;
    for (let y = Math.max(top - unitSize, 0) >> bits; y <= bottom; y++) {
      for (let x = Math.max(left - unitSize, 0) >> bits; x <= right; x++) if (visit(y * across + x)) return;
    }
  }

  visitBuckets(block: Block, unitSize: number, visit: (bucket: number) => void): void {
    this.#visit(block, unitSize, BUCKET_BITS, this.#bucketsAcross, visit);
  }

  visitNodes(block: Block, unitSize: number, visit: (node: number) => boolean): void {
    const links = this.#links;
    const withLinked = (cell: number): boolean =>
      [cell, ...links.targetsFrom(cell), ...links.targetsFrom(cell, true)].some(visit);
    this.#visit(block, unitSize, 0, this.#shape.width, links.openCount > 0 ? withLinked : visit);
  }
}
