// A grid's layers, each made when an agent first needs it. Agents share one if their unit sizes are equal and the same
// terrains are walls or have a factor for them, whatever those factors are.
import { MAX_RESTARTS } from "../base/work.js";
import { TerrainKind } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { Options } from "../search/query.js";
import type { Profile } from "../search/types.js";
import { Layer, type TerrainKinds } from "./layer.js";
import { LocalLayer } from "./local-layer.js";
import type { GridStore } from "./store.js";

/** Beside the plain layer, a grid keeps as many as have this many cells together, within the two bounds below. */
const CELL_BUDGET = 2 ** 25;
const MIN_LAYERS = 4;
const MAX_LAYERS = 256;

export type Agent = Pick<Options, "profile" | "unitSize">;

function keyOf(kinds: TerrainKinds, unitSize: number): string {
  let key = `${unitSize}`;
  for (const [id, kind] of kinds) key += ` ${id}:${kind}`;
  return key;
}

export class Layers {
  readonly #store: GridStore;
  #plain: Layer | undefined;
  #local: LocalLayer | undefined;
  /** The one that was used longest ago comes first. */
  readonly #others = new Map<string, Layer>();
  /** The layer that was looked up last, since one query does that several times. */
  #last: { agent: Agent; editCount: number; layer: Layer } | undefined;
  /** How often a layer was taken over or dropped while it was catching up. */
  #restarts = 0;

  constructor(store: GridStore) {
    this.#store = store;
  }

  #create(kinds: TerrainKinds, unitSize: number, source?: Layer): Layer {
    return Arena.build(this.#store.arena, (arena) => {
      const layer = new Layer(arena, this.#store, unitSize, source);
      if (kinds.length > 0 || source?.kinds.length) layer.setKinds(kinds);
      return layer;
    });
  }

  /** Starts from a layer with the same unit size, if there is one. Where there is no room, it takes that one over. */
  #obtain(kinds: TerrainKinds, unitSize: number): Layer {
    const others = this.#others;
    const alike = [...others].find(([, layer]) => layer.struct.unitSize === unitSize);
    const isFull = others.size >= Math.min(Math.max(CELL_BUDGET / this.#store.nodeCount, MIN_LAYERS), MAX_LAYERS);
    if (isFull && alike) {
      const [key, layer] = alike;
      if (layer.isCatchingUp) this.#restarts++;
      layer.setKinds(kinds);
      others.delete(key);
      return layer;
    }
    if (isFull) {
      const [[key, oldest]] = others;
      if (oldest.isCatchingUp) this.#restarts++;
      oldest.struct.arena.dispose();
      others.delete(key);
    }
    return this.#create(kinds, unitSize, (unitSize === 1 && this.#plain) || alike?.[1]);
  }

  /** For a unit of size 1 without a profile. */
  get plain(): Layer {
    return this.#findPlain().refresh();
  }

  #findPlain(): Layer {
    return (this.#plain ??= this.#create([], 1));
  }

  /** Leaves out the terrains that the grid does not have. */
  #kindsOf({ terrain: factors }: Profile = {}): TerrainKinds {
    const { terrains, links } = this.#store;
    const kinds: [number, TerrainKind][] = [];
    for (const key in factors) {
      const id = Number(key);
      if (factors[id] === 1 || !(terrains.has(id) || links.terrains.has(id))) continue;
      kinds.push([id, factors[id] === Infinity ? TerrainKind.Wall : TerrainKind.Scaled]);
    }
    return kinds;
  }

  #find({ profile, unitSize }: Agent): Layer {
    const kinds = this.#kindsOf(profile);
    if (kinds.length === 0 && unitSize === 1) return this.#findPlain();
    const others = this.#others;
    const key = keyOf(kinds, unitSize);
    this.#last = undefined;
    const layer = others.get(key) ?? this.#obtain(kinds, unitSize);
    others.delete(key);
    others.set(key, layer);
    return layer;
  }

  /** An agent's layer, which may be out of date. */
  #lookUp(agent: Agent): Layer {
    if (!agent.profile && agent.unitSize === 1) return this.#findPlain();
    const editCount = this.#store.edits.count;
    if (this.#last?.agent !== agent || this.#last.editCount !== editCount) {
      this.#last = { agent, editCount, layer: this.#find(agent) };
    }
    return this.#last.layer;
  }

  /** About how many cells `of` would work out, at most. */
  staleCountOf({ profile, unitSize }: Agent): number {
    const kinds = profile ? this.#kindsOf(profile) : [];
    const layer = kinds.length === 0 && unitSize === 1 ? this.#plain : this.#others.get(keyOf(kinds, unitSize));
    return Math.min(layer?.staleCount ?? Infinity, this.#store.nodeCount);
  }

  /** A layer that is true for an agent at some cells and around them, until the next call. */
  along({ profile, unitSize }: Agent, cells: Int32Array): LocalLayer {
    this.#local ??= Arena.build(this.#store.arena, (arena) => new LocalLayer(arena, this.#store));
    return this.#local.cover(this.#kindsOf(profile), unitSize, cells);
  }

  /** A slice of the work that `of` would begin with. Returns true once none is left. */
  catchUp(agent: Agent): boolean {
    const layer = this.#lookUp(agent);
    if (layer.catchUp()) return true;
    if (this.#restarts < MAX_RESTARTS) return false;
    layer.refresh();
    this.#restarts = 0;
    return true;
  }

  /** An agent's layer, up to date but for its regions. A call for another agent may take it over, or dispose of it. */
  of(agent: Agent): Layer {
    return this.#lookUp(agent).refresh();
  }
}
