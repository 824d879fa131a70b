// Fills the spatial hash, and finds an agent's nearest neighbours in it.
import { greater, lesser } from "../../search/values";
import { Body } from "./body";
import { Pedestrians } from "./pedestrians";

/** How far an agent sees, in typical radii. */
const RANGE: f64 = 9;
/** It avoids so many. It heeds more only if they are near enough to touch. */
const AVOIDED = 6;
const MAX_NEIGHBORS = 32;
/** Bounds the work where thousands have been put on one spot. */
const MAX_ROW_ENTRIES = 512;
/** Bodies whose heights differ by this many sums of their radii are on different floors. */
const FLOOR_GAP: f64 = 1.5;

@unmanaged
@final
export class Neighbor {
  /** From the agent's centre to the neighbour's. */
  x: f64;
  y: f64;
  distance: f64;
  /** The sum of their radii. */
  radius: f64;
  body: Body;
  id: i32;
}

const NEIGHBORS = memory.data(MAX_NEIGHBORS * offsetof<Neighbor>(), 8);
/** The bits of a gap, above an id. */
const KEYS = memory.data(MAX_NEIGHBORS * 8, 8);

/** Of those that were found last, nearest first. */
@inline export function neighborAt(index: i32): Neighbor {
  return changetype<Neighbor>(NEIGHBORS + index * offsetof<Neighbor>());
}

/** Counts each agent in the buckets under it, or if `writes` enters it there. */
@inline function enterAll(crowd: Pedestrians, writes: bool): void {
  const hash = crowd.hash;
  const starts = hash.starts;
  for (let i = 0; i < crowd.memberCount; i++) {
    const id = crowd.members[i];
    const body = crowd.body(id);
    if (body.linkLeft > 0) continue;
    const x = body.x + body.offset - hash.originX;
    const y = body.y + body.offset - hash.originY;
    const excess = greater(body.radius - hash.typicalRadius, 0.0);
    const left = hash.cellOf(x - excess);
    const width = hash.cellOf(x + excess) - left;
    for (let row = hash.cellOf(y - excess), end = hash.cellOf(y + excess) + 1; row != end; row++) {
      for (let column = 0; column <= width; column++) {
        const bucket = hash.bucketOf(left + column, row);
        starts[bucket] += writes ? -1 : 1;
        if (!writes) continue;
        const entry = starts[bucket];
        hash.xs[entry] = <f32>x;
        hash.ys[entry] = <f32>y;
        hash.radii[entry] = body.radius;
        hash.ids[entry] = id;
      }
    }
  }
}

/** Comes before each step. There must be a member. */
export function fillHash(crowd: Pedestrians): void {
  const hash = crowd.hash;
  const starts = hash.starts;
  hash.cellSize = greater(RANGE * hash.typicalRadius, 2 * (hash.typicalRadius + crowd.longestStride));
  hash.cellsPerUnit = 1 / hash.cellSize;
  hash.originX = crowd.body(crowd.members[0]).x;
  hash.originY = crowd.body(crowd.members[0]).y;
  starts.fillBytes(0, hash.bucketCount + 1);
  enterAll(crowd, false);
  for (let bucket = 0; bucket < hash.bucketCount; bucket++) starts[bucket + 1] += starts[bucket];
  enterAll(crowd, true);
}

/** Puts a key in order among `count` others, unless it is there. Returns the new count. */
@inline function insertKey(key: u64, count: i32): i32 {
  let slot = count;
  while (slot > 0 && load<u64>(KEYS + 8 * (slot - 1)) > key) slot--;
  if (slot == MAX_NEIGHBORS || (slot > 0 && load<u64>(KEYS + 8 * (slot - 1)) == key)) return count;
  count = min(count + 1, MAX_NEIGHBORS);
  for (let i = count - 1; i > slot; i--) store<u64>(KEYS + 8 * i, load<u64>(KEYS + 8 * (i - 1)));
  store<u64>(KEYS + 8 * slot, key);
  return count;
}

/** Lists as keys the others whose rims were within `range` of a body's centre when the hash was filled. */
function listNear(crowd: Pedestrians, id: i32, body: Body, range: f64): i32 {
  const hash = crowd.hash;
  const x = body.x + body.offset - hash.originX;
  const y = body.y + body.offset - hash.originY;
  const reach = range + hash.typicalRadius;
  const left = hash.cellOf(x - reach);
  const width = min(hash.cellOf(x + reach) - left + 1, hash.bucketCount);
  const xs = f32x4.splat(<f32>x);
  const ys = f32x4.splat(<f32>y);
  const ranges = f32x4.splat(<f32>range);
  const gaps = memory.data(16, 16);
  let count = 0;
  for (let row = hash.cellOf(y - reach), lastRow = hash.cellOf(y + reach); row != lastRow + 1; row++) {
    // A row's buckets may wrap round the end of the table.
    for (let bucket = hash.bucketOf(left, row), rest = width; rest > 0; bucket = 0) {
      const run = min(rest, hash.bucketCount - bucket);
      const first = hash.starts[bucket];
      const end = min(hash.starts[bucket + run], first + MAX_ROW_ENTRIES * run);
      rest -= run;
      for (let entry = first; entry < end; entry += 4) {
        const dx = f32x4.sub(hash.xs.vector(entry), xs);
        const dy = f32x4.sub(hash.ys.vector(entry), ys);
        const gap = f32x4.sub(f32x4.sqrt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy))), hash.radii.vector(entry));
        let lanes = i32x4.bitmask(f32x4.lt(gap, ranges)) & ((1 << min(end - entry, 4)) - 1);
        v128.store(gaps, f32x4.pmax(f32x4.splat(0), gap));
        for (; lanes; lanes &= lanes - 1) {
          const other = hash.ids[entry + ctz(lanes)];
          if (other != id) count = insertKey(((<u64>load<u32>(gaps + 4 * ctz(lanes))) << 32) | other, count);
        }
      }
    }
  }
  return count;
}

/**
 * Finds the nearest neighbours as they stand now, and all that are within `contact` of a body's rim. Returns how many.
 * The body's range follows the distance of the last that it avoids, so a dense crowd costs no more than a thin one.
 */
export function findNeighbors(crowd: Pedestrians, id: i32, contact: f64): i32 {
  const body = crowd.body(id);
  const least = body.radius + contact;
  const most = body.radius + crowd.hash.cellSize - 2 * crowd.hash.typicalRadius;
  const range = greater(lesser(<f64>body.range, most), least);
  const listed = listNear(crowd, id, body, range);
  let count = 0;
  body.range = <f32>(1.25 * range);
  for (let i = 0; i < listed; i++) {
    const gap = <f64>load<f32>(KEYS + 8 * i + 4);
    if (count >= AVOIDED && gap > least) break;
    const neighbor = neighborAt(count);
    const other = crowd.body((neighbor.id = load<i32>(KEYS + 8 * i)));
    neighbor.radius = <f64>body.radius + other.radius;
    if (abs(other.height - body.height) > FLOOR_GAP * neighbor.radius) continue;
    const x = (neighbor.x = other.x - body.x + (other.offset - body.offset));
    const y = (neighbor.y = other.y - body.y + (other.offset - body.offset));
    neighbor.distance = sqrt(x * x + y * y);
    neighbor.body = other;
    if (++count == AVOIDED) body.range = <f32>(1.1 * gap);
  }
  return count;
}
