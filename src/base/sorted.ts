/**
 * A binary search: how many items at the start of a list pass a test that all later ones fail. With a `stride`, the
 * items are the values at its multiples.
 */
export function countLeading<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean, stride = 1): number {
  let count = 0;
  for (let end = items.length / stride; count < end;) {
    const middle = (count + end) >>> 1;
    if (passes(items[middle * stride])) count = middle + 1;
    else end = middle;
  }
  return count;
}
