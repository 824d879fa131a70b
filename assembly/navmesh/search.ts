// The state of one search on a mesh. It can stop between any two expansions and go on later.
//
// A root is a point that a path turns at: a source, a corner or the end of a link. An interval is the part of a portal
// that a root sees. The search makes both as it goes, in pools of its own.
import { keyOf, ROOT, siftUp } from "../search/heap";
import { Outcome } from "../search/search";
import { Values } from "../search/values";
import { MeshHeuristic } from "./heuristic";
import { Mesh, Polygon } from "./mesh";
import { LastLeg, VisibilityGraph } from "./visibility-graph";

@shared export enum MeshTask {
  /** The shortest path from a source to a goal. */
  Path,
  /** The distance from the sources to every vertex, into a column of the landmarks' table. */
  Distances,
  /** A part of `Path`: all that a goal sees, for its distances to the landmarks. */
  Visibility,
  /** The list of one corner, which is the source, in the visibility graph. */
  Tangents,
}

/** A source or a goal. All fields are f64, so that the facade writes them as one list. */
@unmanaged
@final
export class MeshEnd {
  x: f64;
  y: f64;
  cost: f64;
  polygon: f64;
  /** The next goal in the same polygon, or -1. */
  next: f64;
}

@shared export const MESH_END_SLOTS = 5;

@unmanaged
@final
export class Root {
  x: f64;
  y: f64;
  cost: f64;
  /** At most the cost of a whole path through it. */
  priority: f64;
  /** -1 for a source. */
  parent: i32;
  /** A corner's wall, or after all slots a link's index; -1 for a source. */
  state: i32;
  polygon: i32;
  /** For a corner: a `Turn`. */
  turn: i32;
}

/** It is bounded by rays from its root through vertices, so no rounding builds up along a path. */
@unmanaged
@final
export class Interval {
  rightX: f64;
  rightY: f64;
  leftX: f64;
  leftY: f64;
  priority: f64;
  /** For one that is free, the next that is. */
  root: i32;
  /** The portal, in the polygon on the root's side. */
  slot: i32;
}

/** f64 slots in a `Root`, and in an `Interval`. */
@shared export const MESH_NODE_SLOTS = 6;

@shared
@unmanaged
@final
export class MeshSearch {
  task: MeshTask;
  /** The mesh to find a path on, the one without obstacles, and the one of the task in hand. */
  live: Mesh;
  base: Mesh;
  mesh: Mesh;
  heuristic: MeshHeuristic;

  /** The sources, and then the goals. */
  ends: Values<f64>;
  sourceCount: i32;
  goalCount: i32;
  maxCost: f64;
  maxExpanded: i32;
  /** Whether the heuristic's table holds for the mesh. */
  hasLandmarks: bool;
  /** If it `hasGraph`, that holds for the mesh, and serves along with the landmarks. There is a last leg for each slot. */
  graph: VisibilityGraph;
  hasGraph: bool;
  lastLegs: Values<f64>;
  /** The column for `Distances`, the goal for `Visibility`, or the corner for `Tangents`. */
  index: i32;
  /** With `closest`: x and y of the points to get near to. */
  nearGoals: Values<f64>;
  nearGoalCount: i32;
  /** With `closest`: `maxCost` without its leeway. */
  maxNearCost: f64;

  roots: Values<f64>;
  rootCount: i32;
  intervals: Values<f64>;
  intervalCount: i32;
  freeInterval: i32;
  /** Its ids are twice a root's, or twice an interval's plus 1. */
  heap: Values<u64>;
  heapSize: i32;
  /** The room in each of the three, and what the search asks for with `HeapFull`. */
  capacity: i32;
  neededCapacity: i32;
  /** The cheapest root of each state, and the first goal in each polygon. An entry counts only if it is named back. */
  bestRoots: Values<i32>;
  firstGoals: Values<i32>;
  /** For each base polygon in a dead end: the number of the last search that had a goal or a link in or behind it. */
  wanted: Values<i32>;
  number: i32;

  outcome: Outcome;
  expanded: i32;
  hitMaxCost: bool;
  /** The cheapest whole path so far: its cost, its last root and its goal. */
  bestCost: f64;
  bestRoot: i32;
  bestGoal: i32;
  /** With `closest`: the nearest point so far, its distance from a goal, its cost and its root. */
  nearX: f64;
  nearY: f64;
  nearDistance: f64;
  nearCost: f64;
  nearRoot: i32;

  @inline end(index: i32): MeshEnd {
    return this.ends.record<MeshEnd>(index);
  }

  @inline lastLegOf(corner: i32): LastLeg {
    return this.lastLegs.record<LastLeg>(corner);
  }

  @inline root(id: i32): Root {
    return this.roots.record<Root>(id);
  }

  @inline interval(id: i32): Interval {
    return this.intervals.record<Interval>(id);
  }

  /** -1 if the state has not been reached. */
  @inline bestRootOf(state: i32): i32 {
    const id = this.bestRoots[state];
    return <u32>id < <u32>this.rootCount && this.root(id).state == state ? id : -1;
  }

  /** Of the cheapest known path to the vertex of a slot; `Infinity` if there is none, or it is no corner. */
  @inline costOfCorner(slot: i32): f64 {
    const corner = this.mesh.slot(slot).corner;
    const id = corner < 0 ? -1 : this.bestRootOf(corner);
    return id < 0 ? Infinity : this.root(id).cost;
  }

  @inline isOutdone(id: i32): bool {
    const state = this.root(id).state;
    return state >= 0 && this.bestRoots[state] != id;
  }

  /** The index among the ends, or -1. */
  @inline firstGoalIn(polygon: i32): i32 {
    const index = this.firstGoals[polygon];
    const isGoal = <u32>(index - this.sourceCount) < <u32>this.goalCount && <i32>this.end(index).polygon == polygon;
    return isGoal && this.task == MeshTask.Path ? index : -1;
  }

  /** Lets the search into the dead end that a live polygon lies in, if any. */
  want(polygon: i32): void {
    let id = this.live.polygon(polygon).base;
    for (; id >= 0 && this.wanted[id] != this.number; id = this.base.polygon(id).exit) this.wanted[id] = this.number;
  }

  @inline hasEndsIn(polygon: i32): bool {
    return this.mesh.polygon(polygon).firstLink >= 0 || this.firstGoalIn(polygon) >= 0;
  }

  @inline addRoot(x: f64, y: f64, cost: f64, parent: i32, state: i32, polygon: i32): Root {
    if (state >= 0) this.bestRoots[state] = this.rootCount;
    const root = this.root(this.rootCount++);
    root.x = x;
    root.y = y;
    root.cost = cost;
    root.parent = parent;
    root.state = state;
    root.polygon = polygon;
    return root;
  }

  /** Whether the dead end behind a portal holds nothing. An obstacle on that portal may have to be passed inside it. */
  @inline isIdle(portal: i32, base: i32): bool {
    const slot = this.mesh.slot(portal);
    const isWhole = (slot.vertex | this.mesh.slot(slot.twin).vertex) >= 0;
    return isWhole && this.wanted[base] != this.number && this.task == MeshTask.Path && this.nearGoalCount == 0;
  }

  /** Makes an interval on an edge of a polygon. Returns -1 for a wall, and for an idle dead end. */
  @inline intervalAt(polygon: Polygon, edge: i32, root: i32, rightX: f64, rightY: f64, leftX: f64, leftY: f64): i32 {
    const mesh = this.mesh;
    if (mesh.slot(edge).twin < 0) return -1;
    const beyond = mesh.polygon(mesh.beyond(edge));
    if (beyond.exit == polygon.base && this.isIdle(edge, beyond.base)) return -1;
    const id = this.freeInterval < 0 ? this.intervalCount++ : this.freeInterval;
    const interval = this.interval(id);
    if (id == this.freeInterval) this.freeInterval = interval.root;
    interval.rightX = rightX;
    interval.rightY = rightY;
    interval.leftX = leftX;
    interval.leftY = leftY;
    interval.root = root;
    interval.slot = edge;
    return id;
  }

  @inline releaseInterval(id: i32): void {
    this.interval(id).root = this.freeInterval;
    this.freeInterval = id;
  }

  @inline push(id: i32, priority: f64): void {
    siftUp(this.heap, ROOT + this.heapSize++, keyOf(priority, id));
  }

  /** Whether each pool has room for so many more. If not, it says how much it needs. */
  @inline hasRoom(count: i32): bool {
    this.neededCapacity = max(max(this.rootCount, this.intervalCount), this.heapSize) + count;
    return this.neededCapacity <= this.capacity;
  }

  clear(): void {
    for (let slot = ROOT + this.heapSize - 1; slot >= ROOT; slot--) this.heap[slot] = u64.MAX_VALUE;
    this.heap[ROOT - 1] = 0;
    this.heapSize = this.rootCount = this.intervalCount = 0;
    this.freeInterval = -1;
  }
}
