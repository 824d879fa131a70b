// What `prepare` has built for a graph: one hierarchy with a metric for each profile or, where there can be no
// hierarchy, landmarks for each profile.
import { asShare, complete, unless, type Work } from "../base/work.js";
import type { GraphFilterStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import { whyNoSkipping } from "../search/choice.js";
import type { NodeCore, Preparation } from "../search/core.js";
import { keyOfProfile } from "../search/profile.js";
import { checkOptions, DEFAULT_OPTIONS, type Options } from "../search/query.js";
import { readProfile, writeProfile } from "../search/saved-query.js";
import type { Profile } from "../search/types.js";
import { blendsOf, meanCostOf, weightedColumnsOf } from "./blends.js";
import { GraphHierarchy } from "./hierarchy/hierarchy.js";
import { HierarchyMetric } from "./hierarchy/metric.js";
import { type CoreOf, GraphLandmarks } from "./landmarks.js";
import { costsOf, type Entry, mixFor, type PreparedCosts } from "./mix.js";
import type { GraphStore } from "./store.js";

/** On a graph with no more edges than this, catching up takes too little time to count. */
const SMALL_GRAPH = 4096;

type EntryOf<Source> = Entry & { source: Source };

const isUsable = ({ source }: Entry): boolean => source instanceof HierarchyMetric || source.isAdmissible;

export class GraphPreparation implements Preparation {
  readonly #core: NodeCore;
  readonly #store: GraphStore;
  readonly #coreOf: CoreOf;
  /** They are all metrics if there is a hierarchy, and otherwise all landmarks. */
  readonly #entries = new Map<string, Entry>();
  #hierarchy: GraphHierarchy | undefined;
  /** Made for the first query that mixes columns. */
  #blends: Entry[] | undefined;
  /** All that follows edits: the above, and what is still being built. */
  readonly #allEntries = new Set<Entry>();
  readonly #allHierarchies = new Set<GraphHierarchy>();
  /** Whether the topology is one that was found to have no small separators. */
  #isKnownDense = false;
  #topologyEdits = 0;
  /** The last answer of `costsFor`, until the next edit or `prepare`. */
  #latest: { profile: Profile | undefined; costs: PreparedCosts | undefined } | undefined;

  /** `coreOf` makes a graph of a store. */
  constructor(core: NodeCore, store: GraphStore, coreOf: CoreOf) {
    this.#core = core;
    this.#store = store;
    this.#coreOf = coreOf;
  }

  #entryOf(profile: Profile | undefined): Entry | undefined {
    return this.#entries.get(keyOfProfile(profile));
  }

  get #entriesInUse(): Entry[] {
    return [...this.#entries.values(), ...(this.#blends ?? [])];
  }

  has({ profile }: Options): boolean {
    const source = this.#entryOf(profile)?.source;
    return source instanceof HierarchyMetric ? source.isSafe() : (source?.isAdmissible ?? false);
  }

  #entriesToMix(profile: Profile | undefined): Entry[] {
    const entries = [...this.#entries.values()];
    const hierarchy = this.#hierarchy;
    if (!hierarchy || weightedColumnsOf(profile).length < 2) return entries.filter(isUsable);
    return entries.concat((this.#blends ??= blendsOf(entries).map((blend) => this.#newMetric(blend, hierarchy))));
  }

  /** The best lower bounds for a profile; `undefined` if there are none worth using. Nothing catches up for this. */
  costsFor(profile: Profile | undefined): PreparedCosts | undefined {
    if (this.#entries.size === 0) return undefined;
    if (this.#latest && this.#latest.profile === profile) return this.#latest.costs;
    const own = this.#entryOf(profile);
    const costs =
      own && isUsable(own) ? costsOf(own, 1, true) : mixFor(profile, this.#entriesToMix(profile), this.#store);
    this.#latest = { profile, costs };
    return costs;
  }

  catchUp(options?: Options): boolean {
    if (!this.#hierarchy) return true;
    if (!options) return this.#entriesInUse.every(({ source }) => (source as HierarchyMetric).catchUp());
    const { algorithm, profile } = options;
    if ((algorithm !== "auto" && algorithm !== "hierarchy") || whyNoSkipping(options)) return true;
    const metrics = this.costsFor(profile)?.metrics;
    for (let i = 0; metrics && i < metrics.length; i++) if (!metrics[i].source.catchUp()) return false;
    return true;
  }

  /** The expansions that a queue charges for an edit after which every metric is customized in full. */
  get #fullUpkeep(): number {
    const { edgeCount } = this.#store;
    return this.#hierarchy && edgeCount > SMALL_GRAPH ? edgeCount * this.#entries.size : 0;
  }

  /** Notes that an edge has changed; without one, that all may have. Returns the edit's upkeep. */
  noteChange(edge?: number): number {
    this.#latest = undefined;
    for (const { source } of this.#allEntries) source.noteChange(edge);
    if (edge === undefined) return this.#fullUpkeep;
    for (const { growth } of this.#allHierarchies) if (this.#store.columns.isRemoved(edge)) growth.removed.push(edge);
    return 0;
  }

  /** Notes a new node or edge. Returns the edit's upkeep. */
  noteAddition(): number {
    const { edgeCount } = this.#store;
    let upkeep = 0;
    this.#noteTopology();
    for (const { source } of this.#allEntries) {
      if (source instanceof GraphLandmarks && edgeCount > 0) source.noteChange(edgeCount - 1);
    }
    for (const hierarchy of this.#allHierarchies) {
      if (hierarchy.growth.noteAddition() && hierarchy === this.#hierarchy) upkeep = this.#fullUpkeep;
    }
    return upkeep;
  }

  /** Comes before the `noteChange` of an edge that is being removed. */
  noteRemoval(): void {
    this.#noteTopology();
  }

  #noteTopology(): void {
    this.#latest = undefined;
    this.#isKnownDense = false;
    this.#topologyEdits++;
  }

  #newEntry<Source extends Entry["source"]>(
    profile: Profile | undefined,
    create: (arena: Arena, filter: GraphFilterStruct) => Source,
  ): EntryOf<Source> {
    return Arena.build(this.#store.arena, (arena) => {
      const filter = this.#store.createFilter(arena).set({ ...DEFAULT_OPTIONS, profile });
      const entry = { profile, filter, source: create(arena, filter), meanCost: meanCostOf(filter) };
      this.#allEntries.add(entry);
      return entry;
    });
  }

  #newMetric(profile: Profile | undefined, hierarchy: GraphHierarchy): EntryOf<HierarchyMetric> {
    return this.#newEntry(profile, (arena, filter) => new HierarchyMetric(arena, this.#store, filter, hierarchy));
  }

  #newLandmarks(profile: Profile | undefined): EntryOf<GraphLandmarks> {
    return this.#newEntry(profile, (arena, filter) => new GraphLandmarks(arena, this.#store, filter));
  }

  #newHierarchy(order?: Int32Array): GraphHierarchy {
    const hierarchy = new GraphHierarchy(this.#store, order);
    this.#allHierarchies.add(hierarchy);
    return hierarchy;
  }

  /** Frees an entry, unless it is in use. */
  #release(entry: Entry | undefined): void {
    if (!entry || entry === this.#entryOf(entry.profile)) return;
    this.#allEntries.delete(entry);
    entry.filter.arena.dispose();
  }

  #releaseHierarchy(hierarchy: GraphHierarchy | undefined): void {
    if (!hierarchy || hierarchy === this.#hierarchy) return;
    this.#allHierarchies.delete(hierarchy);
    hierarchy.arena.dispose();
  }

  /** Puts an entry to use. Other metrics move to its hierarchy, and entries of the other kind are dropped. */
  #adopt(entry: Entry): void {
    const [before, oldHierarchy] = [this.#entriesInUse, this.#hierarchy];
    this.#blends = undefined;
    const hierarchy = (this.#hierarchy = entry.source instanceof HierarchyMetric ? entry.source.hierarchy : undefined);
    if (!hierarchy !== !oldHierarchy) this.#entries.clear();
    this.#entries.set(keyOfProfile(entry.profile), entry);
    for (const { source } of this.#entries.values())
      if (source instanceof HierarchyMetric) source.hierarchy = hierarchy!;
    for (const old of before) this.#release(old);
    this.#releaseHierarchy(oldHierarchy);
    this.#latest = undefined;
  }

  /** Returns false if another call has replaced the hierarchy with landmarks meanwhile. */
  *#buildMetric(
    profile: Profile | undefined,
    hierarchy: GraphHierarchy,
    inUse: GraphHierarchy | undefined,
  ): Work<boolean> {
    const known = hierarchy === this.#hierarchy ? (this.#entryOf(profile) as EntryOf<HierarchyMetric>) : undefined;
    const entry = known ?? this.#newMetric(profile, hierarchy);
    try {
      yield* unless(() => entry.filter.arena.disposed, entry.source.customize());
      // Another call may have got there first.
      const current = this.#hierarchy;
      if (current !== inUse) return current !== undefined && (yield* this.#buildMetric(profile, current, current));
      if (hierarchy !== current || !this.#entryOf(profile)) this.#adopt(entry);
      return true;
    } finally {
      this.#release(entry);
    }
  }

  /** Returns false if the graph has no small separators. One that has gained edges is ordered anew. */
  *#buildHierarchy(profile: Profile | undefined, order?: Int32Array): Work<boolean> {
    const [inUse, topologyEdits] = [this.#hierarchy, this.#topologyEdits];
    if (inUse?.growth.preparedEdgeCount === this.#store.edgeCount)
      return yield* this.#buildMetric(profile, inUse, inUse);
    const hierarchy = this.#newHierarchy(order);
    try {
      if (yield* asShare(hierarchy.build(), 0, 0.9))
        return yield* asShare(this.#buildMetric(profile, hierarchy, inUse), 0.9, 1);
      this.#isKnownDense = topologyEdits === this.#topologyEdits;
      return false;
    } finally {
      this.#releaseHierarchy(hierarchy);
    }
  }

  /** Builds a hierarchy for the graph's own costs, and nothing else. Returns false if it would be too large. */
  buildInOrder(order: Int32Array): Work<boolean> {
    return this.#buildHierarchy(undefined, order);
  }

  *#buildLandmarks(profile: Profile | undefined, isLastTry: boolean): Work<boolean> {
    const known = this.#entryOf(profile)?.source;
    if (known instanceof GraphLandmarks && known.isUnchanged) return true;
    const entry = this.#newLandmarks(profile);
    const { source } = entry;
    try {
      yield* source.record();
      if (!(yield* unless(() => !isLastTry && !source.isAdmissible, source.build(this.#coreOf)))) return false;
      this.#adopt(entry);
      return true;
    } finally {
      this.#release(entry);
    }
  }

  /** Finds the components ahead of the first query. An edit may make that start over, so it gives up after one. */
  *#findComponents(): Work {
    const { components } = this.#store;
    for (const { revision } = this.#core; !components.catchUp();) {
      yield 0;
      if (this.#core.revision !== revision) return;
    }
    components.refresh();
  }

  /** Edits do not disturb it. It returns false only if one has made an edge cheaper than the landmarks allow. */
  *build({ profile }: Options, isLastTry = false): Work<boolean> {
    yield* this.#findComponents();
    if (!this.#isKnownDense && (yield* this.#buildHierarchy(profile))) return true;
    return yield* this.#buildLandmarks(profile, isLastTry);
  }

  write(writer: ByteWriter): void {
    writer.optional(this.#hierarchy, (hierarchy) => hierarchy.write(writer));
    writer.list([...this.#entries.values()], ({ profile, source, meanCost }) => {
      writeProfile(writer, profile);
      if (source instanceof GraphLandmarks) source.write(writer);
      else writer.f64(meanCost);
    });
  }

  /** Builds all that a save describes. If it throws, the graph must be disposed. */
  read(reader: ByteReader): void {
    const hierarchy = reader.optional(() => this.#newHierarchy());
    hierarchy?.read(reader);
    reader.list(() => {
      const { profile } = checkOptions(this.#core.places, { profile: readProfile(reader) });
      // A flag that was 0 for a profile whose landmarks an edit had dropped. They are built again either way.
      if (reader.version < 2) reader.flag();
      const entry = hierarchy ? this.#newMetric(profile, hierarchy) : this.#newLandmarks(profile);
      const { source } = entry;
      this.#store.components.refresh();
      if (source instanceof HierarchyMetric) {
        if (reader.version >= 2) entry.meanCost = reader.f64();
        source.refresh();
      } else {
        complete(reader.version < 2 ? source.record() : source.read(reader));
        complete(source.build(this.#coreOf));
      }
      this.#adopt(entry);
    });
    this.#releaseHierarchy(hierarchy);
  }
}
