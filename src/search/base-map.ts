import { checkBoolean } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import type { MapCore } from "./core.js";
import { JoinedPath } from "./joined-path.js";
import { RoutePath } from "./path.js";
import { isPrepared, prepare, prepareAsync } from "./prepare.js";
import { checkLocations, checkOptions, checkQuery, OPTION_NAMES, type PlaceList } from "./query.js";
import { routeThrough } from "./stops.js";
import type { PathWithLegs, RouteQuery } from "./trip-types.js";
import type { Ends, Path, PreparationKind, PrepareAsyncOptions, PrepareOptions, Profile, Query } from "./types.js";

/** A `Graph`, a `Grid` or a `NavMesh`. */
export type AnyMap = BaseMap<never, never>;

/** The core of a map that has not been disposed. */
export let coreOf: (map: unknown, where?: string) => MapCore;

/** What every kind of map does. `From` is what it takes as the ends of a path, and `Stops` as those of a route. */
export abstract class BaseMap<From extends Ends, Stops extends PlaceList> implements Disposable {
  readonly #core: MapCore;

  static {
    coreOf = (map, where = "map") => {
      if (typeof map !== "object" || map === null || !(#core in map))
        throw invalid(where, "a NavMesh, a Graph or a Grid", map);
      return map.#core.checkLive();
    };
  }

  /** @internal */
  protected constructor(core: MapCore) {
    this.#core = core;
    core.arena.disposeAfter(core);
  }

  /** Every edit raises this. */
  get revision(): number {
    return this.#core.revision;
  }

  /** A cheapest path. No path is a result too: see its `status`. */
  findPath(from: From, to: From, query?: Query): Path {
    const core = this.#core.checkLive();
    const checked = checkQuery(core.places, from, to, query);
    return new RoutePath(core.searcher.answer(checked, "path").route(), checked);
  }

  /**
   * The cheapest route through every stop, in order. It goes on through a stop in the direction in which it arrived,
   * and pays for any turn there, unless `uTurnAtStops` is set.
   */
  findRoute(stops: Stops, query?: RouteQuery): PathWithLegs {
    const core = this.#core.checkLive();
    const locations = checkLocations(core.places, stops, "stops");
    const options = checkOptions(core.places, query, [...OPTION_NAMES, "uTurnAtStops"]);
    const { uTurnAtStops = false } = query ?? {};
    return routeThrough(core, locations, options, checkBoolean(uTurnAtStops, "uTurnAtStops"));
  }

  /** The cost of the path that `findPath` gives, without building it; Infinity if there is none. */
  findCost(from: From, to: From, query?: Query): number {
    const core = this.#core.checkLive();
    const checked = checkQuery(core.places, from, to, query);
    return core.searcher.answer(checked, "cost").cost();
  }

  /**
   * Whether a path leads from a source to a target under the query's filter. On a grid or a mesh this takes no search, unless the
   * query has `avoid`, `within` or `maxCost`. Options that only steer a search play no part.
   */
  isReachable(from: From, to: From, query?: Query): boolean {
    const core = this.#core.checkLive();
    return core.isReachable(checkQuery(core.places, from, to, query));
  }

  /** What a path costs now, under its own query; Infinity if it is no longer legal, or no path at all. */
  costOf(path: Path): number {
    const core = this.#core.checkLive();
    return JoinedPath.partsOf(path, true).reduce((sum, part) => {
      const { route, options } = RoutePath.check(part, core.places, core.geometry);
      return sum + core.costOf(route, options);
    }, 0);
  }

  /**
   * Spends time and memory now to make `"auto"` faster, or to allow `"hpa"`. Answers are never stale.
   *
   * A graph with a hierarchy stays prepared through all edits, and so does a grid for `"hpa"`. A grid for `"auto"`, a
   * navigation mesh, and a graph that has settled for landmarks, are prepared whenever nothing is cheaper than it was at this call.
   */
  prepare(options: PrepareOptions = {}): void {
    prepare(this.#core.checkLive(), options);
  }

  /** As `prepare`, in slices between which the event loop turns. The map can be queried and edited meanwhile. */
  async prepareAsync(options: PrepareAsyncOptions = {}): Promise<void> {
    await prepareAsync(this.#core.checkLive(), options);
  }

  /** Whether what `prepare` built for this profile, or for none, speeds up queries now. */
  isPrepared(profile?: Profile, kind: PreparationKind = {}): boolean {
    return isPrepared(this.#core.checkLive(), profile, kind);
  }

  /** The whole map in one buffer, which `fromBytes` of this and every later version loads. */
  toBytes(): Uint8Array {
    return this.#core.checkLive().toBytes("save");
  }

  /** Frees the map's memory, and its searches'. A map that is just dropped is freed some time after it is collected. */
  dispose(): void {
    this.#core.dispose();
  }

  /** `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
