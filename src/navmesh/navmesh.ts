import { invalid } from "../base/errors.js";
import type { Grid } from "../grid/grid.js";
import { unframe } from "../records/envelope.js";
import { BaseMap } from "../search/base-map.js";
import type { Point } from "../search/types.js";
import { blueprintOfGrid } from "./build/from-grid.js";
import { blueprintOfPolygons } from "./build/from-polygons.js";
import { blueprintOfTriangles } from "./build/from-triangles.js";
import { MeshCore } from "./core.js";
import { trianglesOf } from "./drawing.js";
import * as edits from "./edits.js";
import * as moves from "./moves.js";
import { readMesh } from "./read.js";
import type { MeshEnds, MeshGeometry, MeshOptions, MeshPolygons, MeshTriangles, RaycastResult } from "./types.js";

/** Ground that can be crossed at any angle. A path is the shortest seen from above, and its points follow the surface. */
export class NavMesh extends BaseMap<MeshEnds, readonly Point[]> {
  readonly #core: MeshCore;

  private constructor(core: MeshCore) {
    if (!(core instanceof MeshCore))
      throw invalid("A NavMesh", "made by fromPolygons, fromTriangles or fromGrid", "new NavMesh");
    super(core);
    this.#core = core;
  }

  /** Its points are `{ x, y }`. */
  static fromPolygons(polygons: MeshPolygons): NavMesh {
    return new NavMesh(MeshCore.build(blueprintOfPolygons(polygons)));
  }

  /** Takes the ground itself, as a modelling program or Recast gives it. Its points are `{ x, y, z }`. */
  static fromTriangles(triangles: MeshTriangles): NavMesh {
    return new NavMesh(MeshCore.build(blueprintOfTriangles(triangles)));
  }

  /** A cell is the unit square round its x and y. Open cells are ground, whatever they cost, and links are kept. */
  static fromGrid(grid: Grid, options: MeshOptions = {}): NavMesh {
    const { links, ...blueprint } = blueprintOfGrid(grid, options);
    const mesh = new NavMesh(MeshCore.build(blueprint));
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

  /** The nearest point on the mesh. A point above or below the ground goes straight to the nearest floor. */
  closestPoint(point: Point): Point {
    return moves.closestPoint(this.#core.checkLive(), point);
  }

  /** Goes straight over the ground from one point toward another, as seen from above, and stops at the first wall. */
  raycast(from: Point, to: Point): RaycastResult {
    return moves.raycast(this.#core.checkLive(), from, to);
  }

  /** As `raycast`, but it slides along the walls that it meets. Use it to keep a player on the mesh. */
  moveAlong(from: Point, to: Point): Point {
    return moves.moveAlong(this.#core.checkLive(), from, to);
  }

  /** Cuts a polygon out of the ground, and returns its id. Of floors above each other, it takes the nearest. */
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
