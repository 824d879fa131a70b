import type { Algorithm, Graph, Grid, Path, Point, Query } from "wayfare";
import type { EditableSide } from "../harness/edited.js";
import type { Side } from "../harness/race.js";

export function wayfareSide(map: Graph | Grid, algorithm: Algorithm, query: Query = {}): Side<Path> {
  const options: Query = { ...query, algorithm };
  return {
    name: `wayfare ${algorithm} on a ${"width" in map ? "grid" : "graph"}`,
    approximate: algorithm === "hpa",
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
    approximate: algorithm === "hpa",
    run({ from, to }) {
      const { points, cost } = grid.findPath(from, to, options);
      return { points, cost };
    },
    read: ({ points, cost }) => ({ nodes: points.map(({ x, y }) => y * width + x), cost }),
  };
}

/** Lets a course edit the grid that `side` searches. */
export function editable<Answer>(grid: Grid, side: Side<Answer>): EditableSide<Answer> {
  const { width } = grid;
  return { ...side, defersWork: true, setCost: (cell, cost) => grid.setCost(cell % width, (cell / width) | 0, cost) };
}
