// Puts a mesh's parts together.
import { invalid } from "../base/errors.js";
import { navmeshModule } from "../kernel/generated/modules.js";
import { start } from "../kernel/instance.js";
import { Arena } from "../kernel/memory.js";
import { crc32 } from "../records/crc.js";
import { MapCore, type SavedForm } from "../search/core.js";
import type { PathQuery } from "../search/query.js";
import type { Geometry, Route } from "../search/route.js";
import type { Planner } from "../search/space.js";
import type { Blueprint } from "./blueprint.js";
import { Cells } from "./cells.js";
import { MeshPreparation } from "./landmarks.js";
import { Links } from "./links.js";
import { Locator } from "./locator.js";
import { isWalkable } from "./moves.js";
import { Obstacles } from "./obstacles/obstacles.js";
import { MeshPacker } from "./packer.js";
import { MeshPlaces } from "./places.js";
import { geometryFor, joinWaypoints } from "./routes.js";
import { MeshSearcher, tripOf } from "./searcher.js";
import { MeshStore } from "./store.js";
import { writeMesh } from "./write.js";

/** A mesh has one way to search, and needs no set-up that takes long. */
const PLANNER: Planner = {
  connectivity: { catchUp: () => true },
  plan: () => ({ method: "astar" }),
  catchUp: () => true,
  findLegs: (query, _passage, search, offer) => offer(0, search(query), query),
  joinEdges: joinWaypoints,
};

export class MeshCore extends MapCore {
  readonly store: MeshStore;
  readonly locator: Locator;
  readonly links: Links;
  readonly obstacles: Obstacles;
  readonly places: MeshPlaces;
  readonly engine = PLANNER;
  readonly elements: Cells;
  readonly geometry: Geometry;
  readonly preparation: MeshPreparation;
  readonly saved: SavedForm;

  static build(blueprint: Blueprint): MeshCore {
    start(navmeshModule);
    return Arena.build(undefined, (arena) => new MeshCore(new MeshStore(arena, blueprint)));
  }

  private constructor(store: MeshStore) {
    super(store.arena);
    this.store = store;
    this.locator = new Locator(store);
    this.links = new Links(store, this.locator);
    this.obstacles = new Obstacles(store, this.locator, this.links);
    this.places = new MeshPlaces(store, this.locator);
    this.elements = new Cells(store);
    this.geometry = geometryFor(store.up);
    this.preparation = new MeshPreparation(store, this.links);
    this.saved = {
      kind: "mesh",
      write: (writer) => writeMesh(writer, store.blueprint, this.obstacles, this.links),
      fingerprint: () => crc32(store.blueprint.polygons.points),
      fingerprinted: "polygons",
    };
  }

  createSearcher(): MeshSearcher {
    return new MeshSearcher(this);
  }

  createPacker(): MeshPacker {
    return new MeshPacker(this);
  }

  costOf({ geometry, waypoints, nodes, cost }: Route): number {
    if (!geometry.hasWaypoints) throw invalid("path", "a path on a navigation mesh", "one on a grid or a graph");
    return cost < Infinity && isWalkable(this, waypoints!, nodes, 0) ? cost : Infinity;
  }

  isReachable(query: PathQuery): boolean {
    if (query.options.maxCost === Infinity) return !tripOf(this, query).reason;
    const options = { ...query.options, maxExpanded: Infinity, closest: false };
    return this.searcher.answer({ ...query, options }).cost() < Infinity;
  }
}
