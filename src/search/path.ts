import { invalid } from "../base/errors.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { PathFlags } from "../records/flags.js";
import { PathInformation } from "../records/path-information.js";
import { type Checker, checkQuery, type End, type Options, type Question } from "./question.js";
import type { Path, Point, Status, Step } from "./types.js";

/** All that a search found, as plain data that can be saved or sent between threads. */
export interface Route {
  status: Status;
  partial: boolean;
  nodes: Int32Array;
  edges: Int32Array;
  /**
   * For each step: 1 forward or 0 backward, cost, distance and duration. Missing where the steps follow from the cells
   * alone, since all of them cost `rate` for each unit of length.
   */
  figures: Float64Array | undefined;
  rate: number;
  cost: number;
  distance: number;
  duration: number;
  /** The part of `cost` that the ends bring themselves. */
  endCost: number;
  expanded: number;
  methods: number;
  /** The snapped ends. Each takes a share of the first or the last edge; without nodes, both the same of one edge. */
  lead: SnappedEnd | undefined;
  tail: SnappedEnd | undefined;
}

export interface SnappedEnd {
  point: Point;
  share: number;
}

/** What a path needs of its map to describe itself. It never changes what it has said, and outlives the map. */
export interface Atlas {
  keysOf(nodes: Int32Array): string[];
  pointsOf(route: Route): Point[];
}

export const NO_IDS = /* @__PURE__ */ new Int32Array(0);

export function emptyRoute(status: Status, expanded: number, methods: number): Route {
  return {
    status,
    partial: false,
    nodes: NO_IDS,
    edges: NO_IDS,
    figures: undefined,
    rate: 0,
    cost: Infinity,
    distance: Infinity,
    duration: Infinity,
    endCost: 0,
    expanded,
    methods,
    lead: undefined,
    tail: undefined,
  };
}

function soleNode(ends: readonly End[]): number {
  return ends.length === 1 && typeof ends[0].at === "number" ? ends[0].at : -1;
}

/** The record of a question that has no answer yet, or of its route. */
export function informationOf({ from, to, options }: Question, route?: Route): PathInformation {
  const info = new PathInformation();
  const nodes = route?.nodes ?? NO_IDS;
  info.origin = options.origin ?? (nodes.length > 0 ? nodes[0] : soleNode(from));
  info.destination = options.destination ?? (nodes.length > 0 ? nodes[nodes.length - 1] : soleNode(to));
  info.state = !route ? PathFlags.Pending : route.status === "found" ? PathFlags.Complete : PathFlags.Failed;
  if (route) {
    info.distance = Math.fround(route.distance);
    info.duration = Math.fround(route.duration);
    info.totalCost = Math.fround(route.cost);
    info.methods = route.methods;
  }
  return info;
}

export function stepsOf(route: Route, atlas: Atlas): Step[] {
  const { figures, edges, rate } = route;
  if (figures) {
    return Array.from({ length: figures.length / STEP_SLOTS }, (_, step) => {
      const [forward, cost, distance, duration] = figures.subarray(step * STEP_SLOTS, (step + 1) * STEP_SLOTS);
      return { edge: edges[step] ?? -1, forward: forward === 1, cost, distance, duration };
    });
  }
  const cells = atlas.pointsOf(route);
  return cells.slice(1).map(({ x, y }, step) => {
    const distance = x !== cells[step].x && y !== cells[step].y ? Math.SQRT2 : 1;
    return { edge: -1, forward: true, cost: distance * rate, distance, duration: distance * rate };
  });
}

export class RoutePath implements Path {
  readonly status: Status;
  readonly partial: boolean;
  readonly nodes: Int32Array;
  readonly edges: Int32Array;
  readonly cost: number;
  readonly distance: number;
  readonly duration: number;
  readonly expanded: number;
  readonly info: PathInformation;

  readonly #route: Route;
  readonly #question: Question;
  readonly #atlas: Atlas;
  #keys: string[] | undefined;
  #points: Point[] | undefined;
  #steps: Step[] | undefined;

  constructor(route: Route, question: Question, atlas: Atlas) {
    this.status = route.status;
    this.partial = route.partial;
    this.nodes = route.nodes;
    this.edges = route.edges;
    this.cost = route.cost;
    this.distance = route.distance;
    this.duration = route.duration;
    this.expanded = route.expanded;
    this.info = informationOf(question, route);
    this.#route = route;
    this.#question = question;
    this.#atlas = atlas;
  }

  /** What a path was made from; `undefined` for anything that is no path. */
  static partsOf(path: unknown): { route: Route; question: Question; atlas: Atlas } | undefined {
    if (typeof path !== "object" || path === null || !(#route in path)) return undefined;
    return { route: path.#route, question: path.#question, atlas: path.#atlas };
  }

  get keys(): string[] {
    return (this.#keys ??= this.#atlas.keysOf(this.nodes));
  }

  get points(): Point[] {
    return (this.#points ??= this.#atlas.pointsOf(this.#route));
  }

  get steps(): Step[] {
    return (this.#steps ??= stepsOf(this.#route, this.#atlas));
  }
}

/** The route and the options of a path that a user hands back, which may come from a copy of the map. */
export function checkPath(map: Checker & { atlas: Atlas }, path: Path): { route: Route; options: Options } {
  const parts = RoutePath.partsOf(path);
  if (!parts) throw invalid("path", "a path that a map has returned", path);
  const { route, question, atlas } = parts;
  return { route, options: atlas === map.atlas ? question.options : checkQuery(map, question.options) };
}
