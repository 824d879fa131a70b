// Lays the nodes of a connected part out in a plane, so that it can be cut across.
import { Topology } from "../topology";
import { Dissection, Part, PlanePoint } from "./dissection";

/**
 * Takes the coordinates. Geographic ones are projected on the plane that touches the globe at the part's first node.
 */
export function projectCoordinates(dissection: Dissection, topology: Topology): void {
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
  for (let i = 0; i < part.size; i++) {
    const position = topology.positionOf(nodes[i]);
    // A quarter keeps the sum of two coordinates within float32.
    const dx = 0.25 * (position.x - origin.x);
    const dy = 0.25 * (position.y - origin.y);
    const dz = 0.25 * (position.z - origin.z);
    part.pointOf(i).x = <f32>(dx * eastX + dy * eastY);
    part.pointOf(i).y = <f32>(dx * northX + dy * northY + dz * northZ);
  }
}

/** Writes each node's hops from `start` into `marks`, and returns a farthest node. */
function countHops(part: Part, start: i32): i32 {
  const hops = part.marks;
  const queue = part.queue;
  const starts = part.starts;
  const neighbors = part.neighbors;
  hops.fillBytes(0xff, part.size);
  hops[(queue[0] = start)] = 0;
  for (let next = 0, count = 1; next < count; next++) {
    const node = queue[next];
    for (let k = starts[node], end = starts[node + 1]; k < end; k++) {
      if (hops[neighbors[k]] < 0) hops[(queue[count++] = neighbors[k])] = hops[node] + 1;
    }
  }
  return queue[part.size - 1];
}

/**
 * Sets one axis to the difference in hops from two nodes that lie far apart, the first being `start`. Returns the node
 * that is farthest from both.
 */
function projectAlong(part: Part, axis: i32, start: i32): i32 {
  const hops = part.marks;
  // Shifted by the axis, so that `x` stands for it.
  const points = part.points.from(axis);
  const opposite = countHops(part, start);
  for (let node = 0; node < part.size; node++) points.record<PlanePoint>(node).x = <f32>hops[node];
  countHops(part, opposite);
  let aside = 0;
  let asideHops = 0;
  for (let node = 0; node < part.size; node++) {
    const nearer = min(hops[node], <i32>points.record<PlanePoint>(node).x);
    aside = select(node, aside, nearer > asideHops);
    asideHops = max(nearer, asideHops);
    points.record<PlanePoint>(node).x -= <f32>hops[node];
  }
  return aside;
}

/** Stands in for coordinates. A part's nodes are in breadth-first order, so the last lies on its rim. */
export function projectByHops(part: Part): void {
  projectAlong(part, 1, projectAlong(part, 0, part.size - 1));
}
