// How a path tells `directionsOf` about the roads that it takes and passes.

/** The method of a path that gives its legs. Another copy of the package knows it too. */
export const ITINERARY: unique symbol = /* @__PURE__ */ Symbol.for("wayfare.itinerary");

export interface WithItinerary {
  /** A leg is `undefined` on a map that is not a graph with coordinates. */
  [ITINERARY](): (ItineraryLeg | undefined)[];
}

/** An edge, or a part of one, in some direction. */
export interface Stretch {
  /** Both ends, and the shape between. */
  points: { x: number; y: number }[];
  properties: Record<string, unknown> | undefined;
}

/** An edge as it is now, seen from one of its nodes. */
export interface Arm extends Stretch {
  /** The node at its far end. */
  to: number;
  /** Whether the path's profile may leave the node by it. */
  isExit: boolean;
}

export interface ItineraryStep extends Stretch {
  distance: number;
  duration: number;
  /** Where it follows the step before, and the arms of those two steps there. The first step has none. */
  turn?: { node: number; back: Arm; ahead: Arm };
}

/** The part of a path from one stop to the next. */
export interface ItineraryLeg {
  geographic: boolean;
  start: { x: number; y: number };
  steps: ItineraryStep[];
  /** One for each end of an edge at a node, whichever way the edge leads. */
  armsAt(node: number): Arm[];
}
