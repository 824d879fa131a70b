import EasyStar from "easystarjs";
import type { Side } from "../harness/race.js";
import { matrixOf, type Tiles } from "../maps/tiles.js";

type Cells = { x: number; y: number }[] | null;

/** With diagonals EasyStar overestimates, so many of its paths are not the cheapest. */
export function easyStarSide(tiles: Tiles): Side<Cells> {
  const { width } = tiles;
  const finder = new EasyStar.js();
  finder.setGrid(matrixOf(tiles));
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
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
