// Turns a matrix or a text into a grid's fields.
import { AMOUNT, checkAmount, checkFields, checkFunction, checkList, entriesOf, isAmount } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { checkLimit, MAX_NODES } from "../base/limits.js";
import type { FromMatrixOptions, FromTextOptions, GridFields } from "./types.js";

function costsOfRows<Value>(
  rows: ArrayLike<ArrayLike<Value>>,
  costOf: (value: Value, x: number, y: number) => number,
): GridFields {
  const height = checkList(rows, "rows").length;
  const width = height > 0 ? checkList(rows[0], "Row 0").length : 0;
  if (width === 0) throw new WayfareError("invalid-input", "A grid needs at least one cell, and these rows have none");
  checkLimit(width * height, MAX_NODES, "cells");
  const costs = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = checkList(rows[y], `Row ${y}`);
    if (row.length !== width)
      throw new WayfareError("invalid-input", `Row ${y} has ${row.length} cells, but row 0 has ${width}`);
    for (let x = 0; x < width; x++) {
      const cost = costOf(row[x], x, y);
      if (!isAmount(cost)) throw invalid(`The cost at (${x}, ${y})`, AMOUNT, cost);
      costs[y * width + x] = cost;
    }
  }
  return { width, height, costs };
}

export function fieldsOfMatrix<Value>(
  rows: ArrayLike<ArrayLike<Value>>,
  options: FromMatrixOptions<Value>,
): GridFields {
  const { cost, moves, corners } = checkFields(options, ["cost", "moves", "corners"], "fromMatrix");
  if (cost !== undefined) checkFunction(cost, "cost");
  return { ...costsOfRows(rows, (value) => (cost ? cost(value) : value === 0 ? 1 : Infinity)), moves, corners };
}

function checkLegend(legend: Readonly<Record<string, number>>): Map<string, number> {
  const costOf = new Map<string, number>([
    [".", 1],
    ["#", Infinity],
  ]);
  for (let digit = 1; digit <= 9; digit++) costOf.set(String(digit), digit);
  for (const [character, cost] of entriesOf(legend, "legend")) {
    if ([...character].length !== 1) throw invalid("A key of the legend", "one character", character);
    costOf.set(character, checkAmount(cost, `legend[${show(character)}]`));
  }
  return costOf;
}

export function fieldsOfText(text: string, options: FromTextOptions): GridFields {
  if (typeof text !== "string") throw invalid("text", "a string", text);
  const { legend = {}, moves, corners } = checkFields(options, ["legend", "moves", "corners"], "fromText");
  const costOf = checkLegend(legend);
  const blanksCount = [...costOf.keys()].some((character) => character.trim() === "");
  const lines = text
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .map((line) => (blanksCount ? line : line.trim()));
  while (lines.at(-1) === "") lines.pop();
  const rows = lines.slice(lines.findIndex((line) => line !== "")).map((line) => [...line]);
  const fields = costsOfRows(rows, (character, x, y) => {
    const cost = costOf.get(character);
    if (cost !== undefined) return cost;
    throw new WayfareError("invalid-input", `${show(character)} at (${x}, ${y}) is not in the legend`);
  });
  return { ...fields, moves, corners };
}
