// Builds an `EdgeTree`, ball by ball and depth first. It can pause anywhere, since the top balls hold most of a map.
import { greaterAmount, Values } from "../search/values";
import { EdgeTree, LEAF_EDGES } from "./edge-tree";
import { EARTH_RADIUS, moveToSurface } from "./geometry";
import { Graph } from "./graph";

/** Of each ball. */
enum BallStage {
  Place,
  Size,
  Partition,
}

/** Puts the ball's centre amid the midpoints of its edges, and notes the axis along which those spread the most. */
function placeBall(tree: EdgeTree, graph: Graph): bool {
  if (tree.stage > BallStage.Place) return true;
  const edges = tree.edges.from(tree.first);
  const count = tree.end - tree.first;
  const end = tree.sliceEnd(count);
  if (tree.doneCount == 0) {
    tree.leastXY = tree.leastYZ = f64x2.splat(Infinity);
    tree.mostXY = tree.mostYZ = f64x2.splat(-Infinity);
  }
  let leastXY = tree.leastXY;
  let mostXY = tree.mostXY;
  let leastYZ = tree.leastYZ;
  let mostYZ = tree.mostYZ;
  for (let i = tree.doneCount; i < end; i++) {
    const a = changetype<Values<f64>>(graph.positionOf(graph.from[edges[i]]));
    const b = changetype<Values<f64>>(graph.positionOf(graph.to[edges[i]]));
    // Twice the midpoint.
    const xy = f64x2.add(a.vector(0), b.vector(0));
    const yz = f64x2.add(a.vector(1), b.vector(1));
    leastXY = f64x2.pmin(leastXY, xy);
    mostXY = f64x2.pmax(mostXY, xy);
    leastYZ = f64x2.pmin(leastYZ, yz);
    mostYZ = f64x2.pmax(mostYZ, yz);
  }
  tree.leastXY = leastXY;
  tree.mostXY = mostXY;
  tree.leastYZ = leastYZ;
  tree.mostYZ = mostYZ;
  if (!tree.endSlice(BallStage.Place, end, count)) return false;

  const ball = tree.ball(tree.index);
  const centre = changetype<Values<f64>>(ball);
  centre.setVector(0, f64x2.mul(f64x2.add(leastXY, mostXY), f64x2.splat(0.25)));
  centre.setVector(1, f64x2.mul(f64x2.add(leastYZ, mostYZ), f64x2.splat(0.25)));
  moveToSurface(graph, ball);
  ball.halfX = ball.halfY = ball.halfZ = tree.squaredRadius = tree.squaredLength = 0;
  const x = f64x2.extract_lane(f64x2.sub(mostXY, leastXY), 0);
  const y = f64x2.extract_lane(f64x2.sub(mostXY, leastXY), 1);
  const z = f64x2.extract_lane(f64x2.sub(mostYZ, leastYZ), 1);
  tree.axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  return true;
}

/** Makes the ball and its box large enough for its edges, and writes their keys. */
function sizeBall(tree: EdgeTree, graph: Graph): bool {
  if (tree.stage > BallStage.Size) return true;
  const ball = tree.ball(tree.index);
  const edges = tree.edges.from(tree.first);
  const keys = tree.keys.from(tree.first);
  const axis = tree.axis;
  const count = tree.end - tree.first;
  const end = tree.sliceEnd(count);
  let squaredRadius = tree.squaredRadius;
  let squaredLength = tree.squaredLength;
  let halfX = ball.halfX;
  let halfY = ball.halfY;
  let halfZ = ball.halfZ;
  for (let i = tree.doneCount; i < end; i++) {
    const edge = edges[i];
    const from = graph.positionOf(graph.from[edge]);
    let b = from;
    for (let segment = 0, last = graph.bendCountOf(edge); segment <= last; segment++) {
      const a = b;
      b = graph.endOfSegment(edge, segment);
      squaredRadius = greaterAmount(squaredRadius, greaterAmount(ball.squaredDistanceTo(a), ball.squaredDistanceTo(b)));
      squaredLength = greaterAmount(squaredLength, a.squaredDistanceTo(b));
      halfX = greaterAmount(halfX, greaterAmount(abs(a.x - ball.x), abs(b.x - ball.x)));
      halfY = greaterAmount(halfY, greaterAmount(abs(a.y - ball.y), abs(b.y - ball.y)));
      halfZ = greaterAmount(halfZ, greaterAmount(abs(a.z - ball.z), abs(b.z - ball.z)));
    }
    keys[i] = <f32>(0.5 * (from.along(axis) + b.along(axis)) - ball.along(axis));
  }
  tree.squaredRadius = squaredRadius;
  tree.squaredLength = squaredLength;
  ball.halfX = halfX;
  ball.halfY = halfY;
  ball.halfZ = halfZ;
  if (!tree.endSlice(BallStage.Size, end, count)) return false;

  // A ball that covers more than half the globe need not hold the arc between two of its points.
  const isHuge = graph.geographic && squaredRadius > 1.9 * EARTH_RADIUS * EARTH_RADIUS;
  ball.radius = isHuge ? 2 * EARTH_RADIUS : sqrt(squaredRadius);
  // An arc bulges beyond its chord by at most this. The rest allows for rounding.
  const padding = (graph.geographic ? squaredLength / (4 * EARTH_RADIUS) : 0) + 1e-14 * ball.radius;
  ball.halfX += padding;
  ball.halfY += padding;
  ball.halfZ += padding;
  if (count > LEAF_EDGES) startRound(tree, tree.first, tree.end - 1);
  return true;
}

/** Picks a pivot among the edges from `left` to `right`. */
function startRound(tree: EdgeTree, left: i32, right: i32): void {
  tree.random = tree.random * 1664525 + 1013904223;
  tree.pivot = tree.keys[left + <i32>((tree.random >>> 5) % <u32>(right - left + 1))];
  tree.low = tree.left = left;
  tree.high = tree.right = right;
}

/** Moves the edges with the lower keys before `middle` (Hoare's quickselect). */
function partition(tree: EdgeTree, middle: i32): bool {
  const keys = tree.keys;
  const edges = tree.edges;
  while (tree.workLeft > 0) {
    const pivot = tree.pivot;
    let low = tree.low;
    let high = tree.high;
    const leastGap = max(high - low - tree.workLeft, -1);
    while (high - low > leastGap) {
      if (keys[low] < pivot) low++;
      else if (keys[high] > pivot) high--;
      else {
        keys.swap(low, high);
        edges.swap(low++, high--);
      }
    }
    tree.workLeft -= tree.high - tree.low - (high - low);
    tree.low = low;
    tree.high = high;
    if (low <= high) return false;
    if (middle <= high) startRound(tree, tree.left, high);
    else if (middle >= low) startRound(tree, low, tree.right);
    else return true;
  }
  return false;
}

/** Moves on from a leaf to the next upper half. Returns false if there is none. */
function leaveLeaf(tree: EdgeTree): bool {
  if (tree.end == tree.edgeCount) return false;
  const index = (tree.index + 1) >> ctz(tree.index + 1);
  let first = 0;
  let end = tree.edgeCount;
  // Below its top bit, an index spells out the halves that lead to its ball.
  for (let bit = 30 - clz(index); bit >= 0; bit--) {
    if ((index >> bit) & 1) first = (first + end) >> 1;
    else end = (first + end) >> 1;
  }
  tree.index = index;
  tree.first = first;
  tree.end = end;
  return true;
}

/** Goes on building a tree that has all its edges, for about `work` visits to one. Returns true once it is built. */
export function buildEdgeTree(tree: EdgeTree, graph: Graph, work: i32): bool {
  if (tree.edgeCount == 0) return true;
  if (tree.index == 0) {
    tree.index = 1;
    tree.end = tree.edgeCount;
  }
  tree.workLeft = work;
  while (placeBall(tree, graph) && sizeBall(tree, graph)) {
    if (tree.end - tree.first > LEAF_EDGES) {
      const middle = (tree.first + tree.end) >> 1;
      if (!partition(tree, middle)) return false;
      tree.index *= 2;
      tree.end = middle;
    } else if (!leaveLeaf(tree)) {
      return true;
    }
    tree.startAt(BallStage.Place);
  }
  return false;
}
