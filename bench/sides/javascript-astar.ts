import type { EditableSide } from "../harness/edited.js";
import { costRowsOf, type Moves, type Tiles } from "../maps/tiles.js";
import { loadAlone } from "./load.js";

/** The library's x is the index of a row, and its y that of a column. A wall has weight 0. */
type Cell = { x: number; y: number; weight: number };
type Heuristic = (from: Cell, to: Cell) => number;

interface CellGraph {
  nodes: Cell[];
  grid: Cell[][];
  neighbors(cell: Cell): Cell[];
  markDirty(cell: Cell): void;
}

interface Library {
  Graph: new (rows: number[][], options: { diagonal: boolean }) => CellGraph;
  astar: {
    search(graph: CellGraph, from: Cell, to: Cell, options: { heuristic: Heuristic }): Cell[];
    heuristics: Record<"manhattan" | "diagonal", Heuristic>;
  };
}

/** The library's own diagonals always cut corners. This takes the place of its method, and lists no more cells. */
function neighborsCuttingNoCorner(this: CellGraph, { x, y }: Cell): Cell[] {
  const { grid } = this;
  const row = grid[x];
  const hasLeft = y > 0 && row[y - 1].weight !== 0;
  const hasRight = y + 1 < row.length && row[y + 1].weight !== 0;
  const cells: Cell[] = [];
  if (hasLeft) cells.push(row[y - 1]);
  if (hasRight) cells.push(row[y + 1]);
  for (let next = x - 1; next <= x + 1; next += 2) {
    if (next < 0 || next === grid.length || grid[next][y].weight === 0) continue;
    cells.push(grid[next][y]);
    if (hasLeft) cells.push(grid[next][y - 1]);
    if (hasRight) cells.push(grid[next][y + 1]);
  }
  return cells;
}

/** A load for each scale of the heuristic. */
const libraries = new Map<number, Library>();

/** The heuristic takes each cell to cost `scale`. Paths are the cheapest if no cell costs less. */
export function javascriptAstarSide(tiles: Tiles, moves: Moves, scale = 1): EditableSide<Cell[]> {
  if (!libraries.has(scale)) libraries.set(scale, loadAlone<Library>("javascript-astar"));
  const { Graph, astar } = libraries.get(scale)!;
  const graph = new Graph(costRowsOf(tiles), { diagonal: moves === 8 });
  if (moves === 8 && tiles.costs.includes(Infinity)) graph.neighbors = neighborsCuttingNoCorner;
  const distance = astar.heuristics[moves === 8 ? "diagonal" : "manhattan"];
  const options = { heuristic: scale === 1 ? distance : (from: Cell, to: Cell) => scale * distance(from, to) };
  return {
    name: scale === 1 ? "javascript-astar" : `javascript-astar, heuristic × ${scale}`,
    peer: true,
    setCost(cell, cost) {
      graph.nodes[cell].weight = cost === Infinity ? 0 : cost;
    },
    run({ from, to }) {
      const path = astar.search(graph, graph.nodes[from], graph.nodes[to], options);
      // Version 0.4.1 leaves the source closed, which later searches would take for a wall.
      graph.markDirty(graph.nodes[from]);
      return path;
    },
    read: (path, { from }) => ({ nodes: path.length ? [from, ...path.map(({ x, y }) => x * tiles.width + y)] : [] }),
  };
}
