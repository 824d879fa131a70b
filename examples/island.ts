// Routes across a small island and draws the path in the terminal. Run it with `npm start`.
import { Grid, PathFlags, PathMethod, type Path } from "wayfare";

// "." is grass, "~" is marsh, which costs five times as much, and "#" is rock.
const ISLAND = `
..........#...................##........
..........#......~~~~~~.......##........
...####...#....~~~~~~~~~~.....##...###..
......#...#...~~~~~~~~~~~~..........#...
......#...#....~~~~~~~~~~~~...#######...
......#.........~~~~~~~~~~~~..#.........
..#####...#......~~~~~~~~~~~..#...######
..........#........~~~~~~~~~..#.........
..........######......~~~~~~~~#######...
..............................#.........
`.trim();

const camp = { x: 3, y: 4 };
const harbour = { x: 33, y: 9 };

const grid = Grid.fromText(ISLAND, { legend: { ".": 1, "~": 5, "#": Infinity } });
const path = grid.findPath(camp, harbour);
grid.dispose();

console.log(`\nThe cheapest path from A to B (. grass, ~ marsh, # rock)\n\n${draw(path)}\n`);
console.log(`${path.status}: ${path.nodes.length} cells, ${path.expanded} expanded\n\n${describe(path)}\n`);

function draw({ points }: Path): string {
  const highlight = (mark: string): string => (process.stdout.hasColors?.() ? `\x1b[1;32m${mark}\x1b[0m` : mark);
  const rows = ISLAND.split("\n").map((row) => [...row]);
  for (const { x, y } of points) rows[y][x] = highlight("o");
  rows[camp.y][camp.x] = highlight("A");
  rows[harbour.y][harbour.x] = highlight("B");
  return rows.map((row) => row.join(" ")).join("\n");
}

function describe({ info }: Path): string {
  return [
    "PathInformation",
    `  origin       ${info.origin}`,
    `  destination  ${info.destination}`,
    `  distance     ${info.distance.toFixed(2)}`,
    `  duration     ${info.duration.toFixed(2)}`,
    `  totalCost    ${info.totalCost.toFixed(2)}`,
    `  methods      ${namesOf(info.methods, PathMethod)}`,
    `  state        ${namesOf(info.state, PathFlags)}`,
  ].join("\n");
}

function namesOf(bits: number, flags: Record<string, number>): string {
  const names = Object.keys(flags).filter((name) => bits & flags[name]);
  return names.join(" | ");
}
