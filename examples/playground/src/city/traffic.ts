// A crowd that makes trip after trip between random junctions. It knows nothing of the page.
import { type Graph, PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { below, seededRandom } from "../../../../bench/maps/random.js";

/** In a hurry, shuns tolls, shuns noise. They take turns by id. */
const TASTES = [
  { toll: 0.1, noise: 0.1 },
  { toll: 2, noise: 0.1 },
  { toll: 0.25, noise: 1.5 },
].map((weights) => ({ query: { profile: { weights: { duration: 1, ...weights } } } }));

/** So many agents are dealt with between two looks at the clock. */
const BATCH = 100;

/** Agents come and go at the end, so their ids are always those below `crowd.size`. */
export class Traffic {
  readonly crowd: Crowd;
  /** Trips that were finished since this traffic was made or loaded. */
  trips = 0;
  readonly #graph: Graph;
  readonly #random = seededRandom(1);
  /** Agents from this id on are yet to be retried. */
  #nextRetry = 0;

  constructor(graph: Graph, saved?: Uint8Array) {
    for (const { query } of TASTES) graph.prepare(query);
    this.#graph = graph;
    this.crowd = saved ? Crowd.fromBytes(graph, saved) : new Crowd(graph);
  }

  /** Spends up to `ms` on getting to `count` agents and on retries, and as much again on routes. Then all move. */
  update(seconds: number, count: number, ms: number): void {
    const { crowd } = this;
    const deadline = performance.now() + ms;
    while (crowd.size !== count && performance.now() < deadline) this.#resizeSome(count);
    while (this.#nextRetry < crowd.size && performance.now() < deadline) this.#retrySome();
    crowd.update(seconds, { ms });
    this.trips += crowd.arrived.length;
    for (const id of crowd.arrived) crowd.goTo(id, this.#anywhere());
  }

  /** Has those without a way try again, over the next frames. */
  retry(): void {
    this.#nextRetry = 0;
  }

  /** Those who wait have not had their turn yet. For the stranded, a search has found no way. */
  census(): { moving: number; waiting: number; stranded: number } {
    const { states, size } = this.crowd;
    let [waiting, stranded] = [0, 0];
    for (let id = 0; id < size; id++) {
      if (states[id] & PathFlags.Pending) waiting++;
      else if (states[id] & PathFlags.Failed) stranded++;
    }
    return { moving: size - waiting - stranded, waiting, stranded };
  }

  #anywhere(): number {
    return below(this.#random, this.#graph.nodeCount);
  }

  #resizeSome(count: number): void {
    const { crowd } = this;
    for (let i = 0; i < BATCH && crowd.size !== count; i++) {
      if (crowd.size > count) crowd.remove(crowd.size - 1);
      else crowd.goTo(crowd.add(this.#anywhere(), TASTES[crowd.size % TASTES.length]), this.#anywhere());
    }
  }

  #retrySome(): void {
    const { crowd } = this;
    const end = Math.min(this.#nextRetry + BATCH, crowd.size);
    for (let id = this.#nextRetry; id < end; id++) {
      if (crowd.states[id] & PathFlags.Failed) crowd.goTo(id, crowd.infoOf(id).destination);
    }
    this.#nextRetry = end;
  }
}
