// What `prepare` has built for a graph: one hierarchy with costs for each profile or, where there can be none,
// landmarks.
import { contract } from "../hierarchy/contract.js";
import { HierarchyCosts } from "../hierarchy/costs.js";
import { findOrder } from "../hierarchy/order.js";
import {
  type HierarchyStruct,
  type LandmarksStruct,
  ProfileStruct,
  shareOfCost,
} from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import { buildLandmarks } from "../prepare/landmarks.js";
import { keyOfProfile, type Preparation } from "../prepare/preparation.js";
import { unless, within, type Work } from "../prepare/work.js";
import type { ByteWriter } from "../saves/bytes.js";
import { writeProfile as saveProfile } from "../saves/question.js";
import type { Profile } from "../search/types.js";
import type { GraphCore } from "./core.js";
import { scaleBetween, writeProfile } from "./rules.js";

/** Bounds below this share of the true costs guide a search worse than the straight line does. */
const LEAST_SHARE = 0.6;

/** One prepared profile. An edit leaves one that had landmarks with neither guide. */
export interface Entry {
  profile: Profile | undefined;
  arena: Arena;
  struct: ProfileStruct;
  costs?: HierarchyCosts;
  landmarks?: LandmarksStruct;
}

/** What depends on topology alone. There is no hierarchy if the graph has no small separators. */
interface Base {
  arena: Arena;
  hierarchy: HierarchyStruct | undefined;
}

export class GraphPreparation implements Preparation {
  readonly #core: GraphCore;
  readonly #entries = new Map<string, Entry>();
  #base: Base | undefined;
  /** Rises whenever the topology changes. */
  #generation = 0;
  #asked: ProfileStruct | undefined;

  constructor(core: GraphCore) {
    this.#core = core;
  }

  has(profile: Profile | undefined): boolean {
    return this.entryOf(profile) !== undefined;
  }

  entryOf(profile: Profile | undefined): Entry | undefined {
    return this.#entries.size === 0 ? undefined : this.#entries.get(keyOfProfile(profile));
  }

  /** The entry that gives the best lower bounds for a profile, and the factor that keeps them so. */
  guideFor(profile: Profile | undefined): { entry: Entry; scale: number } | undefined {
    if (this.#entries.size === 0) return undefined;
    const own = this.entryOf(profile);
    if (own?.costs || own?.landmarks) return { entry: own, scale: 1 };
    const { graph, columns } = this.#core;
    writeProfile(this.#asked!, profile, columns);
    let [best, bestShare]: [{ entry: Entry; scale: number } | undefined, number] = [undefined, LEAST_SHARE];
    for (const entry of this.#entries.values()) {
      const scale = entry.costs || entry.landmarks ? scaleBetween(entry.profile, profile, columns) : 0;
      const share = scale > 0 ? scale * shareOfCost(graph, entry.struct, this.#asked!) : 0;
      if (share > bestShare) [best, bestShare] = [{ entry, scale }, share];
    }
    return best;
  }

  /** Notes that an edge has changed; without one, that all may have. */
  noteChange(edge?: number): void {
    for (const entry of this.#entries.values()) {
      entry.costs?.noteChange(edge);
      entry.landmarks?.table.release();
      entry.landmarks = undefined;
    }
  }

  /** Notes that the topology has changed. */
  drop(): void {
    this.#generation++;
    for (const { arena } of this.#entries.values()) arena.dispose();
    this.#entries.clear();
    this.#base?.arena.dispose();
    this.#base = undefined;
  }

  *#buildBase(base: Base, saved?: { order: Int32Array | undefined }): Work {
    const { graph } = this.#core;
    const order = saved ? saved.order : yield* within(findOrder(graph), 0, 0.85);
    base.hierarchy = order && (yield* within(contract(graph, base.arena, order), 0.85, 1));
    if (!base.hierarchy) base.arena.dispose();
  }

  *#buildGuide(entry: Entry, { hierarchy }: Base): Work {
    const core = this.#core;
    const { graph, revision } = core;
    if (!hierarchy) {
      entry.landmarks = yield* buildLandmarks(core, entry.arena, entry.profile, !graph.directed);
      return;
    }
    const costs = (entry.costs = new HierarchyCosts(entry.arena, graph, hierarchy));
    costs.struct.profile = entry.struct;
    costs.struct.hasProfile = entry.profile !== undefined;
    yield* costs.customize();
    if (core.revision !== revision) costs.noteChange();
  }

  /** `saved` has what a save holds: the order, if there was a hierarchy, and whether this profile had a guide. */
  *build(profile: Profile | undefined, saved?: { order: Int32Array | undefined; guided: boolean }): Work<boolean> {
    const core = this.#core;
    const known = this.entryOf(profile);
    known?.costs?.refresh();
    if (known?.costs || known?.landmarks) return true;

    const generation = this.#generation;
    const base = this.#base ?? { arena: new Arena(core.arena), hierarchy: undefined };
    // Another call may have got there first.
    const isOvertaken = (): boolean => this.#generation !== generation || (this.#base ?? base) !== base;
    const arena = new Arena(core.arena);
    try {
      const split = this.#base ? 0 : 0.9;
      if (!this.#base && !(yield* unless(isOvertaken, within(this.#buildBase(base, saved), 0, split)))) return false;
      const entry: Entry = { profile, arena, struct: new ProfileStruct(arena) };
      writeProfile(entry.struct, profile, core.columns);
      this.#asked ??= new ProfileStruct(core.arena);
      const { revision } = core;
      const isVoid = (): boolean => isOvertaken() || (!base.hierarchy && core.revision !== revision);
      const guided = base.hierarchy || !saved || saved.guided;
      if (guided && !(yield* unless(isVoid, within(this.#buildGuide(entry, base), split, 1)))) return false;
      // A paused search may be using a guide that another call has built meanwhile.
      const rival = this.entryOf(profile);
      if (rival?.costs || rival?.landmarks) return true;
      rival?.arena.dispose();
      this.#entries.set(keyOfProfile(profile), entry);
      this.#base = base;
      return true;
    } finally {
      if (this.entryOf(profile)?.arena !== arena) arena.dispose();
      if (this.#base !== base) base.arena.dispose();
    }
  }

  /** The order takes nearly all of the time, so it alone is saved. The rest is worked out again on loading. */
  write(writer: ByteWriter): void {
    writer.optional(this.#base?.hierarchy, ({ nodeOfRank, nodeCount }) =>
      writer.array(nodeOfRank.view.subarray(0, nodeCount)),
    );
    writer.list([...this.#entries.values()], ({ profile, costs, landmarks }) => {
      saveProfile(writer, profile);
      writer.u8((costs ?? landmarks) !== undefined);
    });
  }
}
