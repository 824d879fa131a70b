// A crowd's motion on a graph.
import { WayfareError } from "../../base/errors.js";
import type { GraphCore } from "../../graph/core.js";
import type { GraphFilter } from "../../graph/filter.js";
import * as kernel from "../../kernel/generated/bindings.js";
import { DRIVER_SLOTS, Phase, TrafficStruct } from "../../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../../kernel/memory.js";
import type { EditHistory } from "../../queue/history.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import { directedEdge, edgeOf, isBackward } from "../../search/directed-edge.js";
import { Effect } from "../../search/edit.js";
import type { End, Options, QueryChecker } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { Motion, NewAgent } from "../motion.js";
import { columnOf, Roster } from "../roster.js";
import { checkSize } from "../sizes.js";
import { Exits } from "./exits.js";
import { inCacheOrder } from "./order.js";
import { RoadRoutes } from "./routes.js";
import { fractionOf, startOf } from "./starts.js";

export class Traffic implements Motion {
  readonly roster: Roster;
  readonly targets: QueryChecker;
  readonly #core: GraphCore;
  readonly #struct: TrafficStruct;
  readonly #exits: Exits;
  readonly #routes: RoadRoutes;
  /** By kind. */
  readonly #filters: (GraphFilter | undefined)[] = [];
  /** A byte for each edge, which is 0 between calls. */
  readonly #isEdited: KernelArray<Uint8Array>;

  constructor(core: GraphCore, arena: Arena) {
    const roster = (this.roster = new Roster(arena, 2, false));
    const struct = (this.#struct = new TrafficStruct(arena));
    this.#core = core;
    this.targets = core.places;
    this.#exits = new Exits(core.store, struct.exits);
    this.#routes = new RoadRoutes(core, struct, roster);
    this.#isEdited = new KernelArray(arena, Uint8Array);
    struct.agents = roster.agents;
    struct.graph = core.store.graph;
    roster.savedColumns.push(columnOf(struct.places, 1, -1), columnOf(struct.drivers, DRIVER_SLOTS));
    roster.savedColumns.push(columnOf(struct.dueTimes, 1, Infinity), columnOf(struct.anchors, 2));
    roster.kinds.onFree = (kind) => {
      this.#filters[kind]?.struct.arena.dispose();
      this.#filters[kind] = undefined;
    };
  }

  get edgeLoads(): KernelArray<Int32Array> {
    return this.#struct.edgeLoads;
  }

  reserveLoads(): void {
    this.#struct.edgeLoads.reserve(this.#core.store.edgeCount, 0);
  }

  stage(at: unknown, options: Options, speed: unknown = Infinity, radius: unknown = 0): NewAgent {
    const { places, snapper, store } = this.#core;
    const location = places.locate(at, "at");
    if (!store.graph.positions.exists) throw new WayfareError("unsupported", "A crowd needs coordinates");
    checkSize(radius, "radius", 0);
    const snap = typeof location === "number" ? undefined : snapper.snap(location, options).at(0);
    if (!snap && typeof location !== "number")
      throw new WayfareError("invalid-input", "The agent's place is on or near no edge that it may use");
    const node = snap ? snapper.nodeOf(snap) : (location as number);
    const place = node >= 0 ? ~node : directedEdge(snap!.edge, false);
    const isParked = typeof location !== "number" && !location.onEdge;
    return {
      speed: checkSize(speed, "speed", Infinity),
      put: (id) => kernel.placeDriver(this.#struct, id, place, snap?.fraction ?? 0, isParked),
    };
  }

  reserveKind(kind: number): void {
    if (this.#filters[kind]) return;
    const { filters, arena } = this.#struct;
    filters.reserve(kind + 1);
    const filter = Arena.build(arena, (own) => {
      const made = this.#core.store.createFilter(own);
      made.set(this.roster.kinds.at(kind));
      return made;
    });
    filters.view[kind] = (this.#filters[kind] = filter).struct.ptr;
  }

  /** Moves the agents on edges that have been split since an epoch to the part that they are on. */
  #followSplits(epoch: number): void {
    const [struct, roster] = [this.#struct, this.roster];
    const { splits } = this.#core.store.nodes;
    const [places, isSplit, edges] = [struct.places.view, this.#isEdited.view, splits.shortenedSince(epoch)];
    for (const edge of edges) isSplit[edge] = 1;
    for (let id = 0; id < roster.count && edges.length > 0; id++) {
      const place = places[id];
      if (place < 0 || !isSplit[edgeOf(place)]) continue;
      const before = { edge: edgeOf(place), fraction: fractionOf(place, kernel.shareOfDriver(struct, id)) };
      const { edge, fraction } = splits.follow(before, epoch);
      if (roster.agents.phases.view[id] >= Phase.Waiting) roster.noteLost(id);
      const directed = directedEdge(edge, isBackward(place));
      kernel.placeDriver(struct, id, directed, fractionOf(directed, fraction), kernel.isParked(struct, id));
    }
    for (const edge of edges) isSplit[edge] = 0;
  }

  #grow(edgeCount: number): void {
    this.reserveLoads();
    this.#isEdited.reserve(this.#core.store.edgeCount, 0);
    this.#exits.catchUp(edgeCount);
  }

  catchUp(): void {
    const { store } = this.#core;
    const epoch = this.#exits.edgeCount;
    this.#struct.hasTurns = store.turns.exist;
    if (epoch === store.edgeCount) return;
    this.#grow(store.edgeCount);
    this.#followSplits(epoch);
  }

  halt(id: number, phase: Phase): void {
    const phases = this.roster.agents.phases.view;
    const isMoving = phases[id] === Phase.Moving;
    phases[id] = phase;
    if (isMoving) kernel.stand(this.#struct, id);
  }

  leave(id: number): void {
    kernel.uncount(this.#struct, id);
  }

  startOf(id: number): End[] {
    const kind = this.roster.agents.kinds.view[id];
    return startOf(this.#core, this.#struct, id, this.#filters[kind]!.struct, this.roster.kinds.at(kind));
  }

  sort(ids: Int32Array): Int32Array {
    return inCacheOrder(ids, this.roster, this.#core.store.nodes);
  }

  give(id: number, route: Route, to: readonly End[]): void {
    const endsAtPoint = route.end !== undefined && to.every(({ at }) => typeof at === "number" || !at.onEdge);
    this.#routes.pack(id, route);
    kernel.setOut(this.#struct, id, endsAtPoint);
  }

  routeOf(id: number): Route {
    return this.#routes.unpack(id);
  }

  #retime(history: EditHistory, since: number): void {
    const [loads, isEdited] = [this.#struct.edgeLoads.view, this.#isEdited.view];
    const blocks = history.blocksSince(since, Effect.Any)?.filter(({ first }) => loads[first] > 0);
    if (blocks?.length === 0 || !this.#isEdited.exists) return;
    const mark = (value: number): void => {
      if (blocks) for (const { first } of blocks) isEdited[first] = value;
      else isEdited.fill(value);
    };
    mark(1);
    kernel.retimeDrivers(this.#struct, this.#isEdited);
    mark(0);
  }

  takeEdits(history: EditHistory, since: number): void {
    this.#core.store.turns.refresh();
    if (history.position === since) return;
    this.#retime(history, since);
    if (history.effectsSince(since) & Effect.Closes) this.#struct.uncheckedCount = this.roster.count;
  }

  get hasUnchecked(): boolean {
    return this.#struct.uncheckedCount > 0;
  }

  checkSome(allowance: number): number {
    return kernel.checkRoadRoutes(this.#struct, allowance);
  }

  move(seconds: number): void {
    kernel.moveTraffic(this.#struct, seconds);
  }

  write(writer: ByteWriter, writeRoster: () => void): void {
    const { clock, checkAt, uncheckedCount } = this.#struct;
    writeRoster();
    writer.f64(clock);
    for (const count of [this.#exits.edgeCount, checkAt, uncheckedCount]) writer.u32(count);
  }

  read(reader: ByteReader): void {
    const [struct, roster] = [this.#struct, this.roster];
    const [clock, edgeCount, checkAt, uncheckedCount] = [reader.f64(), reader.u32(), reader.u32(), reader.u32()];
    if (!(clock >= 0 && clock < Infinity) || edgeCount > this.#core.store.edgeCount)
      throw corrupt("the crowd's clock or its count of edges does not fit");
    if (Math.max(checkAt, uncheckedCount) > roster.count) throw corrupt("it checks agents that it does not have");
    Object.assign(struct, { clock, checkAt, uncheckedCount });
    this.#grow(edgeCount);
    for (let id = 0; id < roster.count; id++) {
      if (roster.has(id)) checkSize(roster.agents.speeds.view[id], "speed", Infinity);
      if (!kernel.admitDriver(struct, id, edgeCount)) throw corrupt(`agent ${id} does not fit the graph`);
    }
  }
}
