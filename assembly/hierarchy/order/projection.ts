// Lays the nodes of a connected part out in a plane, so that it can be cut across.
import { Topology } from "../topology";
import { Dissection, Part, PlanePoint } from "./dissection";

/**
 * Takes the coordinates. Geographic ones are projected on the plane that touches the globe at the part's first node.
 */
export function projectCoordinates(dissection: Dissection, topology: Topology, first: i32, end: i32): void {
  const part = dissection.part;
  const nodes = dissection.nodeOfRank.from(part.firstRank);
  const origin = topology.positionOf(nodes[0]);
  let eastX: f64 = 1;
  let eastY: f64 = 0;
  let northX: f64 = 0;
  let northY: f64 = 1;
  let northZ: f64 = 0;
  const axisDistance = sqrt(origin.x * origin.x + origin.y * origin.y);
  if (topology.isGeographic && axisDistance > 0) {
    const radius = sqrt(axisDistance * axisDistance + origin.z * origin.z);
    eastX = -origin.y / axisDistance;
    eastY = origin.x / axisDistance;
    northX = (-eastY * origin.z) / radius;
    northY = (eastX * origin.z) / radius;
    northZ = axisDistance / radius;
  }
  for (let i = first; i < end; i++) {
    const position = topology.positionOf(nodes[i]);
    // A quarter keeps the sum of two coordinates within float32.
    const dx = 0.25 * (position.x - origin.x);
    const dy = 0.25 * (position.y - origin.y);
    const dz = 0.25 * (position.z - origin.z);
    part.pointOf(i).x = <f32>(dx * eastX + dy * eastY);
    part.pointOf(i).y = <f32>(dx * northX + dy * northY + dz * northZ);
  }
}

// Without coordinates, an axis is the difference in hops from two nodes that lie far apart.

/** Writes each node's hops from `start` into `marks`, which must be -1. A farthest node ends up last in the queue. */
export function countHops(part: Part, start: i32, first: i32, end: i32): void {
  const hops = part.marks;
  const queue = part.queue;
  const starts = part.starts;
  const neighbors = part.neighbors;
  let count = first > 0 ? part.queueLength : 1;
  hops[(queue[0] = start)] = 0;
  for (let next = first; next < end; next++) {
    const node = queue[next];
    for (let k = starts[node], last = starts[node + 1]; k < last; k++) {
      if (hops[neighbors[k]] < 0) hops[(queue[count++] = neighbors[k])] = hops[node] + 1;
    }
  }
  part.queueLength = count;
}

export function copyHops(part: Part, axis: i32, first: i32, end: i32): void {
  // Shifted by the axis, so that `x` stands for it.
  const points = part.points.from(axis);
  for (let node = first; node < end; node++) points.record<PlanePoint>(node).x = <f32>part.marks[node];
}

/** Returns the node that is farthest from both starts, given the one that was so far. Its mark is how far that is. */
export function subtractHops(part: Part, axis: i32, aside: i32, first: i32, end: i32): i32 {
  const hops = part.marks;
  const points = part.points.from(axis);
  for (let node = first; node < end; node++) {
    const point = points.record<PlanePoint>(node);
    const nearer = min(hops[node], <i32>point.x);
    point.x -= <f32>hops[node];
    hops[node] = nearer;
    aside = select(node, aside, nearer > hops[aside]);
  }
  return aside;
}
