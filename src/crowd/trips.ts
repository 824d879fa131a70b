// The searches that a crowd has under way, and whom each is for.
import { jobOf } from "../queue/job.js";
import { type Job, Request, type RequestOwner } from "../queue/request.js";
import type { QueueState } from "../queue/state.js";
import type { End } from "../search/query.js";
import type { Motion } from "./motion.js";

/** One request of the queue's, for one agent or for a group. */
export interface Trip {
  job: Job;
  /** With where each stood. One that has been stopped or sent elsewhere since is no longer on this trip. */
  members: number[];
  starts: (readonly End[])[];
  /** How many have had their share of the answer, and those whom it did not serve. */
  servedCount: number;
  unserved: number[];
  /** How many are still on it. */
  memberCount: number;
  /** An answer out of a save is not trusted to be a path. */
  isLoaded: boolean;
}

/** No user sees these requests. */
export const NO_OWNER = {} as RequestOwner;

export class Trips {
  /** By the id of the request, oldest first. */
  readonly all = new Map<number, Trip>();
  readonly #ofAgent = new Map<number, Trip>();
  readonly #state: QueueState;
  readonly #motion: Motion;

  constructor(state: QueueState, motion: Motion) {
    this.#state = state;
    this.#motion = motion;
  }

  of(id: number): Trip | undefined {
    return this.#ofAgent.get(id);
  }

  /** For agents of one kind that wait with one goal. */
  open(members: number[]): Trip {
    const [state, motion] = [this.#state, this.#motion];
    const { roster } = motion;
    const starts = members.map((id) => motion.startOf(id));
    const to = roster.goals.endsOf(roster.agents.goals.view[members[0]]);
    const own = { from: starts[0], to, options: roster.optionsOf(members[0]) };
    const shared = members.length > 1 ? motion.sharing!.searchFor(own, starts) : undefined;
    const request = new Request(NO_OWNER, state.nextId++, shared?.query ?? own, 0, shared?.fieldKind);
    state.requests.set(request.id, request);
    const job = jobOf(request, state.nextSequence++);
    return this.adopt({ job, members, starts, servedCount: 0, unserved: [], memberCount: 0, isLoaded: false }, members);
  }

  /** Takes in a trip that has no agents on it yet. */
  adopt(trip: Trip, onIt: readonly number[]): Trip {
    const { request } = trip.job;
    request.job = trip.job;
    this.all.set(request.id, trip);
    for (const id of onIt) this.#ofAgent.set(id, trip);
    trip.memberCount = onIt.length;
    return trip;
  }

  /** Takes an agent off its trip, if it is on one. A trip ends when its last agent has left. */
  withdraw(id: number): void {
    const trip = this.#ofAgent.get(id);
    if (!trip) return;
    this.#ofAgent.delete(id);
    if (--trip.memberCount > 0) return;
    const { request } = trip.job;
    this.#state.runner.drop(trip.job);
    this.#state.requests.delete(request.id);
    this.all.delete(request.id);
    request.endTurn();
  }
}
