// How a reader gives a large graph to `new Graph`, so that nothing is held twice or as an object for each edge.
import type { Keys } from "./keys.js";

/** The field that holds a `Handover`, among those that `new Graph` takes. */
export const HANDOVER: unique symbol = /* @__PURE__ */ Symbol();

/** The shapes of some edges in a row. */
export interface ShapeList {
  /** How many points each edge has. */
  counts: ArrayLike<number>;
  /** x and y of each point. */
  coordinates: Float64Array;
}

/** Sets the delay for two or more directed edges that join. Each is twice an edge, plus 1 if it is taken backward. */
export type SetTurn = (directedEdges: readonly number[], delay: number) => void;

/** With a handover, the reader has checked the values of edges, and NaN among them stands for the default. */
export interface Handover {
  /** The graph takes these over. */
  keys?: Keys;
  shapes?: ShapeList;
  /** Makes the `properties` of one of the edges that were read, when they are first needed. */
  propertiesOf?: (edge: number) => Record<string, unknown> | undefined;
  /** Called once the lists of the edges have been copied, before the graph takes the rest of its memory. */
  release?: () => void;
  /** Called last. A later rule overrules an earlier one. */
  setTurns?: (set: SetTurn) => void;
}

export function handingOver<Fields>(fields: Fields, handover: Handover): Fields {
  return { ...fields, [HANDOVER]: handover };
}

/** The field that holds a `PolygonList`, among those that `NavMesh.fromPolygons` takes. It stands in for all others. */
export const POLYGONS: unique symbol = /* @__PURE__ */ Symbol();

/** Convex polygons, anticlockwise. Each is a run of slots, and a slot is a vertex and the edge from there to the next. */
export interface PolygonList {
  /** The first slot of each polygon, and then the count of all. */
  starts: Int32Array;
  /** x and y of each slot. */
  points: Float64Array;
  /** For each slot, the one that has the same edge the other way round; -1 for a wall. */
  twins: Int32Array;
}
