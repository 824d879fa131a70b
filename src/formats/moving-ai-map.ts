// The grid maps of the Moving AI benchmarks (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012): the lines
// "type octile", "height H", "width W" and "map", then H rows of W tiles, from the top.
import { checkFields } from "../base/checks.js";
import { show } from "../base/errors.js";
import { MAX_NODES } from "../base/limits.js";
import { type FileInput, READER_OPTIONS, type ReaderOptions, TextFile } from "../base/text/file.js";
import { LineScanner } from "../base/text/line-scanner.js";
import { Grid, type GridOptions } from "../index.js";
import { FORMATS } from "../records/identify/formats.js";
import { expecting } from "../records/identify/identify.js";

/** The options of `readMovingAiMap`. The defaults are the moves that scenarios assume. */
export type MovingAiMapOptions = GridOptions & ReaderOptions;

const LAND = 1;
const WATER = 2;
const WALL = 3;
const KIND_OF_LETTER = { ".": LAND, G: LAND, S: LAND, W: WATER, "@": WALL, O: WALL, T: WALL };

interface Tiles {
  width: number;
  height: number;
  /** `LAND`, `WATER` or `WALL`, row by row. */
  kinds: Uint8Array;
}

/**
 * Reads a Moving AI `.map` file. Ground (`.`, `G`) and swamp (`S`) cost 1; `@`, `O` and `T` are walls. Water (`W`) costs
 * 1 and can be left for land, but to a step from land it is a wall, also as a corner. The published lengths hold under
 * the default options.
 */
export function readMovingAiMap(input: FileInput, options: MovingAiMapOptions = {}): Grid {
  const { moves, corners } = checkFields(
    options,
    [...FORMATS["moving-ai"].options, ...READER_OPTIONS],
    "readMovingAiMap",
  );
  const file = new TextFile(input, "the Moving AI map", options);
  const tiles = expecting("moving-ai", file.source, () => readTiles(new LineScanner(file)));
  const { width, height, kinds } = tiles;

  const costs = new Float32Array(kinds.length);
  for (let cell = 0; cell < kinds.length; cell++) costs[cell] = kinds[cell] === WALL ? Infinity : 1;
  const grid = new Grid({ width, height, costs, moves, corners });
  try {
    if (kinds.includes(WATER)) fenceWater(grid, tiles, options);
  } catch (error) {
    grid.dispose();
    throw error;
  }
  return grid;
}

function readHeader(lines: LineScanner): { width: number; height: number } {
  let width: number | undefined;
  let height: number | undefined;
  for (;;) {
    if (!lines.nextLine()) throw lines.error('the file ends before its "map" line');
    if (lines.accept("map")) break;
    if (lines.accept("type")) lines.field("the type");
    else if (width === undefined && lines.accept("width")) width = lines.whole("the width", 1);
    else if (height === undefined && lines.accept("height")) height = lines.whole("the height", 1);
    else throw lines.unexpected('"type", "height", "width" and "map", once each');
    lines.checkLimit((width ?? 1) * (height ?? 1), MAX_NODES, "cells");
    lines.endLine();
  }
  lines.endLine();
  if (width === undefined) throw lines.error('no "width" line comes before "map"');
  if (height === undefined) throw lines.error('no "height" line comes before "map"');
  return { width, height };
}

function readTiles(lines: LineScanner): Tiles {
  const { width, height } = readHeader(lines);
  const kindOfByte = new Uint8Array(256);
  for (const [letter, kind] of Object.entries(KIND_OF_LETTER)) kindOfByte[letter.charCodeAt(0)] = kind;

  const kinds = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    if (!lines.nextLine()) throw lines.error(`the file ends after ${y} of its ${height} rows`);
    const row = lines.field("a row");
    for (let x = 0; x < row.length; x++) {
      const kind = kindOfByte[row[x]];
      if (kind === 0) {
        const [letter] = lines.textOf(row.subarray(x));
        throw lines.error(`${show(letter)} at (${x}, ${y}) is none of ${Object.keys(KIND_OF_LETTER).join(" ")}`);
      }
      if (x < width) kinds[y * width + x] = kind;
    }
    if (lines.hasField()) throw lines.error(`the row has a blank at (${row.length}, ${y})`);
    if (row.length !== width) throw lines.error(`the row has ${row.length} tiles, but the width is ${width}`);
  }
  if (lines.nextLine()) throw lines.error(`there are more rows than the height of ${height}`);
  return { width, height, kinds };
}

/** Forbids every step from land that would be illegal if water were a wall. */
function fenceWater(grid: Grid, tiles: Tiles, { moves = 8, corners = "never" }: MovingAiMapOptions): void {
  const { width, kinds } = tiles;
  const mostWallsBeside = { never: 0, "one-wall": 1, always: 2 }[corners];

  for (let from = 0; from < kinds.length; from++) {
    if (kinds[from] !== LAND || !touchesWater(tiles, from)) continue;
    for (const to of grid.neighbors(from)) {
      // A diagonal passes two cells: one in the row that it leaves, one in the row that it enters.
      const across = (to % width) - (from % width);
      const isDiagonal = moves === 8 && across !== 0 && to !== from + across;
      const wallsBeside = isDiagonal ? Number(kinds[from + across] !== LAND) + Number(kinds[to - across] !== LAND) : 0;
      if (kinds[to] === WATER || wallsBeside > mostWallsBeside) grid.allowStep(from, to, false);
    }
  }
}

/** Whether there is water at a side or a corner of the cell. */
function touchesWater({ width, height, kinds }: Tiles, cell: number): boolean {
  const cellX = cell % width;
  const cellY = (cell - cellX) / width;
  for (let y = Math.max(cellY - 1, 0); y <= Math.min(cellY + 1, height - 1); y++) {
    for (let x = Math.max(cellX - 1, 0); x <= Math.min(cellX + 1, width - 1); x++) {
      if (kinds[y * width + x] === WATER) return true;
    }
  }
  return false;
}
