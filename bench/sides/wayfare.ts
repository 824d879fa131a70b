import type { Graph, Grid, Path } from "wayfare";
import type { Side } from "../harness/race.js";

type Algorithm = NonNullable<NonNullable<Parameters<Graph["findPath"]>[2]>["algorithm"]>;

export function wayfareSide(map: Graph | Grid, algorithm: Algorithm): Side<Path> {
  const options = { algorithm };
  return {
    name: `wayfare ${algorithm} on a ${"width" in map ? "grid" : "graph"}`,
    run: ({ from, to }) => map.findPath(from, to, options),
    read: (path) => path,
  };
}
