// Triangles as a modelling program gives them, on their way to being joined.
//
// An edge has the number of its first corner: three times its triangle, plus 0, 1 or 2. Places are seen from above, so
// several floors may share one. A vertex is a place at a height.
import { greater, Values } from "../../search/values";
import { cross, lengthOf } from "../mesh";

@unmanaged
@final
export class SoupVertex {
  x: f64;
  y: f64;
  height: f64;
  /** The first vertex at its place, and the next one there or -1. */
  place: i32;
  nextAtPlace: i32;
  /** For the first at a place: the next in its bucket of the spatial hash, or -1. */
  nextInBucket: i32;
  /** A disjoint-set forest of the vertices that upright triangles join, as the riser of a step does. */
  parent: i32;
}

/** f64 slots in a `SoupVertex`. */
@shared export const SOUP_VERTEX_SLOTS = 5;

@inline export function after(edge: i32): i32 {
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

@inline export function before(edge: i32): i32 {
  return edge % 3 == 0 ? edge + 2 : edge - 1;
}

@shared
@unmanaged
@final
export class Soup {
  tolerance: f64;
  maxStep: f64;
  vertices: Values<f64>;
  vertexCount: i32;
  /** The vertex of each corner. All triangles are anticlockwise. */
  corners: Values<i32>;
  cornerCount: i32;
  /** For each edge: the same one the other way round, or -1. */
  twins: Values<i32>;
  /** For each triangle: whether `dropSpares` takes it out. */
  isSpare: Values<u8>;
  /** A hash table for the step in hand, with 2 to the power of `tableBits` entries. */
  table: Values<i32>;
  tableBits: i32;

  @inline vertex(id: i32): SoupVertex {
    return this.vertices.record<SoupVertex>(id);
  }

  @inline at(corner: i32): SoupVertex {
    return this.vertex(this.corners[corner]);
  }

  @inline bucketOf(a: i32, b: i32): i32 {
    return <i32>(((((<u64>(<u32>a)) << 32) | (<u64>(<u32>b))) * 0x9e3779b97f4a7c15) >> (<u64>(64 - this.tableBits)));
  }

  /** Adds a vertex at the place of another, or at a new one if that is -1. */
  addVertex(x: f64, y: f64, height: f64, place: i32): i32 {
    const id = this.vertexCount++;
    const vertex = this.vertex(id);
    vertex.x = x;
    vertex.y = y;
    vertex.height = height;
    vertex.parent = id;
    vertex.place = place < 0 ? id : place;
    vertex.nextAtPlace = place < 0 ? -1 : this.vertex(place).nextAtPlace;
    if (place >= 0) this.vertex(place).nextAtPlace = id;
    return id;
  }

  vertexAt(place: i32, height: f64): i32 {
    for (let id = place; id >= 0; id = this.vertex(id).nextAtPlace)
      if (abs(this.vertex(id).height - height) <= this.tolerance) return id;
    return this.addVertex(this.vertex(place).x, this.vertex(place).y, height, place);
  }

  rootOf(id: i32): i32 {
    for (let vertex = this.vertex(id); vertex.parent != id; vertex = this.vertex(id))
      id = vertex.parent = this.vertex(vertex.parent).parent;
    return id;
  }

  /** Makes each vertex as reachable as the other. */
  join(a: i32, b: i32): void {
    const root = this.rootOf(b);
    this.vertex(this.rootOf(a)).parent = root;
  }

  /** Whether one can step from a vertex to some height at its place, which lies at or beside `other`. */
  canStep(id: i32, other: i32, height: f64): bool {
    return abs(this.vertex(id).height - height) <= this.maxStep || this.rootOf(id) == this.rootOf(other);
  }
}

/** Twice the area of three vertices, seen from above. It is negative if they are clockwise. */
@inline export function areaOf(a: SoupVertex, b: SoupVertex, c: SoupVertex): f64 {
  return cross(b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
}

@inline export function lengthBetween(a: SoupVertex, b: SoupVertex): f64 {
  return lengthOf(b.x - a.x, b.y - a.y);
}

/** A triangle's least altitude, seen from above. It is negative if the triangle is clockwise. */
export function widthOf(a: SoupVertex, b: SoupVertex, c: SoupVertex): f64 {
  const longest = greater(lengthBetween(a, b), greater(lengthBetween(b, c), lengthBetween(c, a)));
  return longest > 0 ? areaOf(a, b, c) / longest : 0;
}

/** A triangle that is no wider than `leastWidth`, or is clockwise, covers no ground and only joins its vertices. */
export function addTriangle(soup: Soup, a: i32, b: i32, c: i32, leastWidth: f64): void {
  if (widthOf(soup.vertex(a), soup.vertex(b), soup.vertex(c)) <= leastWidth) {
    soup.join(a, c);
    soup.join(b, c);
    return;
  }
  soup.corners[soup.cornerCount++] = a;
  soup.corners[soup.cornerCount++] = b;
  soup.corners[soup.cornerCount++] = c;
}

/** A sliver among them still joins its vertices. */
export function dropSpares(soup: Soup): void {
  const count = soup.cornerCount;
  soup.cornerCount = 0;
  for (let first = 0; first < count; first += 3) {
    const isSpare = soup.isSpare[first / 3] != 0;
    if (isSpare && widthOf(soup.at(first), soup.at(first + 1), soup.at(first + 2)) > soup.tolerance) continue;
    addTriangle(soup, soup.corners[first], soup.corners[first + 1], soup.corners[first + 2], isSpare ? Infinity : 0);
  }
}
