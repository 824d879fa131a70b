/** A binary heap of objects. */
export class Heap<Item> {
  readonly #items: Item[] = [];
  readonly #comesBefore: (a: Item, b: Item) => boolean;

  constructor(comesBefore: (a: Item, b: Item) => boolean) {
    this.#comesBefore = comesBefore;
  }

  push(item: Item): void {
    const items = this.#items;
    let slot = items.length;
    for (; slot > 0 && this.#comesBefore(item, items[(slot - 1) >> 1]); slot = (slot - 1) >> 1)
      items[slot] = items[(slot - 1) >> 1];
    items[slot] = item;
  }

  /** Takes out the first item; `undefined` if there is none. */
  pop(): Item | undefined {
    const items = this.#items;
    const [first, last] = [items[0], items.pop()!];
    if (items.length === 0) return first;
    let slot = 0;
    for (let child = 1; child < items.length; slot = child, child = 2 * slot + 1) {
      if (child + 1 < items.length && this.#comesBefore(items[child + 1], items[child])) child++;
      if (!this.#comesBefore(items[child], last)) break;
      items[slot] = items[child];
    }
    items[slot] = last;
    return first;
  }
}
