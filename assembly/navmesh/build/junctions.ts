// Finds T-junctions: edges without a twin on which the end of another such edge lies.
//
// Those ends are put in level strips of equal count, and each strip is sorted by x. The facade does both sorts. A key is
// a strip, above a coordinate that is cut to 28 bits, above a vertex.
import { greater, lesser, lowerBound, Values } from "../../search/values";
import { cross } from "../mesh";
import { after, before, Soup } from "./soup";

const VERTEX_BITS: u64 = 24;
const STRIP_SHIFT: u64 = 52;
const LAST_STEP = <f64>0xfffffff;

/** The edge, the vertex on it, and the share of the edge before that. */
@shared export const JUNCTION_SLOTS = 3;

@shared
@unmanaged
@final
export class Junctions {
  /** A square that holds the soup. */
  minX: f64;
  minY: f64;
  extent: f64;
  /** It has room for each vertex. */
  keys: Values<u64>;
  keyCount: i32;
  stripSize: i32;
  /** The key by y of the last end in each strip. It has room for each vertex. */
  tops: Values<u64>;
  found: Values<f64>;
  /** It may pass `capacity`, and then they must be found again. The soup needs room for `capacity` more vertices. */
  count: i32;
  capacity: i32;

  @inline keyOf(offset: f64): u64 {
    return (<u64>lesser(greater((offset / this.extent) * LAST_STEP, 0.0), LAST_STEP)) << VERTEX_BITS;
  }
}

@inline function vertexOf(key: u64): i32 {
  return <i32>(key & ((1 << VERTEX_BITS) - 1));
}

/** Writes their keys by y. */
export function listLooseEnds(soup: Soup, junctions: Junctions): void {
  const keys = junctions.keys;
  keys.fillBytes(0, soup.vertexCount);
  for (let edge = 0; edge < soup.cornerCount; edge++)
    if (soup.twins[edge] < 0) keys[soup.corners[edge]] = keys[soup.corners[after(edge)]] = 1;
  junctions.keyCount = 0;
  for (let id = 0; id < soup.vertexCount; id++)
    if (keys[id]) keys[junctions.keyCount++] = junctions.keyOf(soup.vertex(id).y - junctions.minY) | (<u64>id);
}

/** Turns sorted keys by y into keys by strip and x. */
export function cutIntoStrips(soup: Soup, junctions: Junctions): void {
  const keys = junctions.keys;
  junctions.stripSize = <i32>(2 * sqrt(<f64>junctions.keyCount)) + 1;
  for (let i = 0; i < junctions.keyCount; i++) {
    const strip = i / junctions.stripSize;
    const id = vertexOf((junctions.tops[strip] = keys[i]));
    keys[i] = ((<u64>strip) << STRIP_SHIFT) | junctions.keyOf(soup.vertex(id).x - junctions.minX) | (<u64>id);
  }
}

function offer(soup: Soup, junctions: Junctions, edge: i32, id: i32): void {
  const a = soup.at(edge);
  const b = soup.at(after(edge));
  const vertex = soup.vertex(id);
  const square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
  const aside = cross(b.x - a.x, b.y - a.y, vertex.x - a.x, vertex.y - a.y);
  if (aside * aside > soup.tolerance * soup.tolerance * square) return;
  const share = ((vertex.x - a.x) * (b.x - a.x) + (vertex.y - a.y) * (b.y - a.y)) / square;
  if (share <= 0 || share >= 1 || vertex.place == soup.at(before(edge)).place) return;
  const height = a.height + share * (b.height - a.height);
  if (!soup.canStep(id, soup.corners[edge], height) && !soup.canStep(id, soup.corners[after(edge)], height)) return;
  if (junctions.count++ >= junctions.capacity) return;
  const made = soup.vertexAt(vertex.place, height);
  const found = junctions.found.from(JUNCTION_SLOTS * (junctions.count - 1));
  soup.join(made, id);
  found[0] = edge;
  found[1] = made;
  found[2] = share;
}

export function findJunctions(soup: Soup, junctions: Junctions): void {
  const keys = junctions.keys;
  const size = junctions.stripSize;
  const stripCount = (junctions.keyCount + size - 1) / size;
  junctions.count = 0;
  for (let edge = 0; edge < soup.cornerCount; edge++) {
    if (soup.twins[edge] >= 0) continue;
    const a = soup.at(edge);
    const b = soup.at(after(edge));
    const left = junctions.keyOf(lesser(a.x, b.x) - soup.tolerance - junctions.minX);
    const right = junctions.keyOf(greater(a.x, b.x) + soup.tolerance - junctions.minX) | ((1 << VERTEX_BITS) - 1);
    const bottom = junctions.keyOf(lesser(a.y, b.y) - soup.tolerance - junctions.minY);
    const top = junctions.keyOf(greater(a.y, b.y) + soup.tolerance - junctions.minY) | ((1 << VERTEX_BITS) - 1);
    for (let strip = lowerBound(junctions.tops, stripCount, bottom); strip < stripCount; strip++) {
      const end = min((strip + 1) * size, junctions.keyCount);
      const base = (<u64>strip) << STRIP_SHIFT;
      const first = strip * size;
      for (
        let i = first + lowerBound(keys.from(first), end - first, base | left);
        i < end && keys[i] <= (base | right);
        i++
      )
        offer(soup, junctions, edge, vertexOf(keys[i]));
      if (junctions.tops[strip] > top) break;
    }
  }
}
