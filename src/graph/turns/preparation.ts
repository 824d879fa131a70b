// What `prepare` adds for a graph with turn rules: a hierarchy of its states, for each profile. Those last until a node,
// an edge or a sequence comes or goes. From then on the roads' own hierarchy serves, as a heuristic.
import { WayfareError } from "../../base/errors.js";
import { asShare, complete, unless, type Work } from "../../base/work.js";
import { Arena } from "../../kernel/memory.js";
import { withArena } from "../../kernel/slices.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { NodeCore } from "../../search/core.js";
import { keyOfProfile } from "../../search/profile.js";
import { checkOptions, type Options } from "../../search/query.js";
import { readProfile, writeProfile } from "../../search/saved-query.js";
import type { Profile } from "../../search/types.js";
import { checkOrder } from "../hierarchy/hierarchy.js";
import { GraphPreparation } from "../preparation.js";
import type { GraphStore } from "../store.js";
import { orderStates } from "./order.js";
import { mostTurnsOf, type PlainCore, StateGraph } from "./state-graph.js";

/** The share of the time that goes to the roads' own hierarchy, and that up to the end of ordering the states. */
const [ROADS_SHARE, ORDER_SHARE] = [0.25, 0.7];
/** Customizing takes about as long as so many expansions for each turn. */
const UPKEEP_PER_TURN = 2;

export class TurnPreparation extends GraphPreparation {
  readonly #core: NodeCore;
  readonly #roads: GraphStore;
  readonly #coreOf: (store: GraphStore) => PlainCore;
  readonly #prepared = new Map<string, StateGraph>();
  /** The last one that a search for several paths needed, and that is not prepared. */
  #spare: StateGraph | undefined;
  /** All that follow edits: the above, and those that are being built. */
  readonly #all = new Set<StateGraph>();
  #order: Int32Array | undefined;
  /** Rises whenever all are dropped. */
  #generation = 0;

  constructor(core: NodeCore, roads: GraphStore, coreOf: (store: GraphStore) => PlainCore) {
    super(core, roads, coreOf);
    this.#core = core;
    this.#roads = roads;
    this.#coreOf = coreOf;
  }

  /** The states under a profile, if they have a hierarchy. */
  statesFor(profile: Profile | undefined): StateGraph | undefined {
    return this.#prepared.size > 0 ? this.#prepared.get(keyOfProfile(profile)) : undefined;
  }

  /** The same, ready for a search, with a hierarchy or without. */
  statesToSearch(profile: Profile | undefined): StateGraph {
    const prepared = this.statesFor(profile);
    if (prepared) return prepared.refreshArcs();
    if (!this.#spare || keyOfProfile(this.#spare.profile) !== keyOfProfile(profile)) {
      this.#release(this.#spare);
      this.#spare = undefined;
      const states = this.#newStates(profile);
      try {
        if (complete(states.build())) this.#spare = states;
        else throw new WayfareError("limit", `This graph has more than ${mostTurnsOf(this.#roads)} turns to search`);
      } finally {
        if (!this.#spare) this.#release(states);
      }
    }
    return this.#spare.refreshArcs();
  }

  #newStates(profile: Profile | undefined): StateGraph {
    const states = Arena.build(this.#roads.arena, (arena) => new StateGraph(arena, this.#roads, profile, this.#coreOf));
    this.#all.add(states);
    return states;
  }

  #release(states: StateGraph | undefined): void {
    if (states && this.#all.delete(states)) states.store.arena.dispose();
  }

  #drop(): void {
    for (const states of this.#all) this.#release(states);
    this.#prepared.clear();
    this.#spare = this.#order = undefined;
    this.#generation++;
  }

  /** Notes that a turn into an edge has changed; without one, a sequence. */
  noteTurn(edge?: number): void {
    if (edge === undefined || !this.#roads.turns.exist) this.#drop();
    for (const states of this.#all) states.noteChange(edge);
  }

  override noteChange(edge?: number): number {
    let upkeep = super.noteChange(edge);
    for (const states of this.#all) states.noteChange(edge);
    if (upkeep > 0) for (const { store } of this.#prepared.values()) upkeep += UPKEEP_PER_TURN * store.edgeCount;
    return upkeep;
  }

  override noteAddition(): number {
    this.#drop();
    return super.noteAddition();
  }

  override noteRemoval(): void {
    this.#drop();
    super.noteRemoval();
  }

  override catchUp(options?: Options): boolean {
    if (!super.catchUp(options)) return false;
    for (const states of this.#prepared.values()) {
      const isNeeded = !options || (states === this.statesFor(options.profile) && mayUseHierarchy(options));
      if (isNeeded && !(states.catchUp() && states.metric!.catchUp())) return false;
    }
    return true;
  }

  /** A hierarchy may hold no order of more states, or be too large, and then there is none. */
  *#buildStates(profile: Profile | undefined, orderOf: (count: number) => Int32Array): Work {
    const states = this.#newStates(profile);
    try {
      if (!(yield* asShare(states.build(), 0, 0.1))) return;
      const isBuilt = yield* asShare(states.core.preparation.buildInOrder(orderOf(states.store.nodeCount)), 0.1, 1);
      if (isBuilt && !this.statesFor(profile)) this.#prepared.set(keyOfProfile(profile), states);
    } finally {
      if (this.statesFor(profile) !== states) this.#release(states);
    }
  }

  *#buildTurns(profile: Profile | undefined): Work {
    this.#roads.turns.refresh();
    const ordering = withArena(this.#roads.arena, (arena) => orderStates(arena, this.#roads));
    const order = (this.#order ??= yield* asShare(ordering, ROADS_SHARE, ORDER_SHARE));
    if (order)
      yield* asShare(
        this.#buildStates(profile, () => order),
        ORDER_SHARE,
        1,
      );
  }

  override *build(options: Options, isLastTry?: boolean): Work<boolean> {
    const { profile } = options;
    if (!this.#roads.turns.exist) return yield* super.build(options, isLastTry);
    if (!(yield* asShare(super.build(options, isLastTry), 0, ROADS_SHARE))) return false;
    const generation = this.#generation;
    if (this.#roads.turns.exist && !this.statesFor(profile) && !this.costsFor(profile)?.landmarks)
      yield* unless(() => generation !== this.#generation, this.#buildTurns(profile));
    return true;
  }

  override write(writer: ByteWriter): void {
    super.write(writer);
    if (!this.#roads.turns.exist) return;
    writer.list([...this.#prepared.values()], ({ profile }) => writeProfile(writer, profile));
    if (this.#prepared.size > 0) writer.array(this.#order!.subarray(this.#roads.nodeCount));
  }

  /** The states at rest come first in every order, and are not saved. */
  #readOrder(reader: ByteReader, stateCount: number): Int32Array {
    const { nodeCount } = this.#roads;
    const order = new Int32Array(stateCount).map((_, state) => state);
    order.set(reader.array(Int32Array, stateCount - nodeCount), nodeCount);
    return checkOrder(order);
  }

  override read(reader: ByteReader): void {
    super.read(reader);
    if (!this.#roads.turns.refresh()) return;
    for (const profile of reader.list(
      () => checkOptions(this.#core.places, { profile: readProfile(reader) }).profile,
    )) {
      complete(this.#buildStates(profile, (count) => (this.#order ??= this.#readOrder(reader, count))));
      if (!this.statesFor(profile)) throw corrupt("the order of the states gives no hierarchy");
    }
  }
}

const mayUseHierarchy = ({ algorithm, avoid, avoidEdges }: Options): boolean =>
  (algorithm === "auto" || algorithm === "hierarchy") && avoid.length + avoidEdges.length === 0;
