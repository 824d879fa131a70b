// A crowd's agents: their ids, their columns in kernel memory, and what they share.
import { isBelow } from "../base/checks.js";
import { invalid, WayfareError } from "../base/errors.js";
import { MAX_AGENTS } from "../base/limits.js";
import { BlockPool } from "../kernel/block-pool.js";
import { AgentsStruct, Phase } from "../kernel/generated/bindings.js";
import type { Arena, KernelArray, NumberArray } from "../kernel/memory.js";
import type { PathFlags } from "../records/flags.js";
import { PathInformation } from "../records/path-information.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import { Goals, NO_GOAL } from "./goals.js";
import { SharedValues } from "./shared-values.js";

/** So many values for each id, which are `blank` while it is free. */
export interface Column {
  array: KernelArray<NumberArray>;
  width: number;
  blank: number;
}

export const columnOf = (array: KernelArray<NumberArray>, width = 1, blank = 0): Column => ({ array, width, blank });

/** Columns grow by this factor. More would leave much of a large crowd's memory unused. */
const GROWTH = 1.25;

export class Roster {
  readonly agents: AgentsStruct;
  readonly dimensions: number;
  /** What a save holds as it is. */
  readonly savedColumns: Column[];
  /** These grow with the others, but their values are not an agent's own. */
  readonly workColumns: Column[];
  /** The options of the agents' queries. An `origin` or a `destination` there only says that the agent has its own. */
  readonly kinds = new SharedValues<Options>();
  readonly goals: Goals;
  readonly routes: BlockPool;
  /** The last one is used first. */
  freeIds: number[] = [];
  /** All ids are below this. */
  count = 0;
  #capacity = 0;

  constructor(arena: Arena, dimensions: number, matchesGoals: boolean) {
    const agents = (this.agents = new AgentsStruct(arena));
    this.dimensions = dimensions;
    this.goals = new Goals(matchesGoals);
    this.routes = new BlockPool(arena);
    this.savedColumns = [
      columnOf(agents.phases),
      columnOf(agents.speeds),
      columnOf(agents.positions, dimensions),
      columnOf(agents.velocities, dimensions),
      columnOf(agents.states),
      columnOf(agents.ends, 2),
      columnOf(agents.totals, 3),
      columnOf(agents.methods),
    ];
    this.workColumns = [agents.kinds, agents.routes, agents.halted].map((array) => columnOf(array));
    this.workColumns.push(columnOf(agents.goals, 1, NO_GOAL));
  }

  get size(): number {
    return this.count - this.freeIds.length;
  }

  has(id: unknown): id is number {
    return isBelow(id, this.count) && this.agents.phases.view[id] !== Phase.Free;
  }

  check(id: unknown): number {
    if (this.has(id)) return id + 0;
    if (isBelow(id, this.count)) throw new WayfareError("invalid-input", `Agent ${id} has been removed`);
    throw invalid("id", "the id of an agent of this crowd", id);
  }

  /** Makes room for so many ids, and at least one more. */
  reserve(count: number): void {
    if (count < this.#capacity) return;
    if (count > MAX_AGENTS) throw new WayfareError("limit", `A crowd can hold no more than ${MAX_AGENTS} agents`);
    const capacity = 16 * Math.ceil(Math.max(count + 1, GROWTH * this.#capacity) / 16);
    for (const { array, width, blank } of [...this.savedColumns, ...this.workColumns])
      if (array.length < width * capacity) array.resize(width * capacity, blank);
    this.#capacity = capacity;
  }

  /** Holds the kind of an agent with these options once. */
  obtainKind(options: Options): number {
    if (options === DEFAULT_OPTIONS) return this.kinds.obtain(options, "");
    const { origin, destination } = options;
    const shared = { ...options, origin: origin && 0, destination: destination && 0 };
    const key = JSON.stringify(shared);
    return this.kinds.obtain(shared, key === JSON.stringify(DEFAULT_OPTIONS) ? "" : key);
  }

  /** There must be room. The agent takes over the hold on its kind. */
  add(kind: number, speed: number, { origin = -1, destination = -1 }: Options): number {
    const { agents } = this;
    const id = this.freeIds.pop() ?? this.count++;
    agents.count = this.count;
    agents.phases.view[id] = Phase.Idle;
    agents.kinds.view[id] = kind;
    agents.speeds.view[id] = speed;
    agents.ends.view[2 * id] = origin;
    agents.ends.view[2 * id + 1] = destination;
    return id;
  }

  /** It must have neither a goal nor a route. */
  remove(id: number): void {
    this.kinds.release(this.agents.kinds.view[id]);
    this.blank(id);
    this.freeIds.push(id);
  }

  blank(id: number): void {
    for (const { array, width, blank } of this.savedColumns) array.view.fill(blank, width * id, width * (id + 1));
  }

  optionsOf(id: number): Options {
    return this.kinds.at(this.agents.kinds.view[id]);
  }

  setGoal(id: number, goal: number): void {
    const goals = this.agents.goals.view;
    const before = goals[id];
    goals[id] = this.goals.hold(goal);
    this.goals.release(before);
  }

  /** Gives an agent that has no route the block for one, and returns that. */
  takeRoute(id: number, bytes: number): number {
    const block = this.routes.take(bytes);
    return (this.agents.routes.view[id] = block);
  }

  dropRoute(id: number): void {
    const routes = this.agents.routes.view;
    if (routes[id]) this.routes.release(routes[id]);
    routes[id] = 0;
  }

  /** Lists an agent as the kernel does one whose route is broken. */
  noteLost(id: number): void {
    const { agents } = this;
    agents.phases.view[id] = Phase.Waiting;
    agents.halted.view[agents.haltedCount++] = id;
  }

  /** The agent's own `origin` and `destination` stay. */
  writeRecord(id: number, info: PathInformation): void {
    const { ends, totals, methods, states } = this.agents;
    const { origin, destination } = this.optionsOf(id);
    if (origin === undefined) ends.view[2 * id] = info.origin;
    if (destination === undefined) ends.view[2 * id + 1] = info.destination;
    totals.view[3 * id] = info.distance;
    totals.view[3 * id + 1] = info.duration;
    totals.view[3 * id + 2] = info.totalCost;
    methods.view[id] = info.methods;
    states.view[id] = info.state;
  }

  clearRecord(id: number, state: typeof PathFlags.None | typeof PathFlags.Pending): void {
    const info = new PathInformation();
    info.origin = info.destination = -1;
    info.state = state;
    this.writeRecord(id, info);
  }

  recordOf(id: number): PathInformation {
    const { ends, totals, methods, states } = this.agents;
    const info = new PathInformation();
    [info.origin, info.destination] = ends.view.subarray(2 * id);
    [info.distance, info.duration, info.totalCost] = totals.view.subarray(3 * id);
    info.methods = methods.view[id];
    info.state = states.view[id];
    return info;
  }
}
