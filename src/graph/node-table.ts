import { invalid } from "../base/errors.js";
import { MAX_FLOAT32 } from "../base/limits.js";
import type { Geometry, Route } from "../search/route.js";
import type { Point } from "../search/types.js";
import { Keys } from "../records/keys.js";

/** Whether a value can be the x or the y of a node or a point. */
export function isCoordinate(value: unknown, axis: "x" | "y", geographic: boolean): value is number {
  return typeof value === "number" && Math.abs(value) <= (!geographic ? MAX_FLOAT32 : axis === "x" ? 360 : 90);
}

export function checkCoordinate(value: unknown, axis: "x" | "y", geographic: boolean, owner: string): number {
  if (isCoordinate(value, axis, geographic)) return value;
  const degrees = axis === "x" ? "a longitude from -360 to 360" : "a latitude from -90 to 90";
  throw invalid(`The ${axis} of ${owner}`, geographic ? degrees : "a number from -3.4e38 to 3.4e38", value);
}

/** The keys and coordinates of a graph's nodes, as they were given. Nodes are only ever added. */
export class NodeTable implements Geometry {
  keys = new Keys();
  /** x and y of each node, with room to spare; missing if the graph has no coordinates. */
  coordinates: Float64Array | undefined;

  /** Sets the coordinates of a node that comes after all others. */
  place(node: number, { x, y }: Point): void {
    let { coordinates } = this;
    if (!coordinates || coordinates.length < 2 * node + 2) {
      coordinates = new Float64Array(4 * node + 2);
      coordinates.set(this.coordinates ?? []);
    }
    coordinates[2 * node] = x;
    coordinates[2 * node + 1] = y;
    this.coordinates = coordinates;
  }

  pointOf(node: number): Point | undefined {
    return this.coordinates && { x: this.coordinates[2 * node], y: this.coordinates[2 * node + 1] };
  }

  /** Among nodes that have keys, one that has none goes by its id. */
  keysOf(nodes: Int32Array): string[] {
    const keys = Array.from(nodes, (node) => this.keys.keyOf(node));
    return keys.some((key) => key !== undefined) ? keys.map((key, i) => key ?? String(nodes[i])) : [];
  }

  pointsOf({ nodes, start, end }: Route): Point[] {
    if (!this.coordinates) return [];
    const points = start ? [{ ...start.point }] : [];
    for (const node of nodes) points.push(this.pointOf(node)!);
    if (end) points.push({ ...end.point });
    return points;
  }
}
