import { checkBoolean, checkFields, isList } from "../base/checks.js";
import { invalid, unsupported, WayfareError } from "../base/errors.js";
import { Phase } from "../kernel/generated/bindings.js";
import { crowdModule } from "../kernel/generated/modules.js";
import { start } from "../kernel/instance.js";
import { Arena, type KernelArray, type NumberArray } from "../kernel/memory.js";
import { Budget } from "../queue/budget.js";
import type { Subscriber } from "../queue/edit-feed.js";
import { PoolDispatcher } from "../queue/pool-dispatcher.js";
import { QueueState } from "../queue/state.js";
import type { UpdateBudget } from "../queue/types.js";
import { frame, restoring, unframe } from "../records/envelope.js";
import type { PathInformation } from "../records/path-information.js";
import { type AnyMap, coreOf } from "../search/base-map.js";
import { informationOf, RoutePath } from "../search/path.js";
import { checkEnds, checkOptions, type PathQuery } from "../search/query.js";
import type { Ends, Path, Place } from "../search/types.js";
import type { Motion } from "./motion.js";
import { motionOn } from "./motions.js";
import { Planner } from "./planner.js";
import { checkRoutes } from "./route-check.js";
import { readCrowd, writeCrowd } from "./save.js";
import { Traffic } from "./traffic/traffic.js";
import type { AgentOptions, CrowdLoadOptions, CrowdOptions } from "./types.js";

/** A longer update would leave the clock too few digits for the frames after it. */
const MAX_SECONDS = 1e9;
const NO_LIMIT: UpdateBudget = {};

/** Agents that walk their paths on one map. They lie in flat arrays, and one call moves them all. */
export class Crowd implements Disposable {
  readonly #state: QueueState;
  readonly #motion: Motion;
  readonly #planner: Planner;
  readonly #avoids: boolean;
  readonly #hasPool: boolean;
  readonly #budget = new Budget();
  readonly #subscriber: Subscriber = { noticeDisposal() {} };
  readonly #views = new Map<unknown, NumberArray>();

  /** @param map A `Graph` with coordinates, a `Grid` or a `NavMesh`. */
  constructor(map: AnyMap, options: CrowdOptions = {}) {
    const core = coreOf(map);
    const { avoidance = false, pool } = checkFields(options, ["avoidance", "pool"], "Crowd");
    const dispatcher = pool === undefined ? undefined : new PoolDispatcher(pool, map);
    this.#avoids = checkBoolean(avoidance, "avoidance");
    this.#hasPool = dispatcher !== undefined;
    start(crowdModule);
    const state = (this.#state = new QueueState(core, Infinity, this.#subscriber));
    try {
      [this.#motion, this.#planner] = Arena.build(core.arena, (arena) => {
        const motion = motionOn(state, arena, avoidance);
        const planner = new Planner(state, motion, dispatcher);
        motion.roster.reserve(0);
        arena.disposeAfter(this);
        return [motion, planner];
      });
    } catch (error) {
      state.dispose();
      throw error;
    }
  }

  /**
   * Loads what `toBytes` saved, for the same map or a copy of it, and goes on as if it had never been saved. If the map
   * has been edited since, the next `update` finds the paths that no longer hold.
   */
  static fromBytes(map: AnyMap, bytes: Uint8Array | ArrayBuffer, options: CrowdLoadOptions = {}): Crowd {
    const { pool } = checkFields(options, ["pool"], "Crowd.fromBytes");
    const reader = unframe("crowd", bytes);
    return readCrowd(reader, coreOf(map), (avoidance, fill) => {
      const crowd = new Crowd(map, { avoidance, pool });
      return restoring(crowd, () => fill({ state: crowd.#state, motion: crowd.#motion, planner: crowd.#planner }));
    });
  }

  #checkLive(): Motion {
    this.#state.core.checkLive();
    if (this.#motion.roster.agents.arena.disposed) throw new WayfareError("disposed", "This crowd has been disposed");
    return this.#motion;
  }

  /** The first values of an array. The view is made anew only when it must be. */
  #viewOf<View extends NumberArray>(array: KernelArray<View>, length: number): View {
    // If the loads must grow, that comes before any view is handed out.
    if (this.#motion instanceof Traffic) this.#motion.reserveLoads();
    const whole = array.view;
    const view = this.#views.get(array);
    if (view?.length !== length || view.byteOffset !== whole.byteOffset || view.buffer !== whole.buffer)
      this.#views.set(array, whole.subarray(0, length));
    return this.#views.get(array) as View;
  }

  /** How many agents there are. */
  get size(): number {
    return this.#checkLive().roster.size;
  }

  /**
   * By id: x and y, and z on a mesh that has it. They are 0 for an id that is not in use. Like `velocities`, `states` and
   * `edgeLoads`, this is a view to read, which holds until the next call into wayfare.
   */
  get positions(): Float32Array {
    const { agents, dimensions, count } = this.#checkLive().roster;
    return this.#viewOf(agents.positions, dimensions * count);
  }

  /** How fast each of `positions` changes, in a second. */
  get velocities(): Float32Array {
    const { agents, dimensions, count } = this.#checkLive().roster;
    return this.#viewOf(agents.velocities, dimensions * count);
  }

  /** By id, `PathFlags`: `None` without a goal, `Pending` while it waits for a path, then `Complete` or `Failed`. */
  get states(): Uint16Array {
    const { agents, count } = this.#checkLive().roster;
    return this.#viewOf(agents.states, count);
  }

  /** The agents that got to their goals in the last update. It holds until the next one. */
  get arrived(): Int32Array {
    this.#checkLive();
    return this.#planner.arrived.view;
  }

  /** The agents that found no path in the last update, or came to the end of a `closest` one. */
  get failed(): Int32Array {
    this.#checkLive();
    return this.#planner.failed.view;
  }

  /** Graphs: how many agents are on each edge. One counts from when it sets out until it arrives. */
  get edgeLoads(): Int32Array {
    const motion = this.#checkLive();
    if (!(motion instanceof Traffic)) throw unsupported("edgeLoads is for graphs");
    return this.#viewOf(motion.edgeLoads, this.#state.core.elements.count);
  }

  /** Whether an id is that of an agent. */
  has(id: number): boolean {
    return this.#checkLive().roster.has(id);
  }

  /** Comes before any change to agents. */
  #catchUp(): void {
    this.#motion.catchUp();
    this.#planner.takeHalted();
  }

  /** Adds an agent that stands at a place, and returns its id. The ids of removed agents are used again. */
  add(at: Place, options: AgentOptions = {}): number {
    const motion = this.#checkLive();
    const { roster } = motion;
    const { speed, radius, query } = checkFields(options, ["speed", "radius", "query"], "The agent");
    const { places, engine } = this.#state.core;
    const checked = checkOptions(places, query);
    if (checked.algorithm !== "auto") engine.plan({ from: [], to: [], options: checked }, false);
    const agent = motion.stage(at, checked, speed, radius);
    this.#catchUp();
    roster.reserve(roster.size + 1);
    const kind = roster.obtainKind(checked);
    try {
      motion.reserveKind(kind);
    } catch (error) {
      roster.kinds.release(kind);
      throw error;
    }
    const id = roster.add(kind, agent.speed, checked);
    agent.put(id);
    return id;
  }

  /** Sends one agent or several to a place, or to the cheapest of several. Each stands until it has its path. */
  goTo(agents: number | ArrayLike<number>, target: Ends): void {
    const motion = this.#checkLive();
    const { roster } = motion;
    const ids = isList(agents) ? Array.from(agents, (id) => roster.check(id)) : [roster.check(agents)];
    if (arguments.length > 2) throw new WayfareError("invalid-input", "goTo takes no query; give that to add");
    const ends = checkEnds(motion.targets, target, "target");
    this.#catchUp();
    const goal = roster.goals.obtain(ends);
    const [phases, goals] = [roster.agents.phases.view, roster.agents.goals.view];
    for (const id of ids) if (phases[id] !== Phase.Waiting || goals[id] !== goal) this.#planner.ask(id, goal);
    roster.goals.release(goal);
  }

  /** Makes an agent stand where it is, without a goal. On a link, it first goes on to the end. */
  stop(id: number): void {
    this.#checkLive().roster.check(id);
    this.#catchUp();
    this.#planner.stop(id);
  }

  /** Takes an agent out of the crowd. */
  remove(id: number): void {
    this.stop(id);
    this.#motion.leave(id);
    this.#motion.roster.remove(id);
  }

  #takeEdits(): void {
    const { routes, tracker } = this.#state;
    this.#state.readFeed();
    this.#catchUp();
    try {
      this.#motion.takeEdits(routes.history, tracker.checkedAt);
      tracker.checkedAt = routes.history.position;
      if (this.#motion.hasUnchecked) checkRoutes(this.#motion, this.#budget);
    } finally {
      this.#planner.takeHalted();
    }
  }

  #plan(budget: Budget): void {
    try {
      this.#planner.plan(budget);
    } catch (error) {
      this.#planner.error ??= error;
    }
  }

  /**
   * Plans within the budget, and then moves everyone on by `seconds`. Without a budget it finds every path that is waited
   * for. If a search throws, the update finishes all the same, and then throws the first error.
   */
  update(seconds: number, budget: UpdateBudget = NO_LIMIT): void {
    const motion = this.#checkLive();
    const planner = this.#planner;
    if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= MAX_SECONDS))
      throw invalid("seconds", "a number from 0 to 1e9", seconds);
    this.#budget.start(budget);
    if (this.#hasPool && budget.expansions !== undefined)
      throw unsupported("A crowd with a pool cannot count expansions; give it { ms }");
    this.#takeEdits();
    planner.arrived.clear();
    planner.failed.clear();
    planner.error = undefined;
    this.#plan(this.#budget);
    try {
      motion.move(seconds);
    } finally {
      planner.takeHalted();
    }
    if (planner.error) throw planner.error;
  }

  #queryOf(id: number): PathQuery {
    const { roster } = this.#motion;
    const { origin, destination } = roster.recordOf(id);
    const options = { ...roster.optionsOf(id) };
    if (options.origin !== undefined) options.origin = origin;
    if (options.destination !== undefined) options.destination = destination;
    return { from: [], to: roster.goals.endsOf(roster.agents.goals.view[id]), options };
  }

  /** A copy of the record of an agent's path. */
  infoOf(id: number): PathInformation {
    const motion = this.#checkLive();
    const { roster } = motion;
    if (roster.agents.phases.view[roster.check(id)] !== Phase.Waiting) return roster.recordOf(id);
    return informationOf({ ...this.#queryOf(id), from: motion.startOf(id) });
  }

  /** The whole of the path that an agent is on, or has come to the end of. `undefined` if it has none. */
  pathOf(id: number): Path | undefined {
    const motion = this.#checkLive();
    if (!motion.roster.agents.routes.view[motion.roster.check(id)]) return undefined;
    return new RoutePath(motion.routeOf(id), this.#queryOf(id));
  }

  /** The agents, their routes and the searches under way in one buffer. The map is saved apart. */
  toBytes(): Uint8Array {
    const motion = this.#checkLive();
    this.#state.readFeed();
    const parts = { state: this.#state, motion, planner: this.#planner };
    return frame("crowd", (writer) => writeCrowd(writer, parts, this.#avoids));
  }

  /** Frees the crowd's memory, and stops following the map. */
  dispose(): void {
    this.#motion.roster.agents.arena.dispose();
    this.#state.dispose();
  }

  /** `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
