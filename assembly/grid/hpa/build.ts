// Finds the cheapest paths from all cells of a cluster to its portals, four portals at a time, by sweeping over the
// cells forward and backward until no cost falls by much (Rosenfeld and Pfaltz, 1966). That needs no heap, and has no
// branches.
//
// A cost carries the direction of its first step in its lowest three bits. It is rounded up to make room for them, so
// costs fall strictly along every path, even through cells that cost nothing.
import { Values } from "../../search/values";
import { EAST, stepX, stepY, WEST } from "../directions";
import { GridFilter } from "../filter";
import { areaOfCluster, Clusters, packLegs, localIndexOf, SIDE } from "./clusters";
import { portals } from "./portals";

/** While it is built, a cluster's cells lie in rows of slots, with slots that nothing reaches all around. */
const PITCH = SIDE + 1;
const SLOT_COUNT = (SIDE + 2) * PITCH + 2;
/** A sweep that lowers no cost by more than this many float32 steps, about 10%, is the last. */
const MIN_GAIN_ULPS = 1 << 20;

const ENTRY_COSTS = memory.data((SLOT_COUNT + 1) * 4, 16);
const STEP_COSTS = memory.data(SLOT_COUNT * 32, 16);
const COSTS = memory.data(SLOT_COUNT * 16, 16);

@inline function slotOf(x: i32, y: i32): i32 {
  return (y + 1) * PITCH + x + 1;
}

/** The costs from a slot to each of four portals. */
@inline function costsAt(slot: i32): Values<f32> {
  return changetype<Values<f32>>(COSTS).from(slot << 2);
}

/** For each direction, the cost of that step from a slot; Infinity if it is not allowed. */
@inline function stepCostsAt(slot: i32): Values<f32> {
  return changetype<Values<f32>>(STEP_COSTS).from(slot << 3);
}

@inline function stepCostsOfHalf(entries: v128, lengths: v128, moves: v128, bits: v128): v128 {
  const isIllegal = i32x4.eq(v128.and(moves, bits), i32x4.splat(0));
  return v128.bitselect(f32x4.splat(Infinity), f32x4.mul(entries, lengths), isIllegal);
}

/** A step out of the cluster gets some cost or other, but leads to a slot that nothing reaches. */
function writeStepCosts(filter: GridFilter, corner: i32, width: i32, height: i32): void {
  const grid = filter.grid;
  const lengths = grid.fourLengths;
  const entries = changetype<Values<f32>>(ENTRY_COSTS);
  entries.fillBytes(0, SLOT_COUNT);
  for (let y = 0, first = corner; y < height; y++, first += grid.width) {
    if (!filter.hasFactors) memory.copy(entries.addressOf(slotOf(0, y)), grid.costs.addressOf(first), width << 2);
    else for (let x = 0; x < width; x++) entries[slotOf(x, y)] = <f32>filter.entryCost(first + x);
  }
  for (let y = 0, first = corner; y < height; y++, first += grid.width) {
    for (let x = 0, slot = slotOf(0, y); x < PITCH; x++, slot++) {
      const moves = i32x4.splat(x < width ? filter.layer.unbarred(first + x, filter.layer.moves[first + x], false) : 0);
      const beside = entries.vector(slot - 1);
      const below = f32x4.shuffle(beside, entries.vector(slot - 1 + PITCH), 2, 6, 5, 4);
      const above = f32x4.shuffle(beside, entries.vector(slot - 1 - PITCH), 0, 4, 5, 6);
      stepCostsAt(slot).setVector(0, stepCostsOfHalf(below, lengths, moves, i32x4(1, 2, 4, 8)));
      stepCostsAt(slot).setVector(4, stepCostsOfHalf(above, lengths, moves, i32x4(16, 32, 64, 128)));
    }
  }
}

/** The costs by a step, given those from its end. */
@inline function through(stepCosts: Values<f32>, direction: i32, after: v128): v128 {
  const sums = f32x4.add(after, stepCosts.splat(direction));
  return i32x4.add(v128.or(sums, i32x4.splat(7)), i32x4.splat(direction + 1));
}

@inline function throughNeighbor(stepCosts: Values<f32>, direction: i32, costs: Values<f32>): v128 {
  return through(stepCosts, direction, costs.vector((stepY(direction) * PITCH + stepX(direction)) << 2));
}

/**
 * Visits all slots from `first` to `last`, and tries the four steps from `back` on, which lead to slots that it has
 * visited. Non-negative floats order as their bits do. Returns whether some cost has fallen notably.
 */
@inline function sweep(first: i32, last: i32, back: i32): bool {
  let gain = i32x4.splat(0);
  let previous = f32x4.splat(Infinity);
  for (let slot = first; slot != last - stepX(back); slot -= stepX(back)) {
    const costs = costsAt(slot);
    const steps = stepCostsAt(slot);
    const before = costs.vector(0);
    const a = i32x4.min_s(before, throughNeighbor(steps, back + 1, costs));
    const b = i32x4.min_s(throughNeighbor(steps, back + 2, costs), throughNeighbor(steps, back + 3, costs));
    previous = i32x4.min_s(i32x4.min_s(a, b), through(steps, back, previous));
    gain = v128.or(gain, i32x4.sub(before, previous));
    costs.setVector(0, previous);
  }
  return v128.any_true(v128.and(gain, i32x4.splat(-MIN_GAIN_ULPS)));
}

/** Writes the legs to four portals. */
function writeLegs(legs: Values<u16>, width: i32, height: i32): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const four = packLegs(costsAt(slotOf(x, y)).vector(0));
      const first = legs.addressOf(localIndexOf(x, y));
      v128.store16_lane(first, four, 0);
      v128.store16_lane(first + 2 * SIDE * SIDE, four, 2);
      v128.store16_lane(first + 4 * SIDE * SIDE, four, 4);
      v128.store16_lane(first + 6 * SIDE * SIDE, four, 6);
    }
  }
}

/** Builds a cluster whose portals `findPortals` has just listed. Its two blocks must be large enough. */
export function buildCluster(clusters: Clusters, filter: GridFilter, column: i32, row: i32, portalCount: i32): void {
  const grid = filter.grid;
  const cluster = clusters.at(column, row);
  cluster.paddedCount = (portalCount + 3) & ~3;
  cluster.legs = changetype<Values<u16>>(clusters.legBlocks[row * clusters.across + column]);
  if (portalCount == 0) return;
  const area = areaOfCluster(grid, column, row);
  const left = area.left;
  const top = area.top;
  const width = area.width;
  const height = area.height;
  const first = slotOf(0, 0);
  const last = slotOf(width - 1, height - 1);
  writeStepCosts(filter, grid.cellAt(left, top), width, height);
  const slots = portals();
  for (let portal = 0; portal < cluster.paddedCount; portal++)
    cluster.portals[portal] = slots[min(portal, portalCount - 1)];
  for (let portal = 0; portal < portalCount; portal++)
    slots[portal] = slotOf(grid.xOf(slots[portal]) - left, grid.yOf(slots[portal]) - top);

  for (let group = 0; group < portalCount; group += 4) {
    for (let slot = 0; slot < SLOT_COUNT; slot++) costsAt(slot).setVector(0, f32x4.splat(Infinity));
    for (let portal = group; portal < min(group + 4, portalCount); portal++) costsAt(slots[portal])[portal - group] = 0;
    for (let count = 0, hasGained = true; hasGained || count < 2; count++) {
      hasGained = count & 1 ? sweep(last, first, EAST) : sweep(first, last, WEST);
    }
    for (let portal = 0; portal < portalCount; portal++)
      cluster.costsFrom(portal).setVector(group, costsAt(slots[portal]).vector(0));
    writeLegs(cluster.legsTo(group), width, height);
  }
}
