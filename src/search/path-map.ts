import { checkWhole } from "../base/checks.js";
import { BaseMap } from "./base-map.js";
import type { NodeCore } from "./core.js";
import { TreeField } from "./field.js";
import { checkFieldQuery } from "./field-query.js";
import { checkMatrixQuery, matrixOf } from "./matrix.js";
import { checkLocations, checkQuery } from "./query.js";
import { growTree } from "./tree.js";
import type { MatrixQuery } from "./trip-types.js";
import type { Ends, Field, Place, Point, Query, Search } from "./types.js";
import { WatchedSearch } from "./watched-search.js";

/** The queries that a `Graph` and a `Grid` answer alike. */
export abstract class PathMap extends BaseMap<Ends, readonly Place[] | ArrayLike<number>> {
  readonly #core: NodeCore;

  /** @internal */
  protected constructor(core: NodeCore) {
    super(core);
    this.#core = core;
  }

  /** Node ids run from 0 to one less than this. */
  get nodeCount(): number {
    return this.#core.places.nodeCount;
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
}
