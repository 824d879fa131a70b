/** A binary search: how many items at the start of a list pass a test that all later ones fail. */
export function countLeading<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let count = 0;
  for (let end = items.length; count < end;) {
    const middle = (count + end) >>> 1;
    if (passes(items[middle])) count = middle + 1;
    else end = middle;
  }
  return count;
}
