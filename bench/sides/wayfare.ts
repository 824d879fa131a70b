import type { Algorithm, Graph, Grid, Path, Query } from "wayfare";
import type { Side } from "../harness/race.js";

export function wayfareSide(map: Graph | Grid, algorithm: Algorithm): Side<Path> {
  const options: Query = { algorithm };
  return {
    name: `wayfare ${algorithm} on a ${"width" in map ? "grid" : "graph"}`,
    run: ({ from, to }) => map.findPath(from, to, options),
    read: (path) => path,
  };
}
