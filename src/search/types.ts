// The public vocabulary of queries and answers.
import type { PathInformation } from "../records/path-information.js";
import type { SearchState } from "../records/search-state.js";

/** A cell's column and row, or a graph's coordinates. If those are geographic, x is longitude and y latitude. */
export interface Point {
  x: number;
  y: number;
  /** Only on a navigation mesh that was made from triangles. */
  z?: number;
}

/** A place on an edge of a graph. */
export interface EdgePlace {
  edge: number;
  /** From 0 at the edge's `from` end to 1 at its `to` end, along its shape. */
  fraction: number;
}

/** Where a point has snapped to. It is itself a place. */
export interface Snap extends EdgePlace {
  point: Point;
  /** How far the point has moved. */
  distance: number;
}

/** Where the ends of a path have snapped to. An end that was given as a node has no entry. */
export interface Snaps {
  start?: Snap;
  end?: Snap;
}

/** `"connected"` moves a point from a small strongly connected component to a large one nearby. */
export type SnapRule = "nearest" | "connected";

/**
 * A node id (on a grid, `y * width + x`), a node's key, a point, or a fraction of an edge. On a grid a point is a cell.
 * On a graph it snaps to the nearest point of the edges that the query may use.
 */
export type Place = number | string | Point | EdgePlace;

/** One place or several, each with a cost of its own if need be. The cheapest pair of source and target wins. */
export type Ends = Place | readonly (Place | { at: Place; cost: number })[] | Int32Array;

/**
 * How to search. All but `"hpa"` give a cheapest path, but may differ among equally cheap ones. `"hierarchy"` and
 * `"hpa"` need `prepare`.
 */
export type Algorithm = "auto" | "dijkstra" | "astar" | "bidirectional" | "jps" | "hierarchy" | "hpa";

/** How one kind of agent moves and what it pays. Plain data, matched by value. */
export interface Profile {
  /** Graphs: the cost becomes this weighted sum of `length`, `duration`, `cost` and named columns. */
  weights?: Readonly<Record<string, number>>;
  /** Graphs: caps each edge's speed. */
  maxSpeed?: number;
  /** Graphs: use only edges that share a bit with this mask. */
  modes?: number;
  /** Grids: a factor on the cost of each terrain id; 1 if missing, `Infinity` to block it. */
  terrain?: Readonly<Record<number, number>>;
}

/** The options of one query. One that is unknown, or that the map cannot serve, is refused. */
export interface Query {
  /** `"auto"`, the default, is the fastest that is exact here. One that cannot serve is refused with the reason. */
  algorithm?: Algorithm;
  profile?: Profile;
  /** Walls for this query alone, corner rule included. A path may start on one. */
  avoid?: readonly Place[] | ArrayLike<number>;
  /** Graphs: edges that are closed for this query alone. */
  avoidEdges?: ArrayLike<number>;
  /** Gives up on paths more expensive than this. */
  maxCost?: number;
  /** Gives up after expanding this many nodes. */
  maxExpanded?: number;
  /**
   * If no target is reached, go to the reached node nearest to one in a straight line; among equals, the cheapest. On a
   * graph, a path to a target that is a point may also end inside an edge.
   */
  closest?: boolean;
  /** Stop at the cheapest node this near to a target in a straight line. The target may be a wall. */
  within?: number;
  /** 1 or more: allows a path of up to that many times the least cost, for speed. */
  heuristicWeight?: number;
  /** Graphs and meshes: a point farther than this from every edge, or from the ground, is unreachable. */
  maxSnapDistance?: number;
  /** Graphs: how points snap. The graph's own rule unless set. */
  snap?: SnapRule;
  /** An entity id for `info.origin`. */
  origin?: number;
  /** An entity id for `info.destination`. */
  destination?: number;
  /** Grids of squares: the agent covers this many cells each way, and is placed by its top-left one. */
  unitSize?: number;
  /** Grids: with `unitSize`, a target is met by any cell that the unit covers, and so are `within` and `closest`. */
  footprint?: boolean;
  /** Grids: a unit that does not fit at its start may step out to a cell where it does. */
  allowBlockedStart?: boolean;
  /** Grids: added for each change of direction. */
  turnCost?: number;
  /** Grids: the step that the agent faces at the start. */
  heading?: Point;
}

/** The options of a field that is asked of a queue or a pool. */
export interface FieldQuery extends Query {
  /**
   * Stops once the costs of all these places are known. What lies beyond is then `"over-budget"`. Places that are walls
   * to the agent, or off the map, are not waited for.
   */
  until?: readonly Place[] | ArrayLike<number>;
}

/** Which kind of preparation is meant. */
export interface PreparationKind {
  /** The algorithm that it serves: `"auto"` unless set, or on a grid `"hpa"`. */
  algorithm?: "auto" | "hpa";
  /** Grids: the unit size that `"hpa"` is prepared for. What serves `"auto"` serves every size. */
  unitSize?: number;
}

/** The options of `prepare`. */
export interface PrepareOptions extends PreparationKind {
  /** The profile to prepare for. Several can be prepared, one call each. */
  profile?: Profile;
  /** Called with a share that rises from 0 to 1. */
  onProgress?: (progress: number) => void;
}

/** The options of `prepareAsync`. */
export interface PrepareAsyncOptions extends PrepareOptions {
  /** Aborting rejects with the signal's reason, and leaves the map as it was. */
  signal?: AbortSignal;
}

/** `"over-cost"` and `"over-budget"` answer `maxCost` and `maxExpanded`. `"unreachable"` is said only when proved. */
export type Status = "found" | "unreachable" | "over-cost" | "over-budget";

/** Why there is no path. "Off map" means that no edge lies within `maxSnapDistance` of a point. */
export type Reason = "start-blocked" | "goal-blocked" | "start-off-map" | "goal-off-map" | "disconnected";

/** One edge of a path, the part of it that is taken, or one move on a grid. */
export interface Step {
  /** -1 on a grid. On a navigation mesh, the id of a link, or else -1. */
  edge: number;
  /** False where an undirected edge is taken from its `to` end. */
  forward: boolean;
  cost: number;
  distance: number;
  duration: number;
}

/** An answer. It is a copy, yours to change, which needs no freeing and outlives edits and its map. */
export interface Path {
  readonly status: Status;
  /** Only if the status is `"unreachable"`. */
  readonly reason?: Reason;
  /** `closest` gave a path that stops short; `status` says why. */
  readonly partial: boolean;
  /** From source to target, both included; on a grid every cell, and on a navigation mesh the polygon of each of `points`. Empty if there is no path. */
  readonly nodes: Int32Array;
  /** Graphs: the edges taken, partly taken ones too. */
  readonly edges: Int32Array;
  /** The keys of `nodes`; empty if the map has none. */
  readonly keys: string[];
  /** The whole line to draw, with shapes and snapped ends; empty if the map has no coordinates. */
  readonly points: Point[];
  readonly steps: Step[];
  /** Graphs: where the ends have snapped to, and how far they have moved. */
  readonly snaps: Snaps;
  /** The steps' costs and the ends' own. Like `distance` and `duration`, Infinity if there is no path. */
  readonly cost: number;
  readonly distance: number;
  readonly duration: number;
  /** How many nodes the search expanded. */
  readonly expanded: number;
  readonly info: PathInformation;
  /** For `JSON.stringify`: all but `steps`, with plain arrays, and with `snaps` only if an end has snapped. */
  toJSON(): Omit<Path, "nodes" | "edges" | "steps" | "snaps" | "toJSON"> & {
    nodes: number[];
    edges: number[];
    snaps?: Snaps;
  };
}

/** A straight piece of a field, which leads away from the field's own ends. */
export interface FieldLine {
  /** -1 on a grid. */
  edge: number;
  from: Point;
  to: Point;
  fromCost: number;
  toCost: number;
}

/** The least costs from some sources, or to some targets, for all that can be reached. A copy, which outlives edits. */
export interface Field {
  /** All that was reached, cheapest first. */
  readonly nodes: Int32Array;
  readonly costs: Float32Array;
  /** Infinity if the place was not reached. */
  costAt(place: Place): number;
  /** The node one step nearer the field's own ends; -1 at those, and where the field does not reach. */
  next(place: Place): number;
  /** The index, among the field's own ends as they were given, of the one that `path` leads to or from; else -1. */
  sourceAt(place: Place): number;
  /** The path between a place and the field's own ends, in the order of travel. */
  path(place: Place): Path;
  /**
   * The lines to draw: on a graph each reached stretch of an edge once, cut at `maxCost`, and on a grid the step to
   * each cell. They are worked out when first read, and like points that snap they need the map as it is then.
   */
  readonly lines: FieldLine[];
}

/** A search to be watched. If its map is edited, it starts again. */
export interface Search extends Disposable {
  /** Expands up to this many nodes, 1 if not given. Returns true once the search has finished. */
  step(expansions?: number): boolean;
  /** The answer, once the search has finished. */
  readonly path: Path | undefined;
  readonly expanded: number;
  readonly states: {
    readonly length: number;
    /** A copy of one node's record. */
    get(node: number): SearchState;
    /** The kernel's own array, 12 bytes a node. Good until the next call into wayfare. */
    readonly bytes: Uint8Array;
  };
  /** Frees the search's memory. */
  dispose(): void;
}
