/** Numbers in [0, 1), the same for a seed on every host. */
export type Random = () => number;

/** A counter passed through MurmurHash3's 32-bit finalizer. */
export function seededRandom(seed: number): Random {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function oneOf<Item>(random: Random, items: ArrayLike<Item>): Item {
  return items[below(random, items.length)];
}

/** A whole number from 0 up to, but not including, `bound`. */
export function below(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}
