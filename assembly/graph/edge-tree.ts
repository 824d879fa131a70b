// Finds the edges nearest to a position, in a ball tree (Omohundro, 1989). Unlike boxes in a projection, balls bound
// distances on the globe tightly from any side, so a point on another continent takes no longer than a near one.
//
// The tree is implicit. Ball 1 holds all edges, and ball i's edges are halved between balls 2i and 2i + 1.
import { lengthIn, Norm, Position } from "../search/position";
import { greater, greaterAmount, lesser, Values } from "../search/values";
import { costOfEdge, GraphFilter } from "./filter";
import { EARTH_RADIUS, moveToSurface, nearestOnEdge, withTolerance } from "./geometry";
import { Graph } from "./graph";

/** A ball with no more edges than this is a leaf. */
@shared export const LEAF_EDGES = 16;
/** float64 slots in a `Ball`. */
@shared export const BALL_SLOTS = 7;

/** On the globe its centre lies on the surface, and its radius is a chord. */
@unmanaged
@final
class Ball extends Position {
  radius: f64;
  /** Half the sides of a box with the same centre, which fits long, straight edges better. */
  halfX: f64;
  halfY: f64;
  halfZ: f64;
}

@shared
@unmanaged
@final
export class EdgeTree {
  edges: Values<i32>;
  edgeCount: i32;
  balls: Values<f64>;
  /** Only while it is built: where each edge lies along the axis that is being split. */
  keys: Values<f32>;

  @inline ball(index: i32): Ball {
    return this.balls.record<Ball>(index);
  }
}

/** A query for the nearest edges. It may be run on several trees in turn. */
@shared
@unmanaged
@final
export class NearestEdges {
  target: Position;
  /** The longest chord that is still of interest. It shrinks as edges are found. */
  reach: f64;
  /**
   * The edges that were within reach when they were found, and their chords. Those beyond `capacity` are only counted.
   */
  edges: Values<i32>;
  chords: Values<f64>;
  count: i32;
  capacity: i32;
}

/** Gives a tree the edges of a range that have not been removed. */
export function listEdges(tree: EdgeTree, graph: Graph, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) if (!graph.isRemoved(edge)) tree.edges[tree.edgeCount++] = edge;
}

/** Puts a ball's centre amid the midpoints of its edges. Returns the axis along which those spread the most. */
function placeBall(tree: EdgeTree, graph: Graph, ball: Ball, first: i32, end: i32): i32 {
  let leastXY = f64x2.splat(Infinity);
  let mostXY = f64x2.splat(-Infinity);
  let leastYZ = leastXY;
  let mostYZ = mostXY;
  for (let i = first; i < end; i++) {
    const a = changetype<Values<f64>>(graph.positionOf(graph.from[tree.edges[i]]));
    const b = changetype<Values<f64>>(graph.positionOf(graph.to[tree.edges[i]]));
    // Twice the midpoint.
    const xy = f64x2.add(a.vector(0), b.vector(0));
    const yz = f64x2.add(a.vector(1), b.vector(1));
    leastXY = f64x2.pmin(leastXY, xy);
    mostXY = f64x2.pmax(mostXY, xy);
    leastYZ = f64x2.pmin(leastYZ, yz);
    mostYZ = f64x2.pmax(mostYZ, yz);
  }
  const centre = changetype<Values<f64>>(ball);
  centre.setVector(0, f64x2.mul(f64x2.add(leastXY, mostXY), f64x2.splat(0.25)));
  centre.setVector(1, f64x2.mul(f64x2.add(leastYZ, mostYZ), f64x2.splat(0.25)));
  moveToSurface(graph, ball);
  const x = f64x2.extract_lane(f64x2.sub(mostXY, leastXY), 0);
  const y = f64x2.extract_lane(f64x2.sub(mostXY, leastXY), 1);
  const z = f64x2.extract_lane(f64x2.sub(mostYZ, leastYZ), 1);
  return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

/** Moves the edges with the lower keys before `middle` (Hoare's quickselect). */
function partition(tree: EdgeTree, first: i32, middle: i32, last: i32): void {
  const keys = tree.keys;
  const edges = tree.edges;
  for (let random: u32 = 1; first < last;) {
    random = random * 1664525 + 1013904223;
    const pivot = keys[first + <i32>((random >>> 5) % <u32>(last - first + 1))];
    let low = first;
    let high = last;
    while (low <= high) {
      while (keys[low] < pivot) low++;
      while (keys[high] > pivot) high--;
      if (low > high) break;
      keys.swap(low, high);
      edges.swap(low++, high--);
    }
    if (middle <= high) last = high;
    else if (middle >= low) first = low;
    else return;
  }
}

/** Makes a ball and its box large enough for its edges. */
function sizeBall(tree: EdgeTree, graph: Graph, ball: Ball, first: i32, end: i32): void {
  let squaredRadius: f64 = 0;
  let squaredLength: f64 = 0;
  let halfX: f64 = 0;
  let halfY: f64 = 0;
  let halfZ: f64 = 0;
  for (let i = first; i < end; i++) {
    const a = graph.positionOf(graph.from[tree.edges[i]]);
    const b = graph.positionOf(graph.to[tree.edges[i]]);
    squaredRadius = greaterAmount(squaredRadius, greaterAmount(ball.squaredDistanceTo(a), ball.squaredDistanceTo(b)));
    squaredLength = greaterAmount(squaredLength, a.squaredDistanceTo(b));
    halfX = greaterAmount(halfX, greaterAmount(abs(a.x - ball.x), abs(b.x - ball.x)));
    halfY = greaterAmount(halfY, greaterAmount(abs(a.y - ball.y), abs(b.y - ball.y)));
    halfZ = greaterAmount(halfZ, greaterAmount(abs(a.z - ball.z), abs(b.z - ball.z)));
  }
  // A ball that covers more than half the globe need not hold the arc between two of its points.
  const isHuge = graph.geographic && squaredRadius > 1.9 * EARTH_RADIUS * EARTH_RADIUS;
  ball.radius = isHuge ? 2 * EARTH_RADIUS : sqrt(squaredRadius);
  // An arc bulges beyond its chord by at most this. The rest allows for rounding.
  const padding = (graph.geographic ? squaredLength / (4 * EARTH_RADIUS) : 0) + 1e-14 * ball.radius;
  ball.halfX = halfX + padding;
  ball.halfY = halfY + padding;
  ball.halfZ = halfZ + padding;
}

function buildBall(tree: EdgeTree, graph: Graph, index: i32, first: i32, end: i32): void {
  const ball = tree.ball(index);
  const axis = placeBall(tree, graph, ball, first, end);
  sizeBall(tree, graph, ball, first, end);
  if (end - first <= LEAF_EDGES) return;
  for (let i = first; i < end; i++) {
    const a = graph.positionOf(graph.from[tree.edges[i]]);
    const b = graph.positionOf(graph.to[tree.edges[i]]);
    tree.keys[i] = <f32>(0.5 * (a.along(axis) + b.along(axis)) - ball.along(axis));
  }
  const middle = (first + end) >> 1;
  partition(tree, first, middle, end - 1);
  buildBall(tree, graph, 2 * index, first, middle);
  buildBall(tree, graph, 2 * index + 1, middle, end);
}

/** The tree must have at least one edge. */
export function buildEdgeTree(tree: EdgeTree, graph: Graph): void {
  buildBall(tree, graph, 1, 0, tree.edgeCount);
}

/** At most the chord from `target` to anything in a ball. */
function chordToBall(graph: Graph, ball: Ball, target: Position): f64 {
  // On the globe it is the angles that subtract: sin(a − b) = sin a cos b − cos a sin b.
  const curvature = graph.geographic ? 1 / (4 * EARTH_RADIUS * EARTH_RADIUS) : 0;
  const chord = ball.distanceTo(target);
  const radius = ball.radius;
  const cosOfRadius = sqrt(greater(1 - curvature * radius * radius, 0));
  const cosOfChord = sqrt(greater(1 - curvature * chord * chord, 0));
  const dx = greater(abs(target.x - ball.x) - ball.halfX, 0);
  const dy = greater(abs(target.y - ball.y) - ball.halfY, 0);
  const dz = greater(abs(target.z - ball.z) - ball.halfZ, 0);
  const toBall = chord * cosOfRadius * (1 - 1e-14) - radius * (cosOfChord + 1e-7);
  return greater(toBall, lengthIn(Norm.Euclidean, dx, dy, dz));
}

function searchLeaf(tree: EdgeTree, filter: GraphFilter, nearest: NearestEdges, first: i32, end: i32): void {
  const found = changetype<Position>(memory.data(offsetof<Position>(), 8));
  for (let i = first; i < end; i++) {
    const edge = tree.edges[i];
    nearestOnEdge(filter.graph, edge, nearest.target, found);
    const chord = found.distanceTo(nearest.target);
    if (chord > nearest.reach || costOfEdge(filter, edge) == Infinity) continue;
    nearest.reach = lesser(nearest.reach, withTolerance(chord, nearest.target));
    if (nearest.count++ >= nearest.capacity) continue;
    nearest.edges[nearest.count - 1] = edge;
    nearest.chords[nearest.count - 1] = chord;
  }
}

function searchBall(
  tree: EdgeTree,
  filter: GraphFilter,
  nearest: NearestEdges,
  index: i32,
  first: i32,
  end: i32,
): void {
  if (end - first <= LEAF_EDGES) return searchLeaf(tree, filter, nearest, first, end);
  const middle = (first + end) >> 1;
  const toLower = chordToBall(filter.graph, tree.ball(2 * index), nearest.target);
  const toUpper = chordToBall(filter.graph, tree.ball(2 * index + 1), nearest.target);
  // The nearer half goes first.
  for (let turn = 0, upper = toUpper < toLower; turn < 2; turn++, upper = !upper) {
    if ((upper ? toUpper : toLower) > nearest.reach) return;
    searchBall(tree, filter, nearest, 2 * index + <i32>upper, upper ? middle : first, upper ? end : middle);
  }
}

/** Adds the nearest edges of a tree that the filter allows. */
export function findNearestEdges(tree: EdgeTree, filter: GraphFilter, nearest: NearestEdges): void {
  if (nearest.count == 0) nearest.reach = withTolerance(nearest.reach, nearest.target);
  searchBall(tree, filter, nearest, 1, 0, tree.edgeCount);
}
