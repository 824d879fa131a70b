import { invalid } from "../base/errors.js";
import { SELF, type WithSelf } from "../base/self.js";
import { PathFlags } from "../records/flags.js";
import { ITINERARY, type ItineraryLeg } from "../records/itinerary.js";
import { PathInformation } from "../records/path-information.js";
import { publicCopy } from "./copies.js";
import { checkOptions, type End, type Options, type PathQuery, type QueryChecker } from "./query.js";
import { type Geometry, type Route, stepsOf } from "./route.js";
import type { Path, Point, Reason, Snaps, Status, Step } from "./types.js";

function soleNode(ends: readonly End[]): number {
  return ends.length === 1 && typeof ends[0].at === "number" ? ends[0].at : -1;
}

function copyOf(snaps: Snaps | undefined): Snaps {
  const copy: Snaps = {};
  for (const name of ["start", "end"] as const) {
    const snap = snaps?.[name];
    if (snap) copy[name] = { ...snap, point: { ...snap.point } };
  }
  return copy;
}

/** The record of a query that has no answer yet, or of its route. */
export function informationOf({ from, to, options }: PathQuery, route?: Route): PathInformation {
  const info = new PathInformation();
  const first = route ? (route.firstNode ?? route.nodes[0] ?? -1) : -1;
  info.origin = options.origin ?? (first >= 0 ? first : soleNode(from));
  info.destination =
    options.destination ?? (first >= 0 ? (route!.lastNode ?? route!.nodes[route!.nodes.length - 1]) : soleNode(to));
  info.state = !route ? PathFlags.Pending : route.status === "found" ? PathFlags.Complete : PathFlags.Failed;
  if (route) {
    info.distance = Math.fround(route.distance);
    info.duration = Math.fround(route.duration);
    info.totalCost = Math.fround(route.cost);
    info.methods = route.methods;
  }
  return info;
}

/** A route as users see it. They may change or transfer all that it gives them. */
export class RoutePath implements Path {
  // `declare` avoids setting each field to `undefined` first.
  declare readonly status: Status;
  declare readonly reason: Reason | undefined;
  declare readonly partial: boolean;
  declare readonly nodes: Int32Array;
  declare readonly edges: Int32Array;
  declare readonly cost: number;
  declare readonly distance: number;
  declare readonly duration: number;
  declare readonly expanded: number;
  declare readonly info: PathInformation;

  readonly #route: Route;
  readonly #options: Options;
  #lists:
    | { keys?: string[]; points?: Point[]; steps?: Step[]; snaps?: Snaps; nodes?: Int32Array; edges?: Int32Array }
    | undefined;
  static #onDemand: Record<"nodes" | "edges", PropertyDescriptor>;

  constructor(route: Route, query: PathQuery) {
    this.status = route.status;
    this.reason = route.reason;
    this.partial = route.partial;
    if (route.firstNode === undefined) {
      this.nodes = publicCopy(route.nodes);
      this.edges = publicCopy(route.edges);
    } else {
      RoutePath.#onDemand ??= { nodes: RoutePath.#accessorOf("nodes"), edges: RoutePath.#accessorOf("edges") };
      Object.defineProperty(this, SELF, { value: this });
      Object.defineProperty(this, "nodes", RoutePath.#onDemand.nodes);
      Object.defineProperty(this, "edges", RoutePath.#onDemand.edges);
    }
    this.cost = route.cost;
    this.distance = route.distance;
    this.duration = route.duration;
    this.expanded = route.expanded;
    this.info = informationOf(query, route);
    this.#route = route;
    this.#options = query.options;
  }

  /** A property of the path's own, like any other, that unpacks its array when it is first read. */
  static #accessorOf(name: "nodes" | "edges"): PropertyDescriptor {
    return {
      enumerable: true,
      configurable: true,
      get(this: WithSelf<RoutePath>): Int32Array {
        const path = this[SELF];
        return ((path.#lists ??= {})[name] ??= publicCopy(path.#route[name]));
      },
      set(this: WithSelf<RoutePath>, ids: Int32Array): void {
        (this[SELF].#lists ??= {})[name] = ids;
      },
    };
  }

  /** `undefined` for anything that is no path. */
  static routeOf(path: unknown): Route | undefined {
    return typeof path === "object" && path !== null && #route in path ? path.#route : undefined;
  }

  /** The route and the options of a path that a user hands back, which may come from a copy of the map. */
  static check(path: Path, checker: QueryChecker, geometry: Geometry): { route: Route; options: Options } {
    const route = RoutePath.routeOf(path);
    if (!route) throw invalid("path", "a path that a map has returned", path);
    const options = (path as RoutePath).#options;
    return { route, options: route.geometry === geometry ? options : checkOptions(checker, options) };
  }

  get keys(): string[] {
    return ((this.#lists ??= {}).keys ??= this.#route.geometry.keysOf(this.#route.nodes));
  }

  get points(): Point[] {
    return ((this.#lists ??= {}).points ??= this.#route.geometry.pointsOf(this.#route));
  }

  get steps(): Step[] {
    return ((this.#lists ??= {}).steps ??= stepsOf(this.#route));
  }

  get snaps(): Snaps {
    return ((this.#lists ??= {}).snaps ??= copyOf(this.#route.snaps));
  }

  [ITINERARY](): (ItineraryLeg | undefined)[] {
    return [this.#route.geometry.itineraries?.legOf(this.#route, this.#options.profile)];
  }

  toJSON(): ReturnType<Path["toJSON"]> {
    const [nodes, edges] = [Array.from(this.#route.nodes), Array.from(this.#route.edges)];
    return {
      ...(this as Path),
      nodes,
      edges,
      keys: this.keys,
      points: this.points,
      ...(this.#route.snaps && { snaps: this.snaps }),
    };
  }
}
