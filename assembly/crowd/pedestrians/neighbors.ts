// Fills the spatial hash, and finds an agent's nearest neighbours in it.
import { greater, lesser } from "../../search/values";
import { Body } from "./body";
import { Pedestrians } from "./pedestrians";

/** No move brings two centres nearer than this share of the sum of their radii. */
export const CORE: f64 = 0.8;
/** How far an agent sees, in typical radii. */
const RANGE: f64 = 9;
/** It avoids so many. It heeds more only if they are near enough to touch. */
const AVOIDED = 6;
/** A power of two. It bounds the work where thousands have been put on one spot. */
const MAX_NEIGHBORS = 128;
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

/** Two that were put this deep in each other have no limit, so that those inside a stack can move too. */
@inline export function isStacked(neighbor: Neighbor): bool {
  return neighbor.distance < 0.9 * CORE * neighbor.radius;
}

const NEIGHBORS = memory.data(MAX_NEIGHBORS * offsetof<Neighbor>(), 8);
/** For each candidate: its gap, with its index in the low bits; its entry in the hash; and the keys once more, in order. */
const KEYS = memory.data(4 * (MAX_NEIGHBORS + 4), 16);
const ENTRIES = memory.data(4 * (MAX_NEIGHBORS + 4), 16);
const SORTED = memory.data(4 * MAX_NEIGHBORS, 16);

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

/** Writes a lane's key and entry after `count` others, and counts them if the lane is set. This needs no branch. */
@inline function append(count: i32, gap: i32, entry: i32, isSet: i32): i32 {
  store<i32>(KEYS + 4 * count, (gap & -MAX_NEIGHBORS) | count);
  store<i32>(ENTRIES + 4 * count, entry);
  return count + (isSet & 1);
}

/** Each key's place is the number of lesser ones. For so few, counting beats the wrong guesses of any other sort. */
function sortKeys(count: i32): void {
  v128.store(KEYS + 4 * count, i32x4.splat(i32.MAX_VALUE));
  for (let i = 0; i < count; i++) {
    const key = v128.load32_splat(KEYS + 4 * i);
    let lesserKeys = i32x4.splat(0);
    for (let j = 0; j < count; j += 4) lesserKeys = i32x4.sub(lesserKeys, i32x4.lt_s(v128.load(KEYS + 4 * j), key));
    lesserKeys = i32x4.add(lesserKeys, v128.shuffle<i32>(lesserKeys, lesserKeys, 2, 3, 0, 1));
    v128.store32_lane(SORTED + 4 * (i32x4.extract_lane(lesserKeys, 0) + i32x4.extract_lane(lesserKeys, 1)), key, 0);
  }
}

/** Lists those whose rims were within `range` of a body's centre when the hash was filled, itself included. */
function listNear(crowd: Pedestrians, body: Body, range: f64): i32 {
  const hash = crowd.hash;
  const x = body.x + body.offset - hash.originX;
  const y = body.y + body.offset - hash.originY;
  const reach = range + hash.typicalRadius;
  const left = hash.cellOf(x - reach);
  const width = min(hash.cellOf(x + reach) - left + 1, hash.bucketCount);
  const xs = f32x4.splat(<f32>x);
  const ys = f32x4.splat(<f32>y);
  const ranges = f32x4.splat(<f32>range);
  let count = 0;
  for (let row = hash.cellOf(y - reach), lastRow = hash.cellOf(y + reach); row != lastRow + 1; row++) {
    // A row's buckets may wrap round the end of the table.
    for (let bucket = hash.bucketOf(left, row), rest = width; rest > 0; bucket = 0) {
      const run = min(rest, hash.bucketCount - bucket);
      const first = hash.starts[bucket];
      const end = hash.starts[bucket + run];
      rest -= run;
      for (let entry = first; entry < end; entry += 4) {
        const dx = f32x4.sub(hash.xs.vector(entry), xs);
        const dy = f32x4.sub(hash.ys.vector(entry), ys);
        const gap = f32x4.sub(f32x4.sqrt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy))), hash.radii.vector(entry));
        const lanes = i32x4.bitmask(f32x4.lt(gap, ranges)) & ((1 << min(end - entry, 4)) - 1);
        const bits = f32x4.pmax(f32x4.splat(0), gap);
        count = append(count, i32x4.extract_lane(bits, 0), entry, lanes);
        count = append(count, i32x4.extract_lane(bits, 1), entry + 1, lanes >> 1);
        count = append(count, i32x4.extract_lane(bits, 2), entry + 2, lanes >> 2);
        count = append(count, i32x4.extract_lane(bits, 3), entry + 3, lanes >> 3);
        if (count >= MAX_NEIGHBORS) return MAX_NEIGHBORS;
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
  let range = greater(lesser(<f64>body.range, most), least);
  let listed = listNear(crowd, body, range);
  if (listed == MAX_NEIGHBORS && range > least) listed = listNear(crowd, body, (range = least));
  sortKeys(listed);
  let count = 0;
  body.range = <f32>(1.25 * range);
  for (let i = 0, last = id; i < listed; i++) {
    const gap = <f64>load<f32>(SORTED + 4 * i);
    if (count >= AVOIDED && gap > least) break;
    const otherId = crowd.hash.ids[load<i32>(ENTRIES + 4 * (load<i32>(SORTED + 4 * i) & (MAX_NEIGHBORS - 1)))];
    // A large one may have been found in several cells.
    if (otherId == id || otherId == last) continue;
    const neighbor = neighborAt(count);
    const other = crowd.body((last = neighbor.id = otherId));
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
