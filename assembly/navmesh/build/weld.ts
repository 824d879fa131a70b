// Makes a soup of the arrays that a user gives.
import { greater, lesser, Values } from "../../search/values";
import { lengthOf } from "../mesh";
import { addTriangle, areaOf, Soup } from "./soup";

/** A triangle that is no wider than this share of the tolerance covers no ground. */
const THIN: f64 = 1.0 / 16;
/** The side of a cell of the spatial hash, in tolerances. */
const CELL: f64 = 16;

@shared
@unmanaged
@final
export class GivenTriangles {
  positions: Values<f64>;
  positionCount: i32;
  /** Missing if each three positions are a triangle. */
  indices: Values<f64>;
  cornerCount: i32;
  /** 1 for y, 2 for z. The two axes after it, in turn, are x and y as seen from above. */
  upAxis: i32;
  /** The box round the corners, seen from above. */
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;
  /** For each position its vertex; -1 until it is known. */
  known: Values<i32>;

  @inline indexOf(corner: i32): f64 {
    return this.indices.exists ? this.indices[corner] : <f64>corner;
  }

  /** 0 for the height, 1 for x, 2 for y. */
  @inline valueOf(index: i32, turn: i32): f64 {
    return this.positions[3 * index + ((this.upAxis + turn) % 3)] + 0;
  }
}

/** Sets the box. Returns the first corner that has no position, or a coordinate beyond `limit`; else -1. */
export function measureTriangles(given: GivenTriangles, limit: f64): i32 {
  given.minX = given.minY = Infinity;
  given.maxX = given.maxY = -Infinity;
  for (let corner = 0; corner < given.cornerCount; corner++) {
    const index = given.indexOf(corner);
    if (!(index >= 0 && index < <f64>given.positionCount && index == floor(index))) return corner;
    const x = given.valueOf(<i32>index, 1);
    const y = given.valueOf(<i32>index, 2);
    if (!(abs(x) <= limit && abs(y) <= limit && abs(given.valueOf(<i32>index, 0)) <= limit)) return corner;
    given.minX = lesser(given.minX, x);
    given.minY = lesser(given.minY, y);
    given.maxX = greater(given.maxX, x);
    given.maxY = greater(given.maxY, y);
  }
  return -1;
}

@inline function cellOf(soup: Soup, value: f64): i64 {
  return <i64>floor(value / (CELL * soup.tolerance));
}

/** A point within the tolerance of an earlier place is at that one. */
function vertexNear(soup: Soup, x: f64, y: f64, height: f64): i32 {
  const tolerance = soup.tolerance;
  for (let i = cellOf(soup, x - tolerance), lastI = cellOf(soup, x + tolerance); i <= lastI; i++) {
    for (let j = cellOf(soup, y - tolerance), lastJ = cellOf(soup, y + tolerance); j <= lastJ; j++) {
      for (let id = soup.table[soup.bucketOf(<i32>i, <i32>j)]; id >= 0; id = soup.vertex(id).nextInBucket)
        if (lengthOf(soup.vertex(id).x - x, soup.vertex(id).y - y) <= tolerance) return soup.vertexAt(id, height);
    }
  }
  const bucket = soup.bucketOf(<i32>cellOf(soup, x), <i32>cellOf(soup, y));
  const id = soup.addVertex(x, y, height, -1);
  soup.vertex(id).nextInBucket = soup.table[bucket];
  return (soup.table[bucket] = id);
}

function vertexOf(soup: Soup, given: GivenTriangles, corner: i32): i32 {
  const index = <i32>given.indexOf(corner);
  if (given.known[index] < 0)
    given.known[index] = vertexNear(soup, given.valueOf(index, 1), given.valueOf(index, 2), given.valueOf(index, 0));
  return given.known[index];
}

/** Takes either winding. */
export function weld(soup: Soup, given: GivenTriangles): void {
  soup.table.fillBytes(0xff, 1 << soup.tableBits);
  given.known.fillBytes(0xff, given.positionCount);
  for (let first = 0; first < given.cornerCount; first += 3) {
    const a = vertexOf(soup, given, first);
    const b = vertexOf(soup, given, first + 1);
    const c = vertexOf(soup, given, first + 2);
    const isClockwise = areaOf(soup.vertex(a), soup.vertex(b), soup.vertex(c)) < 0;
    addTriangle(soup, a, isClockwise ? c : b, isClockwise ? b : c, THIN * soup.tolerance);
  }
}
