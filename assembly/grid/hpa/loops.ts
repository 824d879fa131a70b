import { PathBuffer } from "../../search/path";
import { Values } from "../../search/values";

const FIBONACCI_HASH = 0x61c88647;

/** Where a path comes to a cell a second time, cuts out what lies between. It uses the step costs as a hash table. */
export function removeLoops(path: PathBuffer): void {
  const cells = path.nodes;
  const indexes = changetype<Values<i32>>(path.stepCosts);
  const shift = clz(path.length) - 2;
  const mask = -1 >>> shift;
  indexes.fillBytes(0xff, mask + 1);
  let length = 0;
  for (let index = 0; index < path.length; index++) {
    const cell = cells[index];
    let slot = (cell * FIBONACCI_HASH) >>> shift;
    while (indexes[slot] >= 0 && (indexes[slot] >= length || cells[indexes[slot]] != cell)) slot = (slot + 1) & mask;
    if (indexes[slot] >= 0) length = indexes[slot];
    indexes[slot] = length;
    cells[length++] = cell;
  }
  path.length = length;
}
