import type { Network } from "../maps/network.js";

const EARTH_RADIUS = 6_371_000;
const RADIANS = Math.PI / 180;

/**
 * Each node as x, y, z, so that a straight line takes no trigonometry. The first node is the origin, which leaves
 * float32's precision to the map itself.
 */
export function pointsOf({ nodeCount, x, y, geographic }: Network): Float32Array {
  const points = new Float32Array(3 * nodeCount);
  const place = geographic ? onEarth : onPlane;
  const origin = place(x[0], y[0]);
  for (let node = 0; node < nodeCount; node++) {
    const point = place(x[node], y[node]);
    for (let axis = 0; axis < 3; axis++) points[3 * node + axis] = point[axis] - origin[axis];
  }
  return points;
}

function onPlane(x: number, y: number): number[] {
  return [x, y, 0];
}

function onEarth(longitude: number, latitude: number): number[] {
  const radius = EARTH_RADIUS * Math.cos(latitude * RADIANS);
  const height = EARTH_RADIUS * Math.sin(latitude * RADIANS);
  return [radius * Math.cos(longitude * RADIANS), radius * Math.sin(longitude * RADIANS), height];
}

export function distanceBetween(points: Float32Array, a: number, b: number): number {
  const dx = points[3 * a] - points[3 * b];
  const dy = points[3 * a + 1] - points[3 * b + 1];
  const dz = points[3 * a + 2] - points[3 * b + 2];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** Cost per straight-line distance: the least of any edge, which is an admissible scale for the heuristic, and that of all. */
export function costPerDistance({ from, to, cost }: Network, points: Float32Array): { least: number; mean: number } {
  let least = Infinity;
  let totalCost = 0;
  let totalDistance = 0;
  for (let edge = 0; edge < cost.length; edge++) {
    const distance = distanceBetween(points, from[edge], to[edge]);
    if (distance > 0) least = Math.min(least, cost[edge] / distance);
    totalCost += cost[edge];
    totalDistance += distance;
  }
  return { least, mean: totalCost / totalDistance };
}
