import { invalid } from "../base/errors.js";
import type { Grid } from "../grid/grid.js";
import { unframe } from "../records/envelope.js";
import { BaseMap } from "../search/base-map.js";
import type { Point, Query } from "../search/types.js";
import { blueprintOfGrid } from "./build/from-grid.js";
import { blueprintOfPolygons } from "./build/from-polygons.js";
import { blueprintOfTriangles } from "./build/from-triangles.js";
import { tiled } from "./build/tiles.js";
import { MeshCore } from "./core.js";
import { trianglesOf } from "./drawing.js";
import * as edits from "./edits.js";
import * as moves from "./moves.js";
import { readMesh } from "./read.js";
import type {
  MeshEnds,
  MeshGeometry,
  MeshOptions,
  MeshPath,
  MeshPolygons,
  MeshTriangles,
  RaycastResult,
} from "./types.js";

/** Ground that can be crossed at any angle. A path is the shortest seen from above, and its points follow the surface. */
export class NavMesh<MeshPoint extends Point = Point> extends BaseMap<MeshEnds, readonly Point[]> {
  readonly #core: MeshCore;

  private constructor(core: MeshCore) {
    if (!(core instanceof MeshCore))
      throw invalid("A NavMesh", "made by fromPolygons, fromTriangles or fromGrid", "new NavMesh");
    super(core);
    this.#core = core;
  }

  /** Its points are `{ x, y }`. */
  static fromPolygons(polygons: MeshPolygons): NavMesh {
    return new NavMesh(MeshCore.build(tiled(blueprintOfPolygons(polygons))));
  }

  /** Takes the ground itself, as a modelling program or Recast gives it. Its points are `{ x, y, z }`. */
  static fromTriangles(triangles: MeshTriangles): NavMesh<Required<Point>> {
    return new NavMesh(MeshCore.build(tiled(blueprintOfTriangles(triangles))));
  }

  /** A cell is the unit square round its x and y. Open cells are ground, whatever they cost, and links are kept. */
  static fromGrid(grid: Grid, options: MeshOptions = {}): NavMesh {
    const { links, ...blueprint } = blueprintOfGrid(grid, options);
    const mesh = new NavMesh(MeshCore.build(tiled(blueprint)));
    for (const { from, to, cost } of links) mesh.addLink(grid.pointOf(from), grid.pointOf(to), cost);
    return mesh;
  }

  /** Loads what `toBytes` saved. Bytes that are cut short, altered or of a later version are refused as `"corrupt"`. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): NavMesh {
    return new NavMesh(readMesh(unframe("mesh", bytes)));
  }

  /** The axis that points up; `undefined` if the mesh has no heights. */
  get up(): "y" | "z" | undefined {
    return this.#core.store.up;
  }

  /** The shortest path, seen from above. If there is none, its `status` says why. */
  override findPath(from: MeshEnds, to: MeshEnds, query?: Query): MeshPath<MeshPoint> {
    return super.findPath(from, to, query) as MeshPath<MeshPoint>;
  }

  /** The nearest point on the mesh. A point above or below the ground goes straight to the nearest floor. */
  closestPoint(point: Point): MeshPoint {
    return moves.closestPoint(this.#core.checkLive(), point) as MeshPoint;
  }

  /** Goes straight over the ground from one point toward another, as seen from above, and stops at the first wall. */
  raycast(from: Point, to: Point): RaycastResult<MeshPoint> {
    return moves.raycast(this.#core.checkLive(), from, to) as RaycastResult<MeshPoint>;
  }

  /** As `raycast`, but it slides along the walls that it meets. Use it to keep a player on the mesh. */
  moveAlong(from: Point, to: Point): MeshPoint {
    return moves.moveAlong(this.#core.checkLive(), from, to) as MeshPoint;
  }

  /** Cuts a polygon out of the ground, and returns its id. The heights of its points pick the floor. */
  addObstacle(polygon: readonly Point[]): number {
    return edits.addObstacle(this.#core.beginEdit(), polygon);
  }

  /** Takes the id that `addObstacle` returned. */
  removeObstacle(id: number): void {
    edits.removeObstacle(this.#core.beginEdit(), id);
  }

  /** Adds a one-way link, such as a jump or a portal, between the nearest points on the mesh. Returns its id. */
  addLink(from: Point, to: Point, cost: number): number {
    return edits.addLink(this.#core.beginEdit(), from, to, cost);
  }

  /** Takes the id that `addLink` returned. */
  removeLink(id: number): void {
    edits.removeLink(this.#core.beginEdit(), id);
  }

  /** The ground as it is now, to draw. */
  triangles(): MeshGeometry {
    const { store, obstacles } = this.#core.checkLive();
    return trianglesOf(store, (base) => obstacles.isCut(base));
  }
}
