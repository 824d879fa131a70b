import EasyStar from "easystarjs";
import type { EditableSide } from "../harness/edited.js";
import { costRowsOf, type Moves, type Tiles } from "../maps/tiles.js";

type Cells = { x: number; y: number }[] | null;

/** With diagonals EasyStar overestimates, so many of its paths are not the cheapest. */
export function easyStarSide(tiles: Tiles, moves: Moves = 8): EditableSide<Cells> {
  const { width } = tiles;
  const finder = new EasyStar.js();
  // Tiles are whole numbers, which it looks up fastest, and 0 is a wall. It scans the list of tiles, so cost 1 is first.
  const tileOfCost = new Map<number, number>();
  function tileOf(cost: number): number {
    if (cost === Infinity) return 0;
    if (!tileOfCost.has(cost)) {
      tileOfCost.set(cost, tileOfCost.size + 1);
      finder.setTileCost(tileOfCost.size, cost);
      finder.setAcceptableTiles([...tileOfCost.values()]);
    }
    return tileOfCost.get(cost)!;
  }
  tileOf(1);
  const rows = costRowsOf(tiles).map((row) => Array.from(row, (cost) => tileOf(cost || Infinity)));
  finder.setGrid(rows);
  if (moves === 8) finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return {
    name: "EasyStar",
    peer: true,
    setCost(cell, cost) {
      rows[(cell / width) | 0][cell % width] = tileOf(cost);
    },
    run({ from, to }) {
      let answer: Cells = null;
      finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, (path) => (answer = path));
      finder.calculate();
      return answer;
    },
    read: (path) => ({ nodes: path?.map(({ x, y }) => y * width + x) ?? [] }),
  };
}
