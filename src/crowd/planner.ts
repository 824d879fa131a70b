// Finds routes for the agents that wait, with the parts of a queue. Where a queue would pack an answer for a request to
// hold, this hands it to the kernel.
import { isOutOfMemory } from "../kernel/allocator.js";
import { Phase } from "../kernel/generated/bindings.js";
import { Backlog } from "../queue/backlog.js";
import type { Budget } from "../queue/budget.js";
import { FEW_SENT, type PoolDispatcher } from "../queue/pool-dispatcher.js";
import type { Job } from "../queue/request.js";
import type { QueueState } from "../queue/state.js";
import { PathFlags } from "../records/flags.js";
import { Effect } from "../search/edit.js";
import { informationOf } from "../search/path.js";
import type { PathQuery } from "../search/query.js";
import { emptyRoute, type Route, stepCountOf } from "../search/route.js";
import { NO_GOAL } from "./goals.js";
import { IdList } from "./id-list.js";
import { Line } from "./line.js";
import type { Motion } from "./motion.js";
import { type Trip, Trips } from "./trips.js";

/** A long line is sorted a batch at a time: one that takes about a millisecond, or without a budget a large one. */
const [LEAST_BATCH, BATCH, UNLIMITED_BATCH] = [2 ** 10, 2 ** 12, 2 ** 20];

export class Planner {
  readonly line: Line;
  readonly trips: Trips;
  /** Those whose trips have ended in this update. */
  readonly arrived = new IdList();
  readonly failed = new IdList();
  /** The first error of a search in this update. */
  error: unknown;
  readonly #state: QueueState;
  readonly #motion: Motion;
  readonly #dispatcher: PoolDispatcher | undefined;
  /** The jobs for this thread. */
  readonly #own = new Backlog();

  constructor(state: QueueState, motion: Motion, dispatcher: PoolDispatcher | undefined) {
    this.#state = state;
    this.#motion = motion;
    this.#dispatcher = dispatcher;
    this.line = new Line(motion.roster, motion.sharing !== undefined);
    this.trips = new Trips(state, motion);
  }

  /** Stops an agent, and takes away its route and its search. */
  #reset(id: number, phase: Phase, goal: number): void {
    const { roster } = this.#motion;
    this.line.leaveGroup(id);
    this.trips.withdraw(id);
    this.#motion.halt(id, phase);
    roster.dropRoute(id);
    roster.setGoal(id, goal);
    roster.clearRecord(id, phase === Phase.Waiting ? PathFlags.Pending : PathFlags.None);
  }

  stop(id: number): void {
    this.#reset(id, Phase.Idle, NO_GOAL);
  }

  /** Has an agent wait for a route to a goal, or to the one that it has. */
  ask(id: number, goal = this.#motion.roster.agents.goals.view[id]): void {
    this.#reset(id, Phase.Waiting, goal);
    this.line.push(id);
    this.line.joinGroup(id);
  }

  /** Acts on the agents that the kernel has halted. */
  takeHalted(): void {
    const { agents } = this.#motion.roster;
    for (let i = 0; i < agents.haltedCount; i++) {
      const id = agents.halted.view[i];
      if (agents.phases.view[id] === Phase.Waiting) this.ask(id);
      else (agents.states.view[id] === PathFlags.Complete ? this.arrived : this.failed).push(id);
    }
    agents.haltedCount = 0;
  }

  searchHere(job: Job): void {
    this.#own.push(job, this.trips.all.size);
  }

  /** If memory runs out, the agents go back in line. */
  #open(members: number[]): Trip {
    try {
      return this.trips.open(members);
    } catch (error) {
      for (const id of members) this.ask(id);
      throw error;
    }
  }

  #start(members: number[]): void {
    const { job } = this.#open(members);
    if (!this.#dispatcher?.serves(job)) this.searchHere(job);
    else this.#dispatcher.send(job, job.request.query, this.#state.routes.history.position);
  }

  /** Starts a trip for the first agent in line, and those who can share it. Returns false if nobody waits. */
  #startNext(budget: Budget): boolean {
    const { roster, sharing } = this.#motion;
    const { line } = this;
    if (this.#motion.sort && line.sortedCount === 0 && line.length >= LEAST_BATCH) {
      const batch = budget.isTimed || budget.expansions < Infinity ? BATCH : UNLIMITED_BATCH;
      line.sortFront(Math.min(line.length, batch), (ids) => this.#motion.sort!(ids));
    }
    let id = line.shift();
    while (id >= 0 && (roster.agents.phases.view[id] !== Phase.Waiting || this.trips.of(id))) id = line.shift();
    if (id < 0) return false;
    const group = line.groupOf(id);
    const members =
      group && group.size > 1 ? sharing!.gather(id, group, roster.goals.endsOf(roster.agents.goals.view[id])) : [id];
    for (const member of members) line.leaveGroup(member);
    this.#start(members);
    return true;
  }

  /** Gives an agent a route, unless an edit has broken that since it was found. */
  #give(id: number, route: Route, query: PathQuery, mayBeBroken: boolean): void {
    const hasSteps = stepCountOf(route) >= 0;
    if (hasSteps && mayBeBroken && this.#state.core.costOf(route, query.options) === Infinity) return this.ask(id);
    const info = informationOf(query, route);
    if (hasSteps) {
      this.#motion.give(id, route, query.to);
    } else {
      this.#motion.halt(id, Phase.Idle);
      this.failed.push(id);
    }
    this.#motion.roster.writeRecord(id, info);
    this.trips.withdraw(id);
  }

  /** Hands an answer to a trip's agents while the budget lasts. */
  #deliver(trip: Trip, budget: Budget): void {
    const { roster, sharing } = this.#motion;
    const { answer, position } = trip.job.reply!;
    if (isOutOfMemory(answer.error)) throw answer.error;
    this.error ??= answer.error;
    const failure = answer.error && emptyRoute("unreachable", 0, 0, this.#state.core.geometry);
    const mayBeBroken = trip.isLoaded || (this.#state.routes.history.effectsSince(position) & Effect.Closes) !== 0;
    const { to } = trip.job.request.query;
    do {
      const [index, id] = [trip.servedCount, trip.members[trip.servedCount]];
      if (this.trips.of(id) === trip) {
        const query = { from: trip.starts[index], to, options: roster.optionsOf(id) };
        const route = failure ?? ((index === 0 && answer.route) || sharing!.routeFrom(answer, query, budget));
        if (route) this.#give(id, route, query, mayBeBroken);
        else trip.unserved.push(id);
        budget.hasTime();
      }
    } while (++trip.servedCount < trip.members.length && budget.remains);
    if (trip.servedCount === trip.members.length && trip.memberCount > 0) this.#regroup(trip);
  }

  /** If a path has served most of a group, the rest share another. Otherwise each searches alone. */
  #regroup(trip: Trip): void {
    const unserved = trip.unserved.filter((id) => this.trips.of(id) === trip);
    const hasServed = trip.job.reply!.answer.route !== undefined && 2 * unserved.length < trip.members.length - 1;
    for (const members of hasServed ? [unserved] : unserved.map((id) => [id])) {
      for (const id of members) this.trips.withdraw(id);
      this.#start(members);
    }
  }

  #search(budget: Budget): void {
    while (budget.remains && (this.#own.peek() ?? (!this.#dispatcher && this.#startNext(budget)))) {
      const job = this.#own.peek()!;
      const trip = this.trips.all.get(job.request.id)!;
      try {
        if (!job.reply) this.#state.runner.work(job, budget);
        if (job.reply) this.#deliver(trip, budget);
      } catch (error) {
        // The answer may have borrowed its arrays, so the agents start over.
        for (const id of trip.members) if (this.trips.of(id) === trip) this.ask(id);
        throw error;
      }
    }
  }

  /** What the pool could not answer is searched for here. */
  #takeReplies(dispatcher: PoolDispatcher): void {
    for (let job; (job = dispatcher.peek());) {
      dispatcher.done(job);
      if (job.reply?.answer.error) job.reply = undefined;
      this.searchHere(job);
    }
  }

  /** If memory runs out it throws, and the agents wait on. */
  plan(budget: Budget): void {
    const dispatcher = this.#dispatcher;
    const { upkeep } = this.#state;
    if (!dispatcher) upkeep.pay(budget);
    else if (!this.#own.peek()) this.#takeReplies(dispatcher);
    const maySend = budget.remains;
    this.#search(budget);
    for (let count = 0; maySend && dispatcher?.hasRoom && (count < FEW_SENT || budget.hasTime()); count++)
      if (!this.#startNext(budget)) break;
    upkeep.finish(budget, !dispatcher);
  }
}
