// A reference for snapping on a geographic graph, by a scan of all edges.
import type { Point } from "wayfare";
import type { Network } from "../maps/network.js";

type Vector = [x: number, y: number, z: number];

const EARTH_RADIUS = 6_371_008.8;
const RADIANS = Math.PI / 180;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const norm = (a: Vector): number => Math.sqrt(dot(a, a));
const angleBetween = (a: Vector, b: Vector): number => Math.atan2(norm(cross(a, b)), dot(a, b));

function unitVectorOf({ x, y }: Point): Vector {
  const radius = Math.cos(y * RADIANS);
  return [radius * Math.cos(x * RADIANS), radius * Math.sin(x * RADIANS), Math.sin(y * RADIANS)];
}

/** The angle from `point` to the nearest point of the shorter arc between `a` and `b`. */
function angleToArc(point: Vector, a: Vector, b: Vector): number {
  const normal = cross(a, b);
  const isBeside = dot(cross(a, point), normal) > 0 && dot(cross(point, b), normal) > 0;
  if (isBeside) return Math.asin(Math.abs(dot(point, normal)) / norm(normal));
  return Math.min(angleBetween(point, a), angleBetween(point, b));
}

export function metresBetween(a: Point, b: Point): number {
  return EARTH_RADIUS * angleBetween(unitVectorOf(a), unitVectorOf(b));
}

/** Returns a function that gives the distance from a point to the nearest edge. */
export function metresToEdges({ x, y, from, to }: Network): (point: Point) => number {
  const nodes = Array.from(x, (_, node) => unitVectorOf({ x: x[node], y: y[node] }));
  const longest = from.reduce((most, tail, edge) => Math.max(most, angleBetween(nodes[tail], nodes[to[edge]])), 0);
  const cosines = new Float64Array(nodes.length);
  return (point) => {
    const vector = unitVectorOf(point);
    for (let node = 0; node < nodes.length; node++) cosines[node] = dot(vector, nodes[node]);
    let nearestTail = from[0];
    for (let edge = 0; edge < from.length; edge++)
      if (cosines[from[edge]] > cosines[nearestTail]) nearestTail = from[edge];
    let least = angleBetween(vector, nodes[nearestTail]);
    // A nearer edge has its tail within one edge's length of that distance.
    const leastCosine = least + longest < Math.PI ? Math.cos(least + longest) : -Infinity;
    for (let edge = 0; edge < from.length; edge++) {
      if (cosines[from[edge]] < leastCosine) continue;
      least = Math.min(least, angleToArc(vector, nodes[from[edge]], nodes[to[edge]]));
    }
    return EARTH_RADIUS * least;
  };
}
