import type { Point, SnapRule } from "../search/types.js";

/** What an edge is like. Numbers are stored as float32; negative ones and NaN are refused. */
export interface EdgeFields {
  /** If not given, the edge's duration, which follows `maxSpeed` and later changes. `Infinity` closes the edge. */
  cost?: number;
  /** If not given, that of its shape or straight line; without coordinates the cost; without that, 1. */
  length?: number;
  /** 1 if not given. The duration is `length / speed`, and 0 closes the edge. */
  speed?: number;
  /** A 32-bit mask whose meaning is yours. Every bit if not given. */
  modes?: number;
  /** Further named costs, for a profile's `weights`. 0 if not given. */
  columns?: Readonly<Record<string, number>>;
}

/** An edge for `Graph.fromEdges` or `addEdge`. */
export interface EdgeInput extends EdgeFields {
  /** A node's id or key. */
  from: number | string;
  to: number | string;
  /** Anything of yours. `getEdge` hands it back as it is, and `toBytes` saves it as JSON. */
  properties?: Record<string, unknown>;
  /** The points between its ends, in order from `from`. Without them it is straight. */
  shape?: readonly Point[];
  /** False keeps points from snapping to it, as for a tunnel. Paths still use it. */
  snappable?: boolean;
}

/** What `setEdge` changes. Fields that are left out stay as they are. */
export interface EdgeChange extends EdgeFields {
  closed?: boolean;
  snappable?: boolean;
}

/** A copy of an edge, with its defaults filled in and its ends as node ids. */
export interface Edge {
  from: number;
  to: number;
  cost: number;
  length: number;
  speed: number;
  modes: number;
  columns: Record<string, number>;
  /** Whether it was closed by `setEdge` or `removeEdge`. Speed 0 and cost `Infinity` bar it without setting this. */
  closed: boolean;
  properties?: Record<string, unknown>;
  /** Only if it is not straight. */
  shape?: Point[];
  /** Only if it is false. */
  snappable?: boolean;
}

/** The options of `setTurn` and `getTurn`. */
export interface TurnOptions {
  /** The id or key of the turn's node. It is needed only where undirected edges share both ends. */
  at?: number | string;
}

/** What `splitEdge` has added. */
export interface SplitEdge {
  node: number;
  /** It leads from that node to where the whole edge ended. */
  edge: number;
}

/** A node's key and coordinates. Either all nodes of a graph have coordinates, or none. */
export interface NodeInput {
  key?: string;
  x?: number;
  y?: number;
}

/** How a graph reads its coordinates and edges. Fixed once it is made. */
export interface GraphOptions {
  /** x is longitude, y is latitude, and lengths are metres. */
  geographic?: boolean;
  /** True unless set. If false, each edge serves both ways under one id. */
  directed?: boolean;
  /** How points snap, unless a query says otherwise. `"nearest"` unless set. */
  snap?: SnapRule;
  /** The delay for going straight back along the same road. 0 unless set, and `Infinity` forbids it. */
  uTurnCost?: number;
}

/** One list for each field. `undefined` in a list of edges' values stands for the default. */
export interface GraphFields extends GraphOptions {
  nodeCount: number;
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  cost?: ArrayLike<number | undefined>;
  length?: ArrayLike<number | undefined>;
  speed?: ArrayLike<number | undefined>;
  modes?: ArrayLike<number | undefined>;
  columns?: Readonly<Record<string, ArrayLike<number | undefined>>>;
  properties?: ArrayLike<Record<string, unknown> | undefined>;
  shape?: ArrayLike<readonly Point[] | undefined>;
  /** In a typed array, 0 and 1 stand for false and true. */
  snappable?: ArrayLike<boolean | number | undefined>;
  x?: ArrayLike<number>;
  y?: ArrayLike<number>;
  keys?: ArrayLike<string>;
}

/** The options of `Graph.fromEdges`. */
export interface FromEdgesOptions extends GraphOptions {
  /** Nodes in order of id. They give coordinates, and may include nodes that no edge touches. */
  nodes?: readonly NodeInput[];
}
