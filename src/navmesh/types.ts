import type { Path, Point } from "../search/types.js";

/** The options of `NavMesh.fromGrid`. */
export interface MeshOptions {
  /** Paths keep this far from all walls, later obstacles included. 0 unless set. */
  radius?: number;
}

/** What `NavMesh.fromPolygons` takes. Polygons may have either winding, and may overlap, touch or cross each other. */
export interface MeshPolygons extends MeshOptions {
  /** The ground is all that lies in one of these. */
  outlines: readonly (readonly Point[])[];
  obstacles?: readonly (readonly Point[])[];
}

/** What `NavMesh.fromTriangles` takes: the arrays of a three.js `BufferGeometry`. */
export interface MeshTriangles {
  /** x, y and z of each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. Without them, every three positions are one. */
  indices?: ArrayLike<number> | null;
  /** `"y"` unless set. */
  up?: "y" | "z";
  /** Vertices this near to each other, or to an edge, are joined. About 0.0001 unless set. */
  tolerance?: number;
  /** Edges that coincide when seen from above are joined if their heights differ by no more than this. */
  maxStep?: number;
}

/** One point or several, each with a cost of its own if need be. */
export type MeshEnds = Point | readonly (Point | { at: Point; cost: number })[];

/** A path whose points are of a mesh's kind. */
export interface MeshPath<MeshPoint extends Point = Point> extends Path {
  readonly points: MeshPoint[];
}

/** What `raycast` has found. */
export interface RaycastResult<MeshPoint extends Point = Point> {
  hit: boolean;
  /** Where the ray has stopped, on the mesh. */
  point: MeshPoint;
  /** Only with a hit: the wall's level unit normal, which points into the mesh. */
  normal?: MeshPoint;
}

/** Triangles to draw. They face up, and on a mesh without heights z is 0. */
export interface MeshGeometry {
  positions: Float32Array;
  indices: Uint32Array;
}
