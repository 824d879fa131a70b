import type { LinksStruct } from "../kernel/generated/bindings.js";

const END = -1;

export interface Link {
  from: number;
  to: number;
  /** Infinity once removed. */
  cost: number;
}

/** Keeps the kernel's lists of links. Slot `2 × i` of each array is about leaving, and the next one about entering. */
export class Links {
  readonly #links: LinksStruct;
  readonly #cellCount: number;
  openCount = 0;

  constructor(links: LinksStruct, cellCount: number) {
    this.#links = links;
    this.#cellCount = cellCount;
  }

  get count(): number {
    return this.#links.count;
  }

  at(link: number): Link {
    const { cells, costs } = this.#links;
    return { from: cells.view[2 * link], to: cells.view[2 * link + 1], cost: costs.view[link] };
  }

  add({ from, to, cost }: Link): number {
    const { heads, nexts, cells, costs, count: link } = this.#links;
    nexts.reserve(2 * link + 2);
    cells.reserve(2 * link + 2);
    costs.reserve(link + 1);
    heads.reserve(2 * this.#cellCount, END);
    cells.view.set([from, to], 2 * link);
    costs.view[link] = cost;
    this.#links.count++;
    if (cost === Infinity) return link;
    [from, to].forEach((cell, side) => {
      nexts.view[2 * link + side] = heads.view[2 * cell + side];
      heads.view[2 * cell + side] = link;
    });
    this.openCount++;
    return link;
  }

  remove(link: number): void {
    const { heads, nexts, cells, costs } = this.#links;
    if (costs.view[link] === Infinity) return;
    for (const side of [0, 1]) {
      let [list, slot] = [heads.view, 2 * cells.view[2 * link + side] + side];
      while (list[slot] !== link) [list, slot] = [nexts.view, 2 * list[slot] + side];
      list[slot] = nexts.view[2 * link + side];
    }
    costs.view[link] = Infinity;
    this.openCount--;
  }

  /** The cells that open links lead to from a cell. */
  targetsFrom(cell: number): number[] {
    const { heads, nexts, cells } = this.#links;
    const targets: number[] = [];
    for (let link = heads.exists ? heads.view[2 * cell] : END; link !== END; link = nexts.view[2 * link]) {
      targets.push(cells.view[2 * link + 1]);
    }
    return targets;
  }
}
