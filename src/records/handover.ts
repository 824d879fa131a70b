// How a reader gives a large graph to `new Graph`, so that nothing is held twice or as an object for each edge.
import type { Keys } from "./keys.js";

/** The field that holds a `Handover`, among those that `new Graph` takes. */
export const HANDOVER: unique symbol = /* @__PURE__ */ Symbol();

/** With a handover, the reader has checked the values of edges, and NaN among them stands for the default. */
export interface Handover {
  /** The graph takes these over. */
  keys: Keys;
  /** Makes the `properties` of one of the edges that were read, when they are first needed. */
  propertiesOf?: (edge: number) => Record<string, unknown> | undefined;
  /** Called once the lists of the edges have been copied, before the graph takes the rest of its memory. */
  release?: () => void;
}
