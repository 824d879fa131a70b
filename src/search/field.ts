import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { PathMethod } from "../records/flags.js";
import { withLeeway } from "./choice.js";
import type { Anchor, MapCore } from "./core.js";
import type { Flood } from "./flood.js";
import { addParts, type EdgePart, routeOfShortcut, type Shortcut, shortcutBetween } from "./parts.js";
import { emptyRoute, type Route, RoutePath } from "./path.js";
import type { Question } from "./question.js";
import { cheapestAt } from "./searcher.js";
import type { Field, FieldLine, Path, Place, Point } from "./types.js";

/** The index at which an id first stands in a list; -1 if it does not. */
type Lookup = (id: number) => number;

/** Takes time and memory in step with the list, however large the ids can be. */
function lookupOf(ids: Int32Array, shift: number, idCount: number): Lookup {
  if (ids.length * 32 < idCount) {
    const sparse = new Map<number, number>();
    for (let i = ids.length - 1; i >= 0; i--) sparse.set(ids[i] >> shift, i);
    return (id) => sparse.get(id) ?? -1;
  }
  const dense = new Int32Array(idCount);
  for (let i = ids.length - 1; i >= 0; i--) dense[ids[i] >> shift] = i + 1;
  return (id) => (id < idCount ? dense[id] - 1 : -1);
}

/**
 * With turn costs a cell has several states, and its cheapest stands for it. A state's parent was closed before it, so
 * following `next` always ends.
 */
export class FloodField implements Field {
  readonly #core: MapCore;
  readonly #question: Question;
  readonly #flood: Flood;
  readonly #nodeCount: number;
  #entryOfNode: Lookup | undefined;
  #entryOfState: Lookup | undefined;
  #nodes: Int32Array | undefined;
  #costs: Float32Array | undefined;
  #lines: FieldLine[] | undefined;

  constructor(core: MapCore, question: Question, flood: Flood) {
    this.#core = core;
    this.#question = question;
    this.#flood = flood;
    this.#nodeCount = core.nodeCount;
  }

  /** A copy with one value for each node, which is the user's to change. */
  #ofNodes<Values extends Int32Array | Float32Array>(values: Values): Values {
    const { states, stateShift } = this.#flood;
    if (stateShift === 0) return values.slice() as Values;
    return values.filter((_, entry) => this.#entryAt(states[entry] >> stateShift) === entry) as Values;
  }

  #listNodes(): Int32Array {
    const { states, stateShift } = this.#flood;
    return stateShift === 0 ? states.slice() : this.#ofNodes(states).map((state) => state >> stateShift);
  }

  get nodes(): Int32Array {
    return (this.#nodes ??= this.#listNodes());
  }

  get costs(): Float32Array {
    return (this.#costs ??= this.#ofNodes(this.#flood.costs));
  }

  #entryAt(node: number): number {
    return (this.#entryOfNode ??= lookupOf(this.#flood.states, this.#flood.stateShift, this.#nodeCount))(node);
  }

  #parentOf(entry: number): number {
    const { states, parents, stateShift } = this.#flood;
    if (parents[entry] < 0) return -1;
    if (stateShift === 0) return this.#entryAt(parents[entry]);
    return (this.#entryOfState ??= lookupOf(states, 0, this.#nodeCount << stateShift))(parents[entry]);
  }

  #costOf(node: number): number {
    return this.#flood.costs[this.#entryAt(node)] ?? Infinity;
  }

  #nextOf(node: number): number {
    return (this.#flood.parents[this.#entryAt(node)] ?? -1) >> this.#flood.stateShift;
  }

  /** The cheapest way between a point and the field's own ends: by a node, or within one edge. */
  #approach(at: Point): { cost: number; anchor?: Anchor; shortcut?: Shortcut } {
    const { reversed, roots } = this.#flood;
    const { options } = this.#question;
    const anchors = this.#core.anchor([{ at, cost: 0 }], options, !reversed);
    const shortcut = reversed ? shortcutBetween(anchors, roots) : shortcutBetween(roots, anchors);
    let best: { cost: number; anchor?: Anchor; shortcut?: Shortcut } = { cost: shortcut?.cost ?? Infinity, shortcut };
    for (const anchor of anchors) {
      const cost = this.#costOf(anchor.node) + anchor.cost;
      if (cost < best.cost) best = { cost, anchor };
    }
    return best.cost <= withLeeway(options.maxCost) ? best : { cost: best.cost };
  }

  costAt(place: Place): number {
    const spot = this.#core.spotOf(place, "place");
    if (typeof spot === "number") return this.#costOf(spot);
    const { cost, anchor, shortcut } = this.#approach(spot);
    return (anchor ?? shortcut) ? cost : Infinity;
  }

  next(place: Place): number {
    const spot = this.#core.spotOf(place, "place");
    if (typeof spot === "number") return this.#nextOf(spot);
    const { anchor } = this.#approach(spot);
    return !anchor ? -1 : anchor.part ? anchor.node : this.#nextOf(anchor.node);
  }

  get lines(): FieldLine[] {
    const { roots, reversed } = this.#flood;
    const [costAt, next] = [(node: number) => this.#costOf(node), (node: number) => this.#nextOf(node)];
    return (this.#lines ??= this.#core.linesOf({
      nodes: this.#listNodes(),
      costAt,
      next,
      roots,
      reversed,
      options: this.#question.options,
    }));
  }

  /** Writes the step between an entry and its parent. */
  #writeStep(route: Route, step: number, entry: number): void {
    const { stepCosts, stepDistances, stepDurations, ways } = this.#flood;
    const distance = stepDistances?.[entry] ?? this.#core.lengthOfStep(route.nodes[step], route.nodes[step + 1]);
    const cost = stepDistances ? stepCosts[entry] : distance * stepCosts[entry];
    const duration = stepDurations?.[entry] ?? cost;
    if (ways) route.edges[step] = ways[entry] >> 1;
    route.figures!.set([ways ? ~ways[entry] & 1 : 1, cost, distance, duration], step * STEP_SLOTS);
    route.cost += cost;
    route.distance += distance;
    route.duration += duration;
  }

  #routeTo(end: number, part?: EdgePart): Route {
    const { states, ways, reversed, roots, stateShift, status } = this.#flood;
    const route = emptyRoute(end < 0 ? status : "found", states.length, PathMethod.Dijkstra);
    if (end < 0) return route;
    const entries: number[] = [];
    for (let entry = end; entry >= 0; entry = this.#parentOf(entry)) entries.push(entry);
    const root = cheapestAt(roots, states[entries.at(-1)!] >> stateShift)!;
    route.cost = route.endCost = root.endCost;
    route.distance = route.duration = 0;
    if (!reversed) entries.reverse();
    route.nodes = Int32Array.from(entries, (entry) => states[entry] >> stateShift);
    if (ways) route.edges = new Int32Array(entries.length - 1);
    route.figures = new Float64Array((entries.length - 1) * STEP_SLOTS);
    for (let step = 0; step < entries.length - 1; step++)
      this.#writeStep(route, step, entries[reversed ? step : step + 1]);
    return reversed ? addParts(route, part, root.part) : addParts(route, root.part, part);
  }

  #routeToPoint(at: Point): Route {
    const { cost, anchor, shortcut } = this.#approach(at);
    if (anchor) return this.#routeTo(this.#entryAt(anchor.node), anchor.part);
    const none = this.#routeTo(-1);
    if (shortcut) return routeOfShortcut(shortcut, none.expanded, none.methods);
    return cost < Infinity ? { ...none, status: "over-cost" } : none;
  }

  path(place: Place): Path {
    const at = this.#core.spotOf(place, "place");
    const question = { ...this.#question, [this.#flood.reversed ? "from" : "to"]: [{ at, cost: 0 }] };
    const route = typeof at === "number" ? this.#routeTo(this.#entryAt(at)) : this.#routeToPoint(at);
    return new RoutePath(route, question, this.#core.atlas);
  }
}
