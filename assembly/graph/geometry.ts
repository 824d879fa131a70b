// Geometry on the plane or the globe. It works on positions in space, so neither the poles nor longitude 180 are
// special. Each segment of an edge is a straight line, or on the globe the shorter arc of a great circle. A chord is the
// straight line through space, and a distance is measured over the ground.
//
// The trigonometry is compiled in, so that every host gets the same bits.
import { Position } from "../search/position";
import { Graph } from "./graph";

/** The mean radius, in metres. */
export const EARTH_RADIUS: f64 = 6371008.8;
const RADIANS: f64 = Math.PI / 180;

/** Turns an x and a y, as users give them, into a position. */
export function toPosition(graph: Graph, position: Position): void {
  position.z = 0;
  if (!graph.geographic) return;
  const longitude = position.x * RADIANS;
  const latitude = position.y * RADIANS;
  const fromAxis = EARTH_RADIUS * Math.cos(latitude);
  position.set(fromAxis * Math.cos(longitude), fromAxis * Math.sin(longitude), EARTH_RADIUS * Math.sin(latitude));
}

/** `toPosition` for the nodes from `first` on. */
export function placeNodes(graph: Graph, first: i32, end: i32): void {
  for (let node = first; node < end; node++) toPosition(graph, graph.positionOf(node));
}

/** The same for bends. */
export function placeBends(graph: Graph, first: i32, end: i32): void {
  for (let bend = first; bend < end; bend++) toPosition(graph, graph.bends.record<Position>(bend));
}

@inline export function chordOfEdge(graph: Graph, edge: i32): f64 {
  return graph.positionOf(graph.from[edge]).distanceTo(graph.positionOf(graph.to[edge]));
}

export function chordBetween(graph: Graph, from: i32, to: i32): f64 {
  return graph.positionOf(from).distanceTo(graph.positionOf(to));
}

export function distanceOf(graph: Graph, chord: f64): f64 {
  return graph.geographic ? 2 * EARTH_RADIUS * Math.asin(min(chord / (2 * EARTH_RADIUS), 1)) : chord;
}

export function chordOf(graph: Graph, distance: f64): f64 {
  if (!graph.geographic) return distance;
  if (distance >= Math.PI * EARTH_RADIUS) return 4 * EARTH_RADIUS;
  return 2 * EARTH_RADIUS * Math.sin(distance / (2 * EARTH_RADIUS));
}

export function lengthOfSegment(graph: Graph, edge: i32, segment: i32): f64 {
  return distanceOf(graph, graph.startOfSegment(edge, segment).distanceTo(graph.endOfSegment(edge, segment)));
}

function lengthOfSegments(graph: Graph, edge: i32, count: i32): f64 {
  let length: f64 = 0;
  for (let segment = 0; segment < count; segment++) length += lengthOfSegment(graph, edge, segment);
  return length;
}

/** The distance along an edge's shape, whatever its `length` says. */
@inline export function lengthOfShape(graph: Graph, edge: i32): f64 {
  const count = graph.bendCountOf(edge);
  return count > 0 ? lengthOfSegments(graph, edge, count + 1) : distanceOf(graph, chordOfEdge(graph, edge));
}

@inline function magnitudeOf(position: Position): f64 {
  return sqrt(position.x * position.x + position.y * position.y + position.z * position.z);
}

/** Positions this near to each other count as one. */
function toleranceAt(position: Position): f64 {
  return 1e-13 * magnitudeOf(position);
}

/** The longest chord from `target` that counts as equal to `chord`. */
export function withTolerance(chord: f64, target: Position): f64 {
  return chord * (1 + 1e-12) + toleranceAt(target);
}

/** On the globe, moves a position straight up or down to the surface. The very centre goes to a pole. */
export function moveToSurface(graph: Graph, position: Position): void {
  if (!graph.geographic) return;
  const factor = EARTH_RADIUS / magnitudeOf(position);
  if (factor < Infinity) position.set(position.x * factor, position.y * factor, position.z * factor);
  else position.set(0, 0, EARTH_RADIUS);
}

function nearestOnSegment(graph: Graph, a: Position, b: Position, target: Position, into: Position): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const dz = b.z - a.z;
  // The offset is from the segment's middle, in units of its chord.
  const x = a.x + 0.5 * dx;
  const y = a.y + 0.5 * dy;
  const z = a.z + 0.5 * dz;
  let offset = ((target.x - x) * dx + (target.y - y) * dy + (target.z - z) * dz) / (dx * dx + dy * dy + dz * dz);
  // Seen from the Earth's centre, the chord and the arc are one.
  if (graph.geographic) offset /= max((target.x * x + target.y * y + target.z * z) / (x * x + y * y + z * z), 0);
  if (abs(offset) < 0.5) {
    into.set(x + dx * offset, y + dy * offset, z + dz * offset);
    moveToSurface(graph, into);
  } else {
    into.copy(offset > 0 ? b : a);
  }
}

/** Writes the first of the positions on an edge that are nearest to `target`, and returns its segment. */
export function nearestOnEdge(graph: Graph, edge: i32, target: Position, into: Position): i32 {
  nearestOnSegment(graph, graph.startOfSegment(edge, 0), graph.endOfSegment(edge, 0), target, into);
  const other = changetype<Position>(memory.data(offsetof<Position>(), 8));
  let nearest = 0;
  for (let segment = 1, last = graph.bendCountOf(edge); segment <= last; segment++) {
    nearestOnSegment(graph, graph.bendOf(edge, segment - 1), graph.endOfSegment(edge, segment), target, other);
    if (other.squaredDistanceTo(target) >= into.squaredDistanceTo(target)) continue;
    into.copy(other);
    nearest = segment;
  }
  return nearest;
}

/** As `nearestOnEdge`, and returns the fraction of the edge at which that lies: exactly 0 or 1 at a node. */
export function projectOntoEdge(graph: Graph, edge: i32, target: Position, into: Position): f64 {
  const a = graph.positionOf(graph.from[edge]);
  const b = graph.positionOf(graph.to[edge]);
  const segment = nearestOnEdge(graph, edge, target, into);
  if (into.distanceTo(a) <= toleranceAt(a)) return 0;
  if (into.distanceTo(b) <= toleranceAt(b)) return 1;
  const inSegment = distanceOf(graph, into.distanceTo(graph.startOfSegment(edge, segment)));
  return min((lengthOfSegments(graph, edge, segment) + inSegment) / lengthOfShape(graph, edge), 1);
}

/** The distance over the ground between two positions. */
export function distanceBetween(graph: Graph, a: Position, b: Position): f64 {
  return distanceOf(graph, a.distanceTo(b));
}

function positionBetween(graph: Graph, a: Position, b: Position, fraction: f64, into: Position): void {
  const angle = graph.geographic ? distanceBetween(graph, a, b) / EARTH_RADIUS : 0;
  let ofChord = fraction;
  if (angle > 1e-6) {
    const before = Math.sin(fraction * angle);
    ofChord = before / (before + Math.sin((1 - fraction) * angle));
  }
  into.set(a.x + (b.x - a.x) * ofChord, a.y + (b.y - a.y) * ofChord, a.z + (b.z - a.z) * ofChord);
  moveToSurface(graph, into);
}

/** Writes the position at a fraction of an edge. */
export function positionAlong(graph: Graph, edge: i32, fraction: f64, into: Position): void {
  const last = graph.bendCountOf(edge);
  let segment = 0;
  if (last > 0) {
    let left = fraction * lengthOfShape(graph, edge);
    let length = lengthOfSegment(graph, edge, 0);
    for (; segment < last && left > length; length = lengthOfSegment(graph, edge, ++segment)) left -= length;
    fraction = left < length ? left / length : 1;
  }
  positionBetween(graph, graph.startOfSegment(edge, segment), graph.endOfSegment(edge, segment), fraction, into);
}

/** As `projectOntoEdge`, for the stretch between two fractions of an edge that has bends. */
export function projectOntoStretch(
  graph: Graph,
  edge: i32,
  low: f64,
  high: f64,
  target: Position,
  into: Position,
): f64 {
  const other = changetype<Position>(memory.data(offsetof<Position>(), 8));
  const total = lengthOfShape(graph, edge);
  let nearest = low;
  let before: f64 = 0;
  positionAlong(graph, edge, low, into);
  for (let segment = 0, last = graph.bendCountOf(edge); segment <= last; segment++) {
    const a = graph.startOfSegment(edge, segment);
    const b = graph.endOfSegment(edge, segment);
    const start = before / total;
    const end = (before += distanceBetween(graph, a, b)) / total;
    if (!(start < end && start <= high && end >= low)) continue;
    nearestOnSegment(graph, a, b, target, other);
    const foot = other.squaredDistanceTo(b) == 0 ? end : start + distanceBetween(graph, a, other) / total;
    const fraction = max(min(foot, high), low);
    if (fraction != foot) positionBetween(graph, a, b, (fraction - start) / (end - start), other);
    if (other.squaredDistanceTo(target) >= into.squaredDistanceTo(target)) continue;
    into.copy(other);
    nearest = fraction;
  }
  return nearest;
}
