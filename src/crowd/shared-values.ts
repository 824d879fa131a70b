/** Values that many agents share, each under a small id for as long as one holds it. */
export class SharedValues<Value> {
  readonly #values: (Value | undefined)[] = [];
  readonly #holderCounts: number[] = [];
  readonly #freeIds: number[] = [];
  readonly #idOfKey = new Map<string, number>();
  readonly #keyOfId = new Map<number, string>();
  /** Hears of each id that falls out of use. */
  onFree: ((id: number) => void) | undefined;

  at(id: number): Value {
    return this.#values[id]!;
  }

  /** Holds a value once. Those with equal keys get the same id. */
  obtain(value: Value, key?: string): number {
    const known = key === undefined ? undefined : this.#idOfKey.get(key);
    if (known !== undefined) return this.hold(known);
    const id = this.#freeIds.pop() ?? this.#values.length;
    this.#values[id] = value;
    this.#holderCounts[id] = 1;
    if (key === undefined) return id;
    this.#idOfKey.set(key, id);
    this.#keyOfId.set(id, key);
    return id;
  }

  hold(id: number): number {
    this.#holderCounts[id]++;
    return id;
  }

  release(id: number): void {
    if (--this.#holderCounts[id] > 0) return;
    this.#idOfKey.delete(this.#keyOfId.get(id)!);
    this.#keyOfId.delete(id);
    this.#values[id] = undefined;
    this.#freeIds.push(id);
    this.onFree?.(id);
  }
}
