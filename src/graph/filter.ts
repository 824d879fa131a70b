// The query filter of a graph: what a query's options mean there.
import { checkWhole } from "../base/checks.js";
import { unsupported } from "../base/errors.js";
import { GraphFilterStruct, type GraphStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { Options } from "../search/query.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Columns } from "./columns.js";

const OWN_WEIGHTS: readonly string[] = ["cost", "length", "duration"];

export function checkServes(options: Options, columns: Columns, edgeCount: number, hasCoordinates: boolean): void {
  const { profile, avoidEdges } = options;
  const forGrids =
    (profile?.terrain && "profile.terrain") ||
    (options.unitSize > 1 && "unitSize") ||
    (options.footprint && "footprint") ||
    (options.allowBlockedStart && "allowBlockedStart") ||
    (options.algorithm === "hpa" && '"hpa"') ||
    (options.turnCost > 0 && "turnCost") ||
    (options.heading && "heading");
  if (forGrids) throw unsupported(`${forGrids} is for grids, and this map is a graph`);
  const measured =
    (options.closest && "closest") ||
    (options.within !== undefined && "within") ||
    (options.maxSnapDistance < Infinity && "maxSnapDistance");
  if (measured && !hasCoordinates) throw unsupported(`${measured} needs coordinates, and this graph has none`);
  if (avoidEdges.length > 0) checkWhole(avoidEdges.at(-1), 0, edgeCount - 1, "An edge in avoidEdges");
  for (const name in profile?.weights) if (!OWN_WEIGHTS.includes(name)) columns.extraIndexOf(name, "profile.weights");
}

function writeProfile(struct: GraphFilterStruct, profile: Profile | undefined, columns: Columns): void {
  const { weights = DEFAULT_WEIGHTS, maxSpeed = Infinity, modes } = profile ?? {};
  const extras = Object.keys(weights).filter((name) => weights[name] > 0 && !OWN_WEIGHTS.includes(name));
  struct.extras.assign(extras.map((name) => columns.extraIndexOf(name, "profile.weights")));
  struct.extraWeights.assign(extras.map((name) => weights[name]));
  struct.extraCount = extras.length;
  struct.costWeight = weights.cost ?? 0;
  struct.lengthWeight = weights.length ?? 0;
  struct.durationWeight = weights.duration ?? 0;
  struct.maxSpeed = maxSpeed;
  // Speed 0 closes an edge, so an agent that cannot move has no mode.
  struct.hasModes = modes !== undefined || maxSpeed === 0;
  struct.modes = maxSpeed === 0 ? 0 : (modes ?? 0);
}

export class GraphFilter {
  readonly struct: GraphFilterStruct;
  readonly #columns: Columns;
  /** The options that the struct holds. */
  #options: Options | undefined;
  #avoidedNodes: Set<number> | undefined;

  constructor(arena: Arena, graph: GraphStruct, columns: Columns) {
    this.struct = new GraphFilterStruct(arena);
    this.struct.graph = graph;
    this.#columns = columns;
  }

  set(options: Options): GraphFilterStruct {
    const { struct } = this;
    if (options === this.#options) return struct;
    const { profile, avoid, avoidEdges } = options;
    this.#options = this.#avoidedNodes = undefined;
    struct.isActive = profile !== undefined || avoid.length > 0 || avoidEdges.length > 0;
    if (struct.isActive) {
      writeProfile(struct, profile, this.#columns);
      struct.avoidedNodes.assign(avoid);
      struct.avoidedNodeCount = avoid.length;
      struct.avoidedEdges.assign(avoidEdges);
      struct.avoidedEdgeCount = avoidEdges.length;
    }
    this.#options = options;
    return struct;
  }

  avoidsNode(node: number): boolean {
    const { avoid } = this.#options!;
    return avoid.length > 0 && (this.#avoidedNodes ??= new Set(avoid)).has(node);
  }
}
