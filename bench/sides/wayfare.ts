import type { Algorithm, Graph, Grid, Path, Point, Query } from "wayfare";
import type { Side } from "../harness/race.js";

export function wayfareSide(map: Graph | Grid, algorithm: Algorithm): Side<Path> {
  const options: Query = { algorithm };
  return {
    name: `wayfare ${algorithm} on a ${"width" in map ? "grid" : "graph"}`,
    run: ({ from, to }) => map.findPath(from, to, options),
    read: (path) => path,
  };
}

/** For a race against a peer that returns points. A path makes its points when first read, so that is timed too. */
export function wayfarePointsSide(grid: Grid, algorithm: Algorithm): Side<{ points: Point[]; cost: number }> {
  const options: Query = { algorithm };
  const { width } = grid;
  return {
    name: `wayfare ${algorithm} with points`,
    run({ from, to }) {
      const { points, cost } = grid.findPath(from, to, options);
      return { points, cost };
    },
    read: ({ points, cost }) => ({ nodes: points.map(({ x, y }) => y * width + x), cost }),
  };
}
