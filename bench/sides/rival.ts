import type { Side } from "../harness/race.js";
import { RivalGraph } from "../rival/graph.js";
import type { RivalGrid } from "../rival/grid.js";
import type { RivalAlgorithm, RivalPath } from "../rival/search.js";

export function rivalSide(map: RivalGraph | RivalGrid, algorithm: RivalAlgorithm): Side<RivalPath> {
  return {
    name: `JavaScript ${map instanceof RivalGraph ? "graph" : "grid"} ${algorithm === "astar" ? "A*" : "Dijkstra"}`,
    run: ({ from, to }) => map.findPath(from, to, algorithm),
    read: (path) => path,
  };
}
