import type PathFinder from "geojson-path-finder";
import type { Side } from "../harness/race.js";
import { loadAlone } from "./load.js";

export type Streets = ConstructorParameters<typeof PathFinder>[0];
type Finder = PathFinder<unknown, Streets["features"][number]["properties"]>;

const Library = loadAlone<{ default: typeof PathFinder }>("geojson-path-finder").default;

/** It rounds vertices to its tolerance. The default, about a metre, would join lines that do not meet. */
export function buildFinder(streets: Streets): Finder {
  return new Library(streets, { tolerance: 1e-9 });
}

/** It finds a path only between vertices, so those are what both sides are asked for. */
export function finderSide(
  finder: Finder,
  positions: number[][],
  nodeAt: (position: number[]) => number,
): Side<ReturnType<Finder["findPath"]>> {
  const pointOf = (node: number) => ({
    type: "Feature" as const,
    properties: {},
    geometry: { type: "Point" as const, coordinates: positions[node] },
  });
  return {
    name: "geojson-path-finder",
    peer: true,
    run: ({ from, to }) => finder.findPath(pointOf(from), pointOf(to)),
    read: (answer) => ({ nodes: (answer?.path ?? []).map(nodeAt).filter((node, i, nodes) => node !== nodes[i - 1]) }),
  };
}
