// What the file view needs of a map of any kind: to draw it on a stage, and to turn clicks back into places.
import type { Graph, Grid, Path, Place, Point } from "wayfare";
import type { NavMesh } from "wayfare/navmesh";
import type { Size, Stage } from "../stage.js";

export type AnyMap = Graph | Grid | NavMesh;

/** One end of a route, and where its pin goes. */
export interface Endpoint {
  place: Place;
  pin: Point;
  isWall: boolean;
}

export interface Scene extends Size {
  summary: string;
  /** False for a graph without speeds, where a duration only repeats the distance. */
  hasDurations: boolean;
  paint(stage: Stage): void;
  /** The place nearest to a point of the stage's world. */
  pick(at: Point): Endpoint;
  lineOf(path: Path): Point[];
}
