import type { Graph, Grid, Path } from "wayfare";
import type { Agents } from "./agents.js";

export type Figures = Partial<Pick<Path, "cost" | "distance" | "duration">>;

/** A game without its pictures. Each frame edits the map, lets the agents act, and then updates the queue. */
export interface Scene<Map extends Graph | Grid> {
  name: string;
  /** No query has run on it. */
  map: Map;
  agentCount: number;
  /** The queue's option. */
  tolerance?: number;
  /** The frame in which an untimed update answers all requests, so that every agent holds a route from then on. */
  fillsAt?: number;
  /** An unprepared copy of the map before its first edit. */
  copyMap(): Map;
  /** Chooses a frame's edits. The result makes them, on the map or on its copy. */
  chooseEdits(frame: number, agents: Agents): (map: Map) => void;
  /** Every agent asks for a path in frame 0. */
  act(frame: number, agents: Agents): void;
  /** Walks a path on the map as it is now, given the copy. An illegal path costs Infinity. */
  walk(path: Path, copy: Map): Figures;
}
