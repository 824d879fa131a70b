import { PathQueue, type Graph, type Grid } from "wayfare";
import { hasAdvance, hasQueueDispose } from "../harness/features.js";
import type { Request } from "../harness/requests.js";
import { ifSupported, type Settings } from "../harness/suite.js";

const URGENT = { priority: 1 };

/** One agent in a hundred skips the backlog, so that some answers come with no edit since their request. */
export const isUrgent = (agent: number): boolean => agent % 100 === 99;

/** A queue with one request for each agent. Its lists are made at the start, so that frames leave little garbage. */
export class Agents {
  readonly queue: PathQueue;
  readonly requests: Request[];
  /** The ends of each agent's last request, and the frame in which it was made. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly askedAt: Int32Array;
  /** The agents whose state the last update changed. */
  readonly changed: number[] = [];
  frame = 0;

  readonly #map: Graph | Grid;
  /** Ids count from 1. */
  readonly #agentOfId: Int32Array;
  readonly #advance: ((request: Request, index: number) => void) | undefined;
  readonly #dispose: (() => void) | undefined;

  constructor(map: Graph | Grid, count: number, tolerance: number | undefined, settings: Settings) {
    const onChange = ({ id }: Request): void => void this.changed.push(this.#agentOfId[id]);
    this.#map = map;
    this.queue = new PathQueue(map, { tolerance, onChange });
    this.requests = new Array<Request>(count);
    [this.from, this.to, this.askedAt] = [0, 1, 2].map(() => new Int32Array(count));
    this.#agentOfId = new Int32Array(count + 1);
    this.#advance = ifSupported(
      settings,
      hasAdvance,
      () => (request: Request, index: number) => request.advance(index),
    );
    this.#dispose = ifSupported(settings, hasQueueDispose, () => () => this.queue.dispose());
  }

  stateOf(agent: number): number {
    return this.requests[agent].info.state;
  }

  /** An end that is left out stays as it was. */
  ask(agent: number, from = this.from[agent], to = this.to[agent]): void {
    this.from[agent] = from;
    this.to[agent] = to;
    this.askedAt[agent] = this.frame;
    if (this.requests[agent]) return this.requests[agent].requeue({ from, to });
    this.requests[agent] = this.queue.request(from, to, isUrgent(agent) ? URGENT : undefined);
    this.#agentOfId[this.requests[agent].id] = agent;
  }

  /** The agent has reached this node of its path. */
  advance(agent: number, index: number): void {
    this.#advance?.(this.requests[agent], index);
  }

  /** Without `ms`, it answers every request. */
  update(ms?: number): void {
    this.changed.length = 0;
    this.queue.update({ ms });
  }

  /** Answers every request, and adds to the changes of the last update. */
  fill(): void {
    this.queue.update();
  }

  /** Frees the queue and its map. */
  dispose(): void {
    this.#dispose?.();
    this.#map.dispose();
  }
}
