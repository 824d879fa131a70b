// What `prepare` has built for a graph: one hierarchy with a metric for each profile or, where there can be no
// hierarchy, landmarks for each profile.
import { unless, asShare, type Work } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import { type HierarchyStruct, type LandmarksStruct, TopologyStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../records/bytes.js";
import type { MapCore, Preparation } from "../search/core.js";
import { buildLandmarks } from "../search/landmarks.js";
import { keyOfProfile } from "../search/profile.js";
import { DEFAULT_OPTIONS, type Options } from "../search/query.js";
import { writeProfile } from "../search/saved-query.js";
import type { Profile } from "../search/types.js";
import { scaleBetween } from "./filter.js";
import { buildHierarchy, type SavedOrder } from "./hierarchy/build.js";
import { HierarchyMetric } from "./hierarchy/metric.js";
import type { GraphStore } from "./store.js";

/** Lower bounds below this share of the true costs make a worse heuristic than the straight line. */
const LEAST_SHARE = 0.6;

/** One prepared profile, with either a metric or landmarks. */
interface Entry {
  profile: Profile | undefined;
  arena: Arena;
  filter: kernel.GraphFilterStruct;
  metric?: HierarchyMetric;
  landmarks?: LandmarksStruct;
}

/** What a query can use: the costs of a prepared profile, and the factor that makes them lower bounds for its own. */
export interface PreparedCosts extends Pick<Entry, "metric" | "landmarks"> {
  scale: number;
  /** Whether the prepared profile is the query's own. */
  isExact: boolean;
}

/** What depends on topology alone. There is no hierarchy if the graph has no small separators. */
interface Base {
  arena: Arena;
  hierarchy: HierarchyStruct | undefined;
}

function topologyOf({ graph, nodeCount, edgeCount }: GraphStore, arena: Arena): TopologyStruct {
  const topology = new TopologyStruct(arena);
  topology.nodeCount = nodeCount;
  topology.edgeCount = edgeCount;
  topology.isDirected = graph.directed;
  topology.isGeographic = graph.geographic;
  topology.tails.resize(edgeCount);
  topology.heads.resize(edgeCount);
  if (graph.positions.exists) topology.positions.resize(3 * nodeCount);
  kernel.copyTopology(graph, topology);
  return topology;
}

export class GraphPreparation implements Preparation {
  readonly #core: MapCore;
  readonly #store: GraphStore;
  readonly #entries = new Map<string, Entry>();
  #base: Base | undefined;
  /** Rises whenever all is dropped. */
  #generation = 0;

  constructor(core: MapCore, store: GraphStore) {
    this.#core = core;
    this.#store = store;
  }

  #entryOf(profile: Profile | undefined): Entry | undefined {
    return this.#entries.get(keyOfProfile(profile));
  }

  has({ profile }: Options): boolean {
    const entry = this.#entryOf(profile);
    return entry !== undefined && (entry.metric?.isUsable() ?? true);
  }

  /** The best lower bounds for a profile; `undefined` if there are none worth using. */
  costsFor(profile: Profile | undefined): PreparedCosts | undefined {
    if (this.#entries.size === 0) return undefined;
    const own = this.#entryOf(profile);
    if (own) return { metric: own.metric, landmarks: own.landmarks, scale: 1, isExact: true };
    const asked = this.#store.filter.set({ ...DEFAULT_OPTIONS, profile });
    let best: PreparedCosts | undefined;
    let bestShare = LEAST_SHARE;
    for (const { profile: known, filter, metric, landmarks } of this.#entries.values()) {
      const scale = scaleBetween(known, profile, this.#store.columns);
      const share = scale > 0 ? scale * kernel.shareOfCost(filter, asked) : 0;
      if (share > bestShare) [best, bestShare] = [{ metric, landmarks, scale, isExact: false }, share];
    }
    return best;
  }

  /** Notes that an edge has changed; without one, that all may have. A metric catches up, and landmarks are lost. */
  noteChange(edge?: number): number {
    for (const [key, { arena, metric }] of this.#entries) {
      metric?.noteChange(edge);
      if (metric) continue;
      arena.dispose();
      this.#entries.delete(key);
    }
    return 0;
  }

  noteAddition(): number {
    this.drop();
    return 0;
  }

  /** Without the edge, a graph that had no small separators may have some. */
  noteRemoval(): void {
    if (this.#base && !this.#base.hierarchy) this.drop();
  }

  /** Notes that the topology has changed. */
  drop(): void {
    this.#generation++;
    for (const { arena } of this.#entries.values()) arena.dispose();
    this.#entries.clear();
    this.#base?.arena.dispose();
    this.#base = undefined;
  }

  *#buildBase(base: Base, saved: SavedOrder | undefined): Work {
    if (!saved || saved.order)
      base.hierarchy = yield* buildHierarchy(topologyOf(this.#store, base.arena), saved?.order);
    if (!base.hierarchy) base.arena.dispose();
  }

  *#buildEntry(entry: Entry, { hierarchy }: Base): Work {
    const core = this.#core;
    const { revision } = core;
    if (!hierarchy) {
      entry.landmarks = yield* buildLandmarks(core, entry.arena, entry.profile, !this.#store.graph.directed);
      return;
    }
    entry.metric = new HierarchyMetric(entry.arena, hierarchy, (metric, first, end) =>
      kernel.weighEdges(entry.filter, metric, first, end),
    );
    yield* entry.metric.customize();
    if (core.revision !== revision) entry.metric.noteChange();
  }

  *build({ profile }: Options, saved?: SavedOrder): Work<boolean> {
    this.#store.components.refresh();
    const core = this.#core;
    const known = this.#entryOf(profile);
    known?.metric?.refresh();
    if (known) return true;

    const generation = this.#generation;
    const base = this.#base ?? { arena: new Arena(core.arena), hierarchy: undefined };
    // Another call may have got there first.
    const isOvertaken = (): boolean => this.#generation !== generation || (this.#base ?? base) !== base;
    const arena = new Arena(core.arena);
    try {
      const split = this.#base ? 0 : 0.9;
      if (!this.#base && !(yield* unless(isOvertaken, asShare(this.#buildBase(base, saved), 0, split)))) return false;
      const entry: Entry = {
        profile,
        arena,
        filter: this.#store.createFilter(arena).set({ ...DEFAULT_OPTIONS, profile }),
      };
      const { revision } = core;
      const isVoid = (): boolean => isOvertaken() || (!base.hierarchy && core.revision !== revision);
      if (!(yield* unless(isVoid, asShare(this.#buildEntry(entry, base), split, 1)))) return false;
      // A paused search may be using an entry that another call has built meanwhile.
      if (this.#entryOf(profile)) return true;
      this.#entries.set(keyOfProfile(profile), entry);
      this.#base = base;
      return true;
    } finally {
      if (this.#entryOf(profile)?.arena !== arena) arena.dispose();
      if (this.#base !== base) base.arena.dispose();
    }
  }

  /** The order takes nearly all of the time, so it alone is saved. The rest is worked out again on loading. */
  write(writer: ByteWriter): void {
    writer.optional(this.#base?.hierarchy, ({ nodeOfRank, nodeCount }) =>
      writer.array(nodeOfRank.view.subarray(0, nodeCount)),
    );
    writer.list([...this.#entries.values()], ({ profile }) => {
      writeProfile(writer, profile);
      writer.u8(true);
    });
  }
}
