// Runs questions on the kernel, one at a time, and keeps its scratch memory from one to the next.
import { checkTotal, MAX_INT32 } from "../base/limits.js";
import { fitFrontier, widenFrontier } from "../kernel/frontier.js";
import {
  clearSome,
  type EndsStruct,
  Outcome,
  runSearch,
  SearchStruct,
  Space,
  STEP_SLOTS,
} from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { Anchor, Attempt, MapCore, Method } from "./core.js";
import { weightOf, withLeeway } from "./choice.js";
import { addParts, routeOfShortcut, type Shortcut, shortcutBetween } from "./parts.js";
import { emptyRoute, NO_IDS, type Route } from "./path.js";
import type { Options, Question } from "./question.js";
import type { Status } from "./types.js";

const FIRST_ROOM = 32;

/**
 * What is wanted of a search: the cost alone, the path, the path and a state array to watch, or all that it reaches.
 */
export type Purpose = "cost" | "path" | "watch" | "field-from" | "field-to";

export function statusOf(outcome: Outcome): Status {
  if (outcome === Outcome.Found) return "found";
  return outcome === Outcome.Unreachable ? "unreachable" : outcome === Outcome.OverCost ? "over-cost" : "over-budget";
}

/** Sorts anchors by node, and keeps the cheapest of each, unless that is of no use. */
function inOrder(all: Anchor[]): Anchor[] {
  if (all.length === 1 && all[0].cost < Infinity) return all;
  const anchors = all.filter(({ cost }) => cost < Infinity);
  anchors.sort((a, b) => a.node - b.node || a.cost - b.cost);
  return anchors.filter(({ node }, i) => i === 0 || anchors[i - 1].node !== node);
}

function writeEnds(ends: EndsStruct, anchors: readonly Anchor[]): void {
  ends.nodes.reserve(anchors.length);
  const costs = ends.costs.reserve(anchors.length).view;
  const nodes = ends.nodes.view;
  for (let i = 0; i < anchors.length; i++) {
    nodes[i] = anchors[i].node;
    costs[i] = anchors[i].cost;
  }
  ends.count = anchors.length;
}

/** The first of the cheapest anchors at a node. */
export function cheapestAt(anchors: readonly Anchor[], node: number): Anchor | undefined {
  let best: Anchor | undefined;
  for (const anchor of anchors) if (anchor.node === node && anchor.cost < (best?.cost ?? Infinity)) best = anchor;
  return best;
}

export class Searcher {
  readonly arena: Arena;
  readonly search: SearchStruct;
  readonly #core: MapCore;
  #question!: Question;
  #attempt!: Attempt;
  #roots: Anchor[] = [];
  /** The best way that passes no node, which the search has to beat. */
  #shortcut: Shortcut | undefined;
  /** Whether the attempt under way leaves `closest` to a second one. */
  #fallsBack = false;
  #expandedEarlier = 0;
  #methods = 0;

  constructor(core: MapCore) {
    this.#core = core;
    this.search = Arena.build(core.arena, (arena) => {
      const search = new SearchStruct(arena);
      core.attach(search);
      search.opposite.reversed = true;
      // The kernel follows pointers to these parts, which are made when first named.
      void [search.rules.profile, search.trail];
      return search;
    });
    this.arena = this.search.arena;
  }

  get expanded(): number {
    return this.#expandedEarlier + this.search.expanded;
  }

  /** Drops the search under way, if any, and sets up another. */
  start(question: Question, purpose: Purpose): void {
    const { closest } = question.options;
    const floods = purpose === "field-from" || purpose === "field-to";
    const method = floods ? "dijkstra" : this.#core.choose(question, purpose === "watch");
    this.search.floods = floods;
    this.search.main.reversed = purpose === "field-to";
    this.#question = question;
    this.#expandedEarlier = this.#methods = 0;
    // The fast methods skip nodes, so they cannot tell which is closest. They try first all the same.
    this.#fallsBack = closest && method !== "astar" && method !== "dijkstra";
    this.search.traces = purpose !== "cost" || closest;
    this.#load(method, closest && !this.#fallsBack, purpose !== "watch");
  }

  #load(method: Method, closest: boolean, unwatched = false): void {
    const { search } = this;
    const core = this.#core;
    const { from, to, options } = this.#question;
    const { reversed } = search.main;
    const roots = (this.#roots = core.anchor(reversed ? to : from, options, reversed));
    const goals = search.floods ? [] : core.anchor(to, options, true);
    const [sources, targets] = [inOrder(roots), inOrder(goals)];
    this.#shortcut = shortcutBetween(roots, goals);
    if (!search.floods) core.refreshLabels();
    const mayBeGuided = unwatched && options.algorithm === "auto" && !closest && options.within === undefined;
    this.#attempt = { method, options, sources, targets, mayBeGuided };
    this.#methods |= core.configure(search, this.#attempt);

    writeEnds(search.sources, sources);
    writeEnds(search.targets, targets);
    search.aimCount = 0;
    search.within = -1;
    if (closest || options.within !== undefined) core.aimAt(search, to, options.within);
    search.closest = closest;
    search.weight = method === "astar" ? weightOf(options) : 1;
    search.maxCost = withLeeway(options.maxCost);
    search.maxExpanded = Math.min(options.maxExpanded, MAX_INT32);
    search.bestCost = this.#shortcut && this.#shortcut.cost <= search.maxCost ? this.#shortcut.cost : Infinity;
    search.expanded = 0;
    search.outcome = Outcome.New;

    const seeds = Math.max(sources.length, search.meets ? targets.length : 0) << search.stateShift;
    const room = Math.max(search.main.room, seeds + search.fanOut + FIRST_ROOM);
    fitFrontier(search.main, core.nodeCount << search.stateShift, room);
    if (search.meets) fitFrontier(search.opposite, core.nodeCount, room);
    this.fitTrail(1);
  }

  /** Drops the search under way, if any, and has the kernel apply a query's rules to what it is asked next. */
  adopt(options: Options): SearchStruct {
    const { search } = this;
    this.#core.configure(search, { method: "dijkstra", options, sources: [], targets: [], mayBeGuided: false });
    if (search.space === Space.RuledGrid)
      fitFrontier(search.main, this.#core.nodeCount << search.stateShift, FIRST_ROOM);
    return search;
  }

  /** Does a little of the clearing that the next search would begin with. Returns true once none is left. */
  clearSome(): boolean {
    return clearSome(this.search.main) && clearSome(this.search.opposite);
  }

  /** Whether nothing is left to expand. */
  get hasEnded(): boolean {
    return this.search.outcome >= Outcome.Found;
  }

  /** The nodes that the search grew from. */
  get roots(): readonly Anchor[] {
    return this.#roots;
  }

  /** Makes room for a path of `length` nodes. */
  fitTrail(length: number): void {
    const { trail } = this.search;
    if (length <= trail.room) return;
    const room = Math.max(length, 2 * trail.room, FIRST_ROOM);
    trail.states.reserve(room);
    trail.edges.reserve(room);
    trail.figures.reserve(room * STEP_SLOTS);
    trail.room = room;
  }

  /** Expands up to `budget` nodes. Returns true once the search has finished. */
  run(budget: number): boolean {
    const { search } = this;
    const stopAt = this.expanded + budget;
    for (;;) {
      const outcome = runSearch(search, Math.min(stopAt - this.expanded, MAX_INT32));
      if (outcome === Outcome.Paused) return false;
      if (outcome === Outcome.NeedsTrail) {
        this.fitTrail(search.trail.room + 1);
      } else if (outcome === Outcome.NeedsRoom) {
        const room = 2 * search.main.room;
        if (search.meets) widenFrontier(search.opposite, room);
        widenFrontier(search.main, room);
      } else {
        // The components know of nodes only.
        if (this.#shortcut && outcome === Outcome.Unreachable) {
          search.outcome = search.bestCost < Infinity ? Outcome.Found : Outcome.OverCost;
        }
        if (search.outcome === Outcome.Found || search.floods) return true;
        this.#core.noteFailure(search.expanded + search.scanned);
        if (!this.#fallsBack) return true;
        const { expanded } = this;
        this.#load("astar", true);
        this.#expandedEarlier = expanded;
        this.#fallsBack = false;
      }
    }
  }

  /** The cost that a finished search found. */
  cost(): number {
    const { search } = this;
    if (search.outcome !== Outcome.Found) return search.closest ? this.route().cost : Infinity;
    return checkTotal(search.bestCost);
  }

  /** Copies out what a finished search found. */
  route(): Route {
    const { search } = this;
    const { trail } = search;
    const route = emptyRoute(statusOf(search.outcome), this.expanded, this.#methods);
    if (search.bestState < 0) {
      return route.status === "found" ? routeOfShortcut(this.#shortcut!, route.expanded, route.methods) : route;
    }

    const { length } = trail;
    const nodes = trail.states.copy(length);
    const shift = search.stateShift;
    if (shift > 0) for (let i = 0; i < length; i++) nodes[i] >>= shift;
    route.nodes = nodes;
    route.edges = search.space <= Space.RuledGraph ? trail.edges.copy(length - 1) : NO_IDS;
    if (trail.rate >= 0) route.rate = trail.rate;
    else route.figures = trail.figures.copy((length - 1) * STEP_SLOTS);

    route.partial = search.outcome !== Outcome.Found;
    const source = cheapestAt(this.#attempt.sources, nodes[0])!;
    const anchor = cheapestAt(this.#attempt.targets, nodes[length - 1]);
    // With `within`, a path may end short of a target, or at one but for the sake of another.
    const target = !route.partial && anchor?.cost === search.arrivalCost ? anchor : undefined;
    route.endCost = source.endCost + (route.partial ? 0 : (target?.endCost ?? search.arrivalCost));
    route.cost = trail.cost + route.endCost;
    route.distance = trail.distance;
    route.duration = trail.duration;
    if (!route.partial) this.cost();
    return addParts(route, source.part, target?.part);
  }
}
