// Finds the edges nearest to a position, in a ball tree (Omohundro, 1989). Unlike boxes in a projection, balls bound
// distances on the globe tightly from any side, so a point on another continent takes no longer than a near one.
//
// The tree is implicit. Ball 1 holds all edges, and ball i's edges are halved between balls 2i and 2i + 1.
import { lengthIn, Norm, Position } from "../search/position";
import { Stages } from "../search/stages";
import { greater, lesser, Values } from "../search/values";
import { costOfEdge, GraphFilter } from "./filter";
import { EARTH_RADIUS, nearestOnEdge, withTolerance } from "./geometry";
import { EdgeFlag, Graph } from "./graph";
import { componentOfEdge, StrongComponents } from "./strong";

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
export class EdgeTree extends Stages {
  edges: Values<i32>;
  edgeCount: i32;
  balls: Values<f64>;

  // The rest is used only while it is built.
  /** Where each edge lies along the axis that is being split. */
  keys: Values<f32>;
  /** The current ball, 0 before the first; its edges; and that axis. */
  index: i32;
  first: i32;
  end: i32;
  axis: i32;
  /** Over its edges so far: the bounds of twice their midpoints, the farthest point and the longest segment. */
  leastXY: v128;
  mostXY: v128;
  leastYZ: v128;
  mostYZ: v128;
  squaredRadius: f64;
  squaredLength: f64;
  /** A round of its partition covers the edges from `left` to `right`, and has those from `low` to `high` to go. */
  left: i32;
  right: i32;
  low: i32;
  high: i32;
  pivot: f32;
  random: u32;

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
  /** Unless `leastSize` is 0, an edge counts only if it lies within a component of so many nodes. */
  strong: StrongComponents;
  leastSize: i32;

  @inline admits(filter: GraphFilter, edge: i32): bool {
    const graph = filter.graph;
    if (graph.flags[edge] & EdgeFlag.Unsnappable || costOfEdge(filter, edge) == Infinity) return false;
    if (this.leastSize == 0) return true;
    const component = componentOfEdge(this.strong, graph, edge);
    return component >= 0 && this.strong.sizes[component] >= this.leastSize;
  }
}

/** Gives a tree the edges of a range that have not been removed. */
export function listEdges(tree: EdgeTree, graph: Graph, first: i32, end: i32): void {
  for (let edge = first; edge < end; edge++) if (!graph.isRemoved(edge)) tree.edges[tree.edgeCount++] = edge;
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
    if (chord > nearest.reach || !nearest.admits(filter, edge)) continue;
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
