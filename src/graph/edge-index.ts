import Flatbush from "flatbush";

/** An edge's left, bottom, right and top. */
export type BoxOf = (edge: number) => [number, number, number, number];

/**
 * Finds edges by place. An R-tree cannot grow, so edges that were added later get trees of their own, which are merged
 * whenever one nears the size of the one before it.
 */
export class EdgeIndex {
  readonly #boxOf: BoxOf;
  readonly #trees: { first: number; tree: Flatbush }[] = [];
  #count = 0;

  constructor(boxOf: BoxOf) {
    this.#boxOf = boxOf;
  }

  cover(edgeCount: number): void {
    if (edgeCount === this.#count) return;
    const trees = this.#trees;
    let first = this.#count;
    while (trees.length > 0 && trees.at(-1)!.tree.numItems <= 2 * (edgeCount - first)) first = trees.pop()!.first;
    this.#count = first;
    const tree = new Flatbush(edgeCount - first);
    for (let edge = first; edge < edgeCount; edge++) tree.add(...this.#boxOf(edge));
    tree.finish();
    trees.push({ first, tree });
    this.#count = edgeCount;
  }

  /** From each tree, up to `most` accepted edges whose boxes are nearest, and within `reach`. */
  near(x: number, y: number, reach: number, most: number, accepts: (edge: number) => boolean): number[] {
    const found: number[] = [];
    for (const { first, tree } of this.#trees) {
      for (const i of tree.neighbors(x, y, most, reach, (item) => accepts(first + item))) found.push(first + i);
    }
    return found;
  }
}
