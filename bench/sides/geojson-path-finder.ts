import type PathFinder from "geojson-path-finder";
import type { Side } from "../harness/race.js";
import { loadAlone } from "./load.js";

export type Streets = ConstructorParameters<typeof PathFinder>[0];
type Finder = PathFinder<unknown, Streets["features"][number]["properties"]>;

const EARTH_RADIUS = 6_371_008.8;
const Library = loadAlone<{ default: typeof PathFinder }>("geojson-path-finder").default;

/** The costs of a segment in its two directions. Infinity closes one. */
type Weigh = (metres: number, properties: Record<string, number>) => { forward: number; backward: number };

/** It rounds vertices to its tolerance. The default, about a metre, would join lines that do not meet. */
export function buildFinder(streets: Streets, weigh?: Weigh): Finder {
  const weight = (a: number[], b: number[], properties: unknown): ReturnType<Weigh> =>
    weigh!(metresBetween(a, b), properties as Record<string, number>);
  return new Library(streets, { tolerance: 1e-9, ...(weigh && { weight }) });
}

export function metresBetween(a: number[], b: number[]): number {
  const [ax, ay, bx, by] = [a[0], a[1], b[0], b[1]].map((degrees) => (degrees * Math.PI) / 180);
  const haversine = Math.sin((by - ay) / 2) ** 2 + Math.cos(ay) * Math.cos(by) * Math.sin((bx - ax) / 2) ** 2;
  return 2 * EARTH_RADIUS * Math.asin(Math.sqrt(haversine));
}

export function pointFeatureOf(coordinates: number[]): Parameters<Finder["findPath"]>[0] {
  return { type: "Feature", properties: {}, geometry: { type: "Point", coordinates } };
}

/** It finds a path only between vertices, so those are what both sides are asked for. */
export function finderSide(
  finder: Finder,
  positions: number[][],
  nodeAt: (position: number[]) => number,
): Side<ReturnType<Finder["findPath"]>> {
  return {
    name: "geojson-path-finder",
    peer: true,
    run: ({ from, to }) => finder.findPath(pointFeatureOf(positions[from]), pointFeatureOf(positions[to])),
    read: (answer) => ({ nodes: (answer?.path ?? []).map(nodeAt).filter((node, i, nodes) => node !== nodes[i - 1]) }),
  };
}
