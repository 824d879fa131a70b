import { Tally } from "../base/tally.js";
import { type LinksStruct, NO_TERRAIN } from "../kernel/generated/bindings.js";
import { KernelArray } from "../kernel/memory.js";

const END = -1;

export interface Link {
  from: number;
  to: number;
  /** Infinity once removed. */
  cost: number;
  terrain: number | undefined;
}

/**
 * Keeps the kernel's lists of links, in constant time for each that is added or removed. Slot `2 × i` of an array is
 * about leaving a cell, and the next one about entering.
 */
export class Links {
  readonly #links: LinksStruct;
  readonly #cellCount: number;
  /** For each link, the one before it in both lists. */
  readonly #previous: KernelArray<Int32Array>;
  /** For each open link, its index in the kernel's `open`. */
  readonly #openIndex: KernelArray<Int32Array>;
  /** Ids run from 0 to one less than this, removed links included. */
  count = 0;
  /** The terrains of the open links. */
  readonly terrains = new Tally();

  constructor(links: LinksStruct, cellCount: number) {
    this.#links = links;
    this.#cellCount = cellCount;
    this.#previous = new KernelArray(links.arena, Int32Array);
    this.#openIndex = new KernelArray(links.arena, Int32Array);
  }

  get openCount(): number {
    return this.#links.openCount;
  }

  /** In any order. Good until the next allocation. */
  get openIds(): Int32Array {
    return this.#links.open.view.subarray(0, this.openCount);
  }

  at(link: number): Link {
    const { cells, costs, terrain } = this.#links;
    const id = terrain.view[link];
    return {
      from: cells.view[2 * link],
      to: cells.view[2 * link + 1],
      cost: costs.view[link],
      terrain: id === NO_TERRAIN ? undefined : id,
    };
  }

  add({ from, to, cost, terrain }: Link): number {
    const { firstLinks, nexts, cells, costs, open, openCount } = this.#links;
    const link = this.count;
    for (const array of [nexts, cells, this.#previous]) array.reserve(2 * link + 2);
    for (const array of [costs, this.#links.terrain, this.#openIndex]) array.reserve(link + 1);
    open.reserve(openCount + 1);
    firstLinks.reserve(2 * this.#cellCount, END);
    cells.view.set([from, to], 2 * link);
    costs.view[link] = cost;
    this.#links.terrain.view[link] = terrain ?? NO_TERRAIN;
    this.count++;
    if (cost === Infinity) return link;
    if (terrain !== undefined) this.terrains.add(terrain, 1);
    [from, to].forEach((cell, side) => {
      const next = (nexts.view[2 * link + side] = firstLinks.view[2 * cell + side]);
      if (next !== END) this.#previous.view[2 * next + side] = link;
      this.#previous.view[2 * link + side] = END;
      firstLinks.view[2 * cell + side] = link;
    });
    open.view[(this.#openIndex.view[link] = this.#links.openCount++)] = link;
    return link;
  }

  remove(link: number): void {
    const { firstLinks, nexts, cells, costs, open } = this.#links;
    if (costs.view[link] === Infinity) return;
    costs.view[link] = Infinity;
    this.terrains.add(this.#links.terrain.view[link], -1);
    for (const side of [0, 1]) {
      const [previous, next] = [this.#previous.view[2 * link + side], nexts.view[2 * link + side]];
      if (previous === END) firstLinks.view[2 * cells.view[2 * link + side] + side] = next;
      else nexts.view[2 * previous + side] = next;
      if (next !== END) this.#previous.view[2 * next + side] = previous;
    }
    const last = open.view[--this.#links.openCount];
    open.view[(this.#openIndex.view[last] = this.#openIndex.view[link])] = last;
  }

  /** The cells that open links lead to from a cell, or if `reversed` come from. */
  targetsFrom(cell: number, reversed = false): number[] {
    const { firstLinks, nexts, cells } = this.#links;
    const targets: number[] = [];
    const side = Number(reversed);
    for (
      let link = firstLinks.exists ? firstLinks.view[2 * cell + side] : END;
      link !== END;
      link = nexts.view[2 * link + side]
    ) {
      targets.push(cells.view[2 * link + 1 - side]);
    }
    return targets;
  }
}
