import type { Point } from "../../index.js";

/** One instruction of `directionsOf`. Its `type` and `modifier` are OSRM's words. */
export interface Maneuver {
  /** What happens here. */
  type:
    | "depart"
    | "turn"
    | "new name"
    | "continue"
    | "fork"
    | "merge"
    | "on ramp"
    | "off ramp"
    | "end of road"
    | "roundabout"
    | "arrive";
  /** The change of direction. `"depart"` and `"arrive"` have none. */
  modifier?: "uturn" | "sharp right" | "right" | "slight right" | "straight" | "slight left" | "left" | "sharp left";
  /** Which exit of a roundabout to take, from 1. Missing if the path ends on the ring. */
  exit?: number;
  /** The name of the road that it leads onto, or else its `ref`. */
  name?: string;
  /** Where it is made. */
  point: Point;
  /** From here to the next maneuver. */
  distance: number;
  /** From here to the next maneuver. */
  duration: number;
  /** An English sentence, without the distance. It is plain text, and holds names as the map has them. */
  text: string;
}

export type Modifier = NonNullable<Maneuver["modifier"]>;

/** A maneuver while it is worked out. It may span several junctions, each known by the step that leaves it. */
export interface Decision extends Pick<Maneuver, "type" | "modifier" | "exit"> {
  first: number;
  /** The step on the road that it leads onto. */
  last: number;
}
