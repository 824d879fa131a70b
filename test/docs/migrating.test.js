// What the tables of docs/migrating.md say of the other libraries.
import EasyStar from "easystarjs";
import PF from "pathfinding";
import { expect, it } from "vitest";
import { Grid } from "wayfare";

/** Every 2 by 2 matrix whose top-left and bottom-right cells are open. */
const CORNERS = [0, 1, 2, 3].map((walls) => [
  [0, walls & 1],
  [walls >> 1, 0],
]);

const cellCounts = (options) => CORNERS.map((matrix) => Grid.fromMatrix(matrix, options).findPath(0, 3).points.length);

function askEasyStar(matrix, calls, end = 1) {
  const finder = new EasyStar.js();
  finder.setGrid(matrix);
  finder.setAcceptableTiles([0]);
  for (const call of ["enableSync", ...calls]) finder[call]();
  let answer;
  finder.findPath(0, 0, end, end, (path) => (answer = path));
  finder.calculate();
  return answer;
}

it.each([
  [{}, { moves: 4 }],
  [{ allowDiagonal: true, dontCrossCorners: true }, {}],
  [{ allowDiagonal: true }, { corners: "one-wall" }],
  [{ diagonalMovement: PF.DiagonalMovement.Always }, { corners: "always" }],
])("PathFinding.js's %j is %j", (theirs, ours) => {
  const paths = CORNERS.map((matrix) => new PF.AStarFinder(theirs).findPath(0, 0, 1, 1, new PF.Grid(matrix)));
  expect(paths.map(({ length }) => length)).toEqual(cellCounts(ours));
});

it.each([
  [[], { moves: 4 }],
  [["enableDiagonals"], { corners: "always" }],
  [["enableDiagonals", "disableCornerCutting"], {}],
])("EasyStar's %j is %j", (calls, ours) => {
  expect(CORNERS.map((matrix) => askEasyStar(matrix, calls)?.length ?? 0)).toEqual(cellCounts(ours));
});

it("both start in a wall, where wayfare needs avoid", () => {
  const matrix = [
    [1, 0],
    [0, 0],
  ];
  expect(new PF.AStarFinder().findPath(0, 0, 1, 1, new PF.Grid(matrix))).toHaveLength(3);
  expect(askEasyStar(matrix, [])).toHaveLength(3);
  expect(Grid.fromMatrix(matrix).findPath(0, 3).status).toBe("unreachable");
  expect(Grid.fromMatrix(CORNERS[0]).findPath(0, 3, { avoid: [0] }).status).toBe("found");
});

it("EasyStar gives null for no path, and no cell for a path to the start", () => {
  expect([askEasyStar(CORNERS[3], []), askEasyStar(CORNERS[3], [], 0)]).toEqual([null, []]);
});
