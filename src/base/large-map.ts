import { MAX_MAP_SIZE } from "./limits.js";

/** A `Map` for tables that grow with a map's nodes or edges, which may be more than one `Map` can hold. */
export class LargeMap<Key, Value extends NonNullable<unknown>> {
  /** All but the last are full. */
  readonly #maps = [new Map<Key, Value>()];

  get size(): number {
    return (this.#maps.length - 1) * MAX_MAP_SIZE + this.#maps.at(-1)!.size;
  }

  get(key: Key): Value | undefined {
    const maps = this.#maps;
    let value = maps[0].get(key);
    for (let i = 1; value === undefined && i < maps.length; i++) value = maps[i].get(key);
    return value;
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  set(key: Key, value: Value): void {
    const maps = this.#maps;
    let i = 0;
    while (i < maps.length && maps[i].size === MAX_MAP_SIZE && !maps[i].has(key)) i++;
    (maps[i] ??= new Map()).set(key, value);
  }

  /** In the order in which they were first set. */
  *keys(): Generator<Key> {
    for (const map of this.#maps) yield* map.keys();
  }

  *values(): Generator<Value> {
    for (const map of this.#maps) yield* map.values();
  }
}
