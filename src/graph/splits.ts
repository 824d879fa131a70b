// The splits of a graph's edges. They are the only edits that change where an edge ends, so with this list anything
// that was made earlier can still read the graph as it was.
//
// An epoch is a point in the graph's life. Each split adds an edge, so any count of edges that the graph has had serves
// as one.
import { LargeMap } from "../base/large-map.js";
import { countLeading } from "../base/sorted.js";
import type { EdgePlace } from "../search/types.js";

export interface Split {
  /** It keeps the first part. */
  edge: number;
  /** Its ends before. */
  from: number;
  to: number;
  fraction: number;
  /** The new node, and the new edge that leads on from there. */
  node: number;
  rest: number;
  /** Whether the node has taken the place of a point of the shape. */
  isAtBend: boolean;
}

const NONE: readonly Split[] = [];

const indexSince = (splits: readonly Split[], epoch: number): number =>
  countLeading(splits, ({ rest }) => rest < epoch);

/** It outlives the graph. */
export class Splits {
  readonly all: Split[] = [];
  /** The earliest epoch since which nothing has been split. */
  epoch = 0;
  readonly #ofEdge = new LargeMap<number, Split[]>();

  add(split: Split): void {
    this.all.push(split);
    if (!this.#ofEdge.get(split.edge)?.push(split)) this.#ofEdge.set(split.edge, [split]);
    this.epoch = split.rest + 1;
  }

  since(epoch: number): readonly Split[] {
    return epoch >= this.epoch ? NONE : this.all.slice(indexSince(this.all, epoch));
  }

  /** `undefined` if the edge is as it was then. */
  firstSince(edge: number, epoch: number): Split | undefined {
    const splits = epoch < this.epoch ? this.#ofEdge.get(edge) : undefined;
    return splits?.[indexSince(splits, epoch)];
  }

  /** The edges that a graph had when it had so many, and that have been split since. */
  shortenedSince(edgeCount: number): number[] {
    return [...new Set(this.since(edgeCount).flatMap(({ edge }) => (edge < edgeCount ? edge : [])))];
  }

  /** `heads` holds the `to` of the edges from `first` up to `edgeCount`. This puts back those of that epoch. */
  restore(heads: Int32Array, edgeCount: number, first = 0): Int32Array {
    for (const edge of this.shortenedSince(edgeCount)) {
      if (edge >= first) heads[edge - first] = this.firstSince(edge, edgeCount)!.to;
    }
    return heads;
  }

  /** Where a place of some epoch lies now. */
  follow({ edge, fraction }: EdgePlace, epoch: number): EdgePlace {
    for (let split; (split = this.firstSince(edge, epoch)); epoch = split.rest + 1) {
      if (fraction <= split.fraction) fraction /= split.fraction;
      else [edge, fraction] = [split.rest, (fraction - split.fraction) / (1 - split.fraction)];
    }
    return { edge, fraction };
  }
}
