// Positions and lengths. The trigonometry is compiled in, so that every host gets the same bits.
import { Position } from "../search/estimate";
import { Values } from "../values";
import { Graph } from "./graph";

/** The mean radius, in metres. */
@shared export const EARTH_RADIUS: f64 = 6371008.8;
const RADIANS: f64 = Math.PI / 180;

/** Turns rows of (x, y, anything), as users give them, into positions. */
export function toPositions(graph: Graph, rows: Values<f64>, first: i32, end: i32): void {
  for (let row = first; row < end; row++) {
    const position = changetype<Position>(rows.addressOf(row * 3));
    position.z = 0;
    if (!graph.geographic) continue;
    const longitude = position.x * RADIANS;
    const latitude = position.y * RADIANS;
    const ring = EARTH_RADIUS * Math.cos(latitude);
    position.x = ring * Math.cos(longitude);
    position.y = ring * Math.sin(longitude);
    position.z = EARTH_RADIUS * Math.sin(latitude);
  }
}

export function spanOf(graph: Graph, edge: i32): f64 {
  return spanBetween(graph, graph.from[edge], graph.to[edge]);
}

/** The straight line through space between two nodes, as the estimate measures it. */
export function spanBetween(graph: Graph, from: i32, to: i32): f64 {
  const a = graph.positionOf(from);
  const b = graph.positionOf(to);
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const dz = a.z - b.z;
  return sqrt(dx * dx + dy * dy + dz * dz);
}

/** The distance over the ground that a span stands for. */
export function distanceOfSpan(graph: Graph, span: f64): f64 {
  return graph.geographic ? 2 * EARTH_RADIUS * Math.asin(min(span / (2 * EARTH_RADIUS), 1)) : span;
}

export function spanOfDistance(graph: Graph, distance: f64): f64 {
  if (!graph.geographic) return distance;
  return distance < Math.PI * EARTH_RADIUS
    ? 2 * EARTH_RADIUS * Math.sin(distance / (2 * EARTH_RADIUS))
    : 4 * EARTH_RADIUS;
}
