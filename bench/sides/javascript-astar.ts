import type { Side } from "../harness/race.js";
import { costRowsOf, type Moves, type Tiles } from "../maps/tiles.js";
import { loadAlone } from "./load.js";

/** The library's x is the index of a row, and its y that of a column. */
type Cell = { x: number; y: number };
type Heuristic = (from: Cell, to: Cell) => number;

interface CellGraph {
  nodes: Cell[];
  markDirty(cell: Cell): void;
}

interface Library {
  Graph: new (rows: number[][], options: { diagonal: boolean }) => CellGraph;
  astar: {
    search(graph: CellGraph, from: Cell, to: Cell, options: { heuristic: Heuristic }): Cell[];
    heuristics: Record<"manhattan" | "diagonal", Heuristic>;
  };
}

const { Graph, astar } = loadAlone<Library>("javascript-astar");

/** Its diagonals always cut corners, so with 8 moves it serves only maps without walls. */
export function javascriptAstarSide(tiles: Tiles, moves: Moves): Side<Cell[]> {
  const graph = new Graph(costRowsOf(tiles), { diagonal: moves === 8 });
  const options = { heuristic: astar.heuristics[moves === 8 ? "diagonal" : "manhattan"] };
  return {
    name: "javascript-astar",
    peer: true,
    run({ from, to }) {
      const path = astar.search(graph, graph.nodes[from], graph.nodes[to], options);
      // Version 0.4.1 leaves the source closed, which later searches would take for a wall.
      graph.markDirty(graph.nodes[from]);
      return path;
    },
    read: (path, { from }) => ({ nodes: path.length ? [from, ...path.map(({ x, y }) => x * tiles.width + y)] : [] }),
  };
}
