import { PathFlags, type Graph, type Grid } from "wayfare";
import { oneOf, seededRandom } from "../maps/random.js";
import { isUrgent, type Agents } from "./agents.js";
import type { Figures, Scene } from "./scene.js";

/** The share of frames in which an answer is walked, and in which one may be compared with a plain search. */
const [WALKED, SEARCHED] = [1 / 4, 1 / 10];
/** How many agents ask once more after the last edit. */
const LAST_ANSWERS = 8;
/** A request starves if it waits this many frames for any answer at all, or longer than a later request. */
const PATIENCE = 300;
/** Of sums in float32. */
const RELATIVE_ERROR = 1e-4;

const agree = (found: number, expected: number): boolean =>
  found === expected || Math.abs(found - expected) <= RELATIVE_ERROR * Math.min(found, expected);

/** Checks a scene's answers on a copy of the map, since a query on the map itself would do work for the queue. */
export class Referee<Map extends Graph | Grid> {
  readonly copy: Map;
  readonly #scene: Scene<Map>;
  readonly #agents: Agents;
  readonly #random = seededRandom(9);
  /** The last frame that had an answer, or nothing to answer. */
  #servedAt = 0;
  /** The frame of the latest request that has been answered without being urgent. */
  #servedUpTo = 0;

  constructor(scene: Scene<Map>, agents: Agents) {
    this.copy = scene.copyMap();
    this.#scene = scene;
    this.#agents = agents;
  }

  /** Checks a sample of what the last update has delivered, and returns the number of its answers. */
  checkUpdate(): number {
    const agents = this.#agents;
    const answered = agents.changed.filter((agent) => agents.stateOf(agent) !== PathFlags.Obsolete);
    const draw = this.#random();
    if (draw < WALKED && answered.length > 0) this.#checkPath(oneOf(this.#random, answered));
    if (draw < SEARCHED) {
      const unedited = answered.find((agent) => agents.askedAt[agent] === agents.frame);
      if (unedited !== undefined) this.#checkCheapest(unedited);
    }
    this.#checkProgress(answered);
    return answered.length;
  }

  /** Every scene has some answers compared with a plain search, even if none of its frames allowed that. */
  finish(): void {
    const agents = this.#agents;
    this.#checkOvertaken();
    if (this.#servedAt === 0) throw new Error(`The queue answered nothing in ${this.#scene.name}`);
    for (let agent = 0; agent < LAST_ANSWERS; agent++) agents.ask(agent);
    agents.update();
    for (let agent = 0; agent < LAST_ANSWERS; agent++) this.#checkCheapest(agent);
    this.copy.dispose();
  }

  #checkProgress(answered: number[]): void {
    const { frame, askedAt, queue } = this.#agents;
    if (queue.pending === 0) this.#servedAt = frame;
    for (const agent of answered) {
      const { error } = this.#agents.requests[agent];
      if (error) throw error;
      if (isUrgent(agent)) continue;
      this.#servedAt = frame;
      this.#servedUpTo = Math.max(this.#servedUpTo, askedAt[agent]);
    }
    if (frame - this.#servedAt > PATIENCE) {
      throw new Error(`The queue starves in ${this.#scene.name}: no answer from frame ${this.#servedAt} to ${frame}`);
    }
    if (frame % PATIENCE === 0) this.#checkOvertaken();
  }

  #checkOvertaken(): void {
    this.#agents.askedAt.forEach((frame, agent) => {
      if (this.#servedUpTo - frame <= PATIENCE || this.#agents.stateOf(agent) !== PathFlags.Pending) return;
      throw this.#fault(agent, `has starved a request of frame ${frame}`);
    });
  }

  /** A path must be legal now, and have current figures. */
  #checkPath(agent: number): void {
    const { requests, from, to } = this.#agents;
    const path = requests[agent].path!;
    if (path.status !== "found") return;
    const figures = this.#scene.walk(path, this.copy);
    if (figures.cost === Infinity || path.nodes[0] !== from[agent] || path.nodes.at(-1) !== to[agent]) {
      throw this.#fault(agent, "gave no legal path");
    }
    for (const [name, expected] of Object.entries(figures)) {
      const found = path[name as keyof Figures];
      if (!agree(found, expected)) throw this.#fault(agent, `gave ${name} ${found} for a path of ${expected}`);
    }
  }

  #checkCheapest(agent: number): void {
    const { requests, from, to } = this.#agents;
    this.#checkPath(agent);
    const { status, cost } = requests[agent].path!;
    const found = status === "found" ? cost : Infinity;
    const least = this.copy.findCost(from[agent], to[agent], { algorithm: "dijkstra" });
    if (!agree(found, least)) throw this.#fault(agent, `gave cost ${found} where the least is ${least}`);
  }

  #fault(agent: number, fault: string): Error {
    const { frame, from, to } = this.#agents;
    return new Error(`The queue ${fault} in ${this.#scene.name}, frame ${frame}, ${from[agent]} to ${to[agent]}`);
  }
}
