// What a caller may do to an array that is its own.
import assert from "node:assert/strict";
import { routeOf } from "./answer.js";

export const PATH_ARRAYS = ["nodes", "edges", "keys", "points", "steps"];

/** Overwrites all that a value holds, however deep, and empties its plain arrays. */
function overwrite(value) {
  if (ArrayBuffer.isView(value)) return void value.fill(-7);
  for (const [name, part] of Object.entries(value)) {
    if (typeof part === "object") overwrite(part);
    value[name] = -7;
  }
  if (Array.isArray(value)) value.splice(0, Infinity, -7);
}

function transfer(array) {
  if (ArrayBuffer.isView(array)) structuredClone(array, { transfer: [array.buffer] });
  else array.length = 0;
}

export const SPOILERS = [
  ["changing", overwrite],
  ["transferring", transfer],
];

/** A path as plain data that shares nothing with it. */
export const snapshotOf = (path) => structuredClone(routeOf(path));

/** Spoils a path's arrays one by one, from a random one on. Each must still be right when it is first read. */
export function spoilPath(path, expected, spoil, dice) {
  const first = dice.below(PATH_ARRAYS.length);
  for (const name of [...PATH_ARRAYS.slice(first), ...PATH_ARRAYS.slice(0, first)]) {
    assert.deepEqual([...path[name]], expected[name], `the path's ${name} changed with another array`);
    spoil(path[name]);
  }
}
