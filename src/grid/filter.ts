// The query filter of a grid: what a query's options mean there.
import { invalid, unsupported } from "../base/errors.js";
import { directionOf, type GridFilterStruct, markAvoided, TerrainKind } from "../kernel/generated/bindings.js";
import type { Options } from "../search/query.js";
import type { Layer, TerrainKinds } from "./layer.js";
import type { Layers } from "./layers.js";
import { type GridStore, TERRAIN_COUNT } from "./store.js";
import type { Moves } from "./types.js";

/** Clearing the bit of one avoided cell takes as long as filling so many bytes. */
const BYTES_PER_CLEARING = 64;

export interface LegOptions extends Options {
  /** With a turn cost: the mask of headings with which a path may not end. */
  barredArrivals?: number;
}

export function checkServes(options: Options, moves: Moves): void {
  const { profile, heading } = options;
  const forGraphs =
    (profile?.weights && "profile.weights") ||
    (profile?.maxSpeed !== undefined && "profile.maxSpeed") ||
    (profile?.modes !== undefined && "profile.modes") ||
    (options.avoidEdges.length > 0 && "avoidEdges") ||
    (options.snap && "snap") ||
    (options.maxSnapDistance < Infinity && "maxSnapDistance");
  if (forGraphs) throw unsupported(`${forGraphs} is for graphs, and this map is a grid`);
  if (options.unitSize > 1 && typeof moves === "string") throw unsupported("unitSize is for square cells, not hexes");
  if (moves === 4 && heading && heading.x !== 0 && heading.y !== 0) {
    throw invalid("heading", "a straight step on a grid with 4 moves", `{ x: ${heading.x}, y: ${heading.y} }`);
  }
}

export class GridFilter {
  readonly struct: GridFilterStruct;
  layer!: Layer;
  /** The options that the struct now holds. */
  options: Options | undefined;
  /** The layer's terrain kinds at the last `set`. They differ once another agent has taken the layer over. */
  #kinds: TerrainKinds | undefined;
  #pointsAt: unknown;
  readonly #store: GridStore;
  readonly #layers: Layers;

  constructor(struct: GridFilterStruct, store: GridStore, layers: Layers) {
    this.struct = struct;
    this.#store = store;
    this.#layers = layers;
    struct.grid = store.grid;
  }

  #writeAvoided({ avoid, unitSize }: Options): void {
    const { struct } = this;
    const { nodeCount, shape } = this.#store;
    if (struct.avoidedCount * BYTES_PER_CLEARING > struct.avoidedBits.length) struct.avoidedBits.view.fill(0);
    else if (struct.avoidedCount > 0) markAvoided(struct, false);
    struct.avoidedCount = 0;
    struct.unitSize = unitSize;
    if (avoid.length === 0) return;
    struct.avoidedBits.reserve(4 * Math.ceil((nodeCount + 2 * shape.width + 2) / 32), 0);
    struct.avoided.assign(avoid);
    struct.avoidedCount = avoid.length;
    markAvoided(struct, true);
  }

  #write(options: LegOptions): void {
    const { profile, avoid, unitSize, turnCost, heading } = options;
    const { struct, options: before } = this;
    this.options = undefined;
    if (avoid !== before?.avoid || unitSize !== before.unitSize) this.#writeAvoided(options);
    struct.allowsBlockedStart = options.allowBlockedStart;
    struct.turnCost = turnCost;
    struct.headingBits = turnCost > 0 ? 3 : 0;
    struct.heading = heading ? directionOf(heading.x, heading.y) : -1;
    struct.barredArrivals = options.barredArrivals ?? 0;
    if (profile?.terrain) {
      const view = struct.factors.reserve(TERRAIN_COUNT).view.fill(1);
      for (const id in profile.terrain) view[id] = profile.terrain[id];
    }
    this.options = options;
  }

  /** Makes it hold some options, on the grid as it is now. */
  set(options: Options): GridFilterStruct {
    const layer = (this.layer = this.#layers.of(options));
    this.#kinds = layer.kinds;
    return this.setOn(layer, options);
  }

  /** The same with any layer that is true for those options, for work that does not pause. */
  setOn(layer: Pick<Layer, "struct" | "kinds">, options: Options): GridFilterStruct {
    const { struct } = this;
    const { hasSpecialMoves, links } = this.#store;
    if (layer !== this.#pointsAt) struct.layer = (this.#pointsAt = layer).struct;
    if (options !== this.options) this.#write(options);
    // The layer itself takes care of cells that are walls to the agent.
    const hasFactors =
      layer.kinds.length > 0 && layer.kinds.some(([id, kind]) => kind === TerrainKind.Scaled || links.terrains.has(id));
    struct.hasFactors = hasFactors;
    struct.isActive =
      hasFactors || hasSpecialMoves || options.avoid.length > 0 || options.turnCost > 0 || options.allowBlockedStart;
    return struct;
  }

  /** The layer for a search that goes on. While it was paused, its layer may have had to make room for another. */
  get currentLayer(): Layer {
    if (this.layer.kinds !== this.#kinds || this.layer.struct.arena.disposed) this.set(this.options!);
    return this.layer;
  }
}
