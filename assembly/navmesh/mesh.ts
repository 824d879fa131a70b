// A mesh of convex polygons, seen from above. Each is a run of slots, anticlockwise. A slot stands for a vertex of its
// polygon, and for the edge from there to the next one. An edge is a portal into another polygon, or else a wall.
//
// The polygons that join round a vertex are a fan. Where walls touch at a point it has several, so nothing gets through.
import { Values } from "../search/values";

@unmanaged
@final
export class Slot {
  /** A portal's slot in the other polygon. A wall has, inverted, the wall that ends where it starts. */
  twin: i32;
  polygon: i32;
  /** If a path can turn round the vertex, the wall that leaves its fan; else -1. */
  corner: i32;
  /** The number of its fan in the mesh without obstacles; -1 for a vertex that an obstacle has made. */
  vertex: i32;
}

@unmanaged
@final
export class Polygon {
  /** Its slots. Both are 0 if it is not in use. */
  first: i32;
  end: i32;
  /** The polygon of the mesh without obstacles that it is a piece of. */
  base: i32;
  /** If its base polygon lies in a dead end, the next base polygon on the only way out; else -1. */
  exit: i32;
  /** The first link that starts in it, or -1. */
  firstLink: i32;
  component: i32;
  /** The last visit that it was listed in. */
  visit: i32;
  /** The polygon that it was listed from then, or -1. */
  cameFrom: i32;

  @inline after(slot: i32): i32 {
    return select(this.first, slot + 1, slot + 1 == this.end);
  }

  @inline before(slot: i32): i32 {
    return select(this.end, slot, slot == this.first) - 1;
  }
}

/** The i32 fields of the two records, for the facade. */
@shared export enum SlotField {
  Twin,
  Polygon,
  Corner,
  Vertex,
  Count,
}

@shared export enum PolygonField {
  First,
  End,
  Base,
  Exit,
  FirstLink,
  Component,
  Visit,
  CameFrom,
  Count,
}

/** All fields are f64, so that the facade writes them as one list. */
@unmanaged
@final
export class MeshLink {
  x: f64;
  y: f64;
  polygon: f64;
  exitX: f64;
  exitY: f64;
  exitPolygon: f64;
  cost: f64;
  id: f64;
  /** The next link that starts in the same polygon, or -1. */
  next: f64;
}

@shared export const MESH_LINK_SLOTS = 9;

@shared
@unmanaged
@final
export class Mesh {
  /** x and y of each slot. */
  points: Values<f64>;
  slots: Values<i32>;
  polygons: Values<i32>;
  links: Values<f64>;
  slotCount: i32;
  polygonCount: i32;
  linkCount: i32;
  vertexCount: i32;
  componentCount: i32;
  /** At least the most slots in one polygon, and in the polygons round one corner. */
  mostSlots: i32;
  /** Points this near to an edge are on it. */
  tolerance: f64;

  /** The polygons of the current visit. It has room for all. */
  visited: Values<i32>;
  visitedCount: i32;
  visit: i32;
  /** Whether the point of the last `visitAround` lies on a wall. */
  touchesWall: bool;

  @inline slot(id: i32): Slot {
    return this.slots.record<Slot>(id);
  }

  @inline polygon(id: i32): Polygon {
    return this.polygons.record<Polygon>(id);
  }

  @inline link(index: i32): MeshLink {
    return this.links.record<MeshLink>(index);
  }

  @inline xOf(slot: i32): f64 {
    return this.points[slot << 1];
  }

  @inline yOf(slot: i32): f64 {
    return this.points[(slot << 1) + 1];
  }

  @inline after(slot: i32): i32 {
    return this.polygon(this.slot(slot).polygon).after(slot);
  }

  @inline before(slot: i32): i32 {
    return this.polygon(this.slot(slot).polygon).before(slot);
  }

  /** The polygon on the other side of a portal. */
  @inline beyond(slot: i32): i32 {
    return this.slot(this.slot(slot).twin).polygon;
  }

  /** The slot of the same vertex in the next polygon anticlockwise; negative at a wall. */
  @inline around(slot: i32): i32 {
    return this.slot(this.before(slot)).twin;
  }

  /** Starts a list of polygons that holds none twice. It must be done with before anything pauses. */
  beginVisit(): void {
    this.visitedCount = 0;
    if (++this.visit != 0) return;
    for (let id = 0; id < this.polygonCount; id++) this.polygon(id).visit = 0;
    this.visit = 1;
  }

  @inline enlist(id: i32, cameFrom: i32 = -1): void {
    const polygon = this.polygon(id);
    if (polygon.visit == this.visit) return;
    polygon.visit = this.visit;
    polygon.cameFrom = cameFrom;
    this.visited[this.visitedCount++] = id;
  }

  /** Cuts the list down to the polygons by which the visit came to one, in order. */
  keepWayTo(id: i32): void {
    for (this.visitedCount = 0; id >= 0; id = this.polygon(id).cameFrom) this.visited[this.visitedCount++] = id;
    this.visited.reverse(0, this.visitedCount);
  }
}

@inline export function cross(ax: f64, ay: f64, bx: f64, by: f64): f64 {
  return ax * by - ay * bx;
}

@inline export function lengthOf(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

/** The sine of an angle that counts as none, wherever to err costs only time. */
export const GENEROUS: f64 = 1e-7;

/** The sign of `cross`, which is 0 if the two are parallel within a share. */
@inline export function sideOf(ax: f64, ay: f64, bx: f64, by: f64, share: f64): i32 {
  const product = cross(ax, ay, bx, by);
  const margin = share * (abs(ax) + abs(ay)) * (abs(bx) + abs(by));
  return <i32>(product > margin) - <i32>(product < -margin);
}
