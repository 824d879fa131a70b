// Watches a few agents whose bridge has closed, to show the path that each loses and the one that it finds.
import { PathFlags, type Point } from "wayfare";
import type { Crowd } from "wayfare/crowd";
import { nearest } from "./plan.js";

/** Agents with ids below this are watched. */
export const WATCHED = 300;
const SHOWN_SECONDS = 3;

export interface Detour {
  lost: readonly Point[];
  found: readonly Point[];
  /** Goes from 0 to 1 while it is shown. */
  age: number;
}

export class Detours {
  shown: Detour[] = [];
  count = 0;
  readonly #crowd: Crowd;
  /** By id, the paths over a closed edge. An agent that is past the edge keeps its path. */
  readonly #doomed = new Map<number, { points: readonly Point[]; destination: number; totalCost: number }>();

  constructor(crowd: Crowd) {
    this.#crowd = crowd;
  }

  /** Call it when an edge closes. */
  watch(edge: number): void {
    for (let id = 0; id < Math.min(WATCHED, this.#crowd.size); id++) {
      const path = this.#crowd.pathOf(id);
      if (path?.edges.includes(edge)) this.#doomed.set(id, { ...this.#crowd.infoOf(id), points: path.points });
    }
  }

  update(seconds: number): void {
    for (const detour of this.shown) detour.age += seconds / SHOWN_SECONDS;
    this.shown = this.shown.filter(({ age }) => age < 1);
    for (const [id, old] of this.#doomed) {
      const { state, destination, totalCost } = this.#crowd.infoOf(id);
      if (state & PathFlags.Pending || totalCost === old.totalCost) continue;
      this.#doomed.delete(id);
      if (state & PathFlags.Failed || destination !== old.destination) continue;
      const found = this.#crowd.pathOf(id)!.points;
      this.shown.push({ lost: old.points.slice(nearest(old.points, found[0])), found, age: 0 });
      this.count++;
    }
  }
}
