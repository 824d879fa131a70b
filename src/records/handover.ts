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
