import { checkBoolean, checkWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import type { MapCore } from "./core.js";
import { TreeField } from "./field.js";
import { checkFieldQuery } from "./field-query.js";
import { JoinedPath } from "./joined-path.js";
import { checkMatrixQuery, matrixOf } from "./matrix.js";
import { RoutePath } from "./path.js";
import { isPrepared, prepare, prepareAsync } from "./prepare.js";
import { checkOptions, checkQuery, checkLocations, OPTION_NAMES } from "./query.js";
import { routeThrough } from "./stops.js";
import { growTree } from "./tree.js";
import type { MatrixQuery, PathWithLegs, RouteQuery } from "./trip-types.js";
import type {
  Ends,
  Field,
  Path,
  Place,
  Point,
  PreparationKind,
  PrepareAsyncOptions,
  PrepareOptions,
  Profile,
  Query,
  Search,
} from "./types.js";
import { WatchedSearch } from "./watched-search.js";

/** The core of a `Graph` or `Grid` that has not been disposed. */
export let coreOf: (map: unknown, where?: string) => MapCore;

/** The queries that a `Graph` and a `Grid` answer alike. */
export abstract class PathMap implements Disposable {
  readonly #core: MapCore;

  static {
    coreOf = (map, where = "map") => {
      if (typeof map !== "object" || map === null || !(#core in map)) throw invalid(where, "a Graph or a Grid", map);
      return map.#core.checkLive();
    };
  }

  /** @internal */
  protected constructor(core: MapCore) {
    this.#core = core;
    core.arena.disposeAfter(core);
  }

  /** Node ids run from 0 to one less than this. */
  get nodeCount(): number {
    return this.#core.places.nodeCount;
  }

  /** Every edit raises this. */
  get revision(): number {
    return this.#core.revision;
  }

  /** A node's coordinates; `undefined` on a graph that has none. */
  pointOf(node: number): Point | undefined {
    const core = this.#core.checkLive();
    return core.geometry.pointOf(checkWhole(node, 0, this.nodeCount - 1, "node"));
  }

  /** The nodes that are one open edge, step or link away. */
  neighbors(place: Place): number[] {
    const { places } = this.#core.checkLive();
    return [...new Set(places.neighborsOf(places.nodeAt(places.locate(place, "place"))))];
  }

  /** A cheapest path. No path is a result too: see its `status`. */
  findPath(from: Ends, to: Ends, query?: Query): Path {
    const core = this.#core.checkLive();
    const checked = checkQuery(core.places, from, to, query);
    return new RoutePath(core.searcher.answer(checked, "path").route(), checked);
  }

  /**
   * The cheapest route through every stop, in order. It goes on through a stop in the direction in which it arrived,
   * and pays for any turn there, unless `uTurnAtStops` is set.
   */
  findRoute(stops: readonly Place[] | ArrayLike<number>, query?: RouteQuery): PathWithLegs {
    const core = this.#core.checkLive();
    const locations = checkLocations(core.places, stops, "stops");
    const options = checkOptions(core.places, query, [...OPTION_NAMES, "uTurnAtStops"]);
    const { uTurnAtStops = false } = query ?? {};
    return routeThrough(core, locations, options, checkBoolean(uTurnAtStops, "uTurnAtStops"));
  }

  /** The cost of the path that `findPath` gives, without building it; Infinity if there is none. */
  findCost(from: Ends, to: Ends, query?: Query): number {
    const core = this.#core.checkLive();
    const checked = checkQuery(core.places, from, to, query);
    return core.searcher.answer(checked, "cost").cost();
  }

  /**
   * Whether a path leads from a source to a target under the query's filter. On a grid this takes no search, unless the
   * query has `avoid`, `within` or `maxCost`. Options that only steer a search play no part.
   */
  isReachable(from: Ends, to: Ends, query?: Query): boolean {
    const core = this.#core.checkLive();
    return core.isReachable(checkQuery(core.places, from, to, query));
  }

  /**
   * The cost from each source to each target, row by row, or another `measure` of those cheapest paths. It is Infinity
   * where there is no path.
   */
  matrix(
    sources: readonly Place[] | ArrayLike<number>,
    targets: readonly Place[] | ArrayLike<number>,
    query?: MatrixQuery,
  ): Float32Array {
    const core = this.#core.checkLive();
    return matrixOf(
      core,
      checkLocations(core.places, sources, "sources"),
      checkLocations(core.places, targets, "targets"),
      ...checkMatrixQuery(core.places, query),
    );
  }

  /** The least cost from the sources to all that they reach: a move range, an isochrone, a service's coverage. */
  fieldFrom(sources: Ends, query?: Query): Field {
    const core = this.#core.checkLive();
    const checked = checkFieldQuery(core.places, sources, query, false);
    return new TreeField(core, checked, growTree(core, checked, false));
  }

  /** The least cost to the targets from all that reaches them: a flow field for a crowd. */
  fieldTo(targets: Ends, query?: Query): Field {
    const core = this.#core.checkLive();
    const checked = checkFieldQuery(core.places, targets, query, true);
    return new TreeField(core, checked, growTree(core, checked, true));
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
   * A search that runs step by step and shows its state array. It is A* unless the query asks for `"dijkstra"`,
   * `"jps"` or `"hpa"`. The other algorithms and `turnCost` need more than one record a node, and are refused.
   *
   * With `"jps"` the parents are jump points, and a closed one that is not in the target's chain may show more than its
   * least cost, since a cheaper jump can pass through it without stopping.
   */
  createSearch(from: Ends, to: Ends, query?: Query): Search {
    return new WatchedSearch(this.#core, checkQuery(this.#core.checkLive().places, from, to, query));
  }

  /**
   * A number that is equal for two places if and only if they are connected, ignoring direction. Edits may change it.
   */
  componentOf(place: Place): number {
    const core = this.#core.checkLive();
    return core.engine.connectivity.componentOf(core.places.nodeAt(core.places.locate(place, "place")));
  }

  /**
   * Spends time and memory now to make `"auto"` faster, or to allow `"hpa"`. Answers are never stale.
   *
   * A graph with a hierarchy stays prepared through all edits, and so does a grid for `"hpa"`. A grid for `"auto"`, and
   * a graph that has settled for landmarks, are prepared whenever nothing is cheaper than it was at this call.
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
