// Draws the README's picture: a flow field over generated hex country, and four agents' paths through it.
import { writeFileSync } from "node:fs";
import { Grid } from "wayfare";
import { toSvg } from "wayfare/formats";

const [WIDTH, HEIGHT] = [72, 24];

/** Rolling ground from crossed waves: its tops are rock and its hollows marsh. */
function costAt(x: number, y: number): number {
  const level = Math.sin(x / 2.6 + 1.8 * Math.sin(y / 3.7)) + Math.sin(y / 2.1 + 1.6 * Math.sin(x / 5.3 + 1));
  return level > 0.8 ? Infinity : level < -1.2 ? 4 : 1;
}

const costs = Array.from({ length: WIDTH * HEIGHT }, (_, cell) => costAt(cell % WIDTH, Math.floor(cell / WIDTH)));
const grid = new Grid({ width: WIDTH, height: HEIGHT, costs, moves: "hex-odd-r" });

const goal = { x: 31, y: 12 };
const starts = [
  { x: 1, y: 9 },
  { x: 11, y: 22 },
  { x: 70, y: 2 },
  { x: 68, y: 22 },
];
// A start that is in rock, or cut off, moves to the nearest cell that is not.
const paths = starts.map((start) => grid.findPath(grid.findPath(goal, start, { closest: true }).points.at(-1)!, goal));

const field = grid.fieldTo(goal, { maxCost: 20 });
const svg = toSvg(grid, { paths, field, size: 800, title: "Four cheapest paths to one goal on a hex grid" });
writeFileSync(new URL("../docs/picture.svg", import.meta.url), svg);
