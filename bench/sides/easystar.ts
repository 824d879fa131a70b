import EasyStar from "easystarjs";
import type { Side } from "../harness/race.js";
import { costRowsOf, type Moves, type Tiles } from "../maps/tiles.js";

type Cells = { x: number; y: number }[] | null;

/** With diagonals EasyStar overestimates, so many of its paths are not the cheapest. */
export function easyStarSide(tiles: Tiles, moves: Moves = 8): Side<Cells> {
  const { width } = tiles;
  const finder = new EasyStar.js();
  finder.setGrid(costRowsOf(tiles));
  const kinds = [...new Set(tiles.costs)].filter(Number.isFinite);
  finder.setAcceptableTiles(kinds);
  for (const cost of kinds) finder.setTileCost(cost, cost);
  if (moves === 8) finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return {
    name: "EasyStar",
    peer: true,
    run({ from, to }) {
      let answer: Cells = null;
      finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, (path) => (answer = path));
      finder.calculate();
      return answer;
    },
    read: (path) => ({ nodes: path?.map(({ x, y }) => y * width + x) ?? [] }),
  };
}
