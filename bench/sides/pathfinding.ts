import { collectGarbage } from "../harness/memory.js";
import type { Side } from "../harness/race.js";
import { matrixOf, type Tiles } from "../maps/tiles.js";
import { loadAlone } from "./load.js";

type Cells = [x: number, y: number][];

interface PeerNode {
  x: number;
  y: number;
  opened?: boolean;
}

interface PeerGrid {
  nodes: PeerNode[][];
}

type FinderClass = new (options: object) => {
  findPath(fromX: number, fromY: number, toX: number, toY: number, grid: PeerGrid): Cells;
};

/** The part of PathFinding.js in use; it ships no types. */
interface PathFindingJs {
  Grid: new (matrix: number[][]) => PeerGrid;
  Node: new (x: number, y: number) => PeerNode;
  AStarFinder: FinderClass;
  JumpPointFinder: FinderClass;
  DiagonalMovement: { OnlyWhenNoObstacles: number };
  Heuristic: { octile: unknown };
}

const LIBRARIES = {
  "A*": loadAlone<PathFindingJs>("pathfinding"),
  JPS: loadAlone<PathFindingJs>("pathfinding"),
};

/**
 * A search spoils its grid, so users clone one for each. Here the spoiled nodes are replaced, untimed, which gives the
 * same fresh grid without charging the search for a clone's garbage.
 */
export function pathfindingSide(tiles: Tiles, algorithm: "A*" | "JPS"): Side<Cells> {
  const { Grid, Node, AStarFinder, JumpPointFinder, DiagonalMovement, Heuristic } = LIBRARIES[algorithm];
  const options = { diagonalMovement: DiagonalMovement.OnlyWhenNoObstacles, heuristic: Heuristic.octile };
  const finder = new (algorithm === "A*" ? AStarFinder : JumpPointFinder)(options);
  const { width } = tiles;
  const grid = new Grid(matrixOf(tiles));
  return {
    name: `PathFinding.js ${algorithm}`,
    peer: true,
    before() {
      for (const row of grid.nodes) for (const { x, y, opened } of row) if (opened) row[x] = new Node(x, y);
      // Two collections move the new nodes to the old generation, or the search would pay for that.
      collectGarbage({ type: "minor" });
      collectGarbage({ type: "minor" });
    },
    run: ({ from, to }) => finder.findPath(from % width, (from / width) | 0, to % width, (to / width) | 0, grid),
    read: (path) => ({ nodes: path.map(([x, y]) => y * width + x) }),
  };
}
