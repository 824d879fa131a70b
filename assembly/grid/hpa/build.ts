// Finds the cheapest paths from all cells of a cluster to its portals, four portals at a time, by sweeping over the cells
// forward and backward until nothing improves (Rosenfeld and Pfaltz, 1966). That needs no heap, and has no branches.
//
// A cost carries the direction of its first step in its lowest three bits. It is rounded up to make room for them, so
// costs fall strictly along every path, even through cells that cost nothing.
import { Values } from "../../search/values";
import { stepX, stepY } from "../directions";
import { GridFilter } from "../filter";
import { Cluster, CLUSTER_SHIFT, Clusters, placeOf, SIDE } from "./clusters";
import { portals } from "./portals";

/** The scratch arrays have a rim of cells that nothing reaches. */
const PITCH = SIDE + 2;
/** A sweep that lowers no cost by more than this many float32 steps is the last. */
const SETTLED = 1 << 15;

const ENTRY_COSTS = memory.data(PITCH * PITCH * 4, 16);
const STEP_COSTS = memory.data(PITCH * PITCH * 32, 16);
const COSTS = memory.data(PITCH * PITCH * 16, 16);

@inline function slotOf(x: i32, y: i32): i32 {
  return (y + 1) * PITCH + x + 1;
}

/** For each direction, the cost of that step from a slot; Infinity if it is not allowed. */
@inline function stepCostsAt(slot: i32): Values<f32> {
  return changetype<Values<f32>>(STEP_COSTS).from(slot << 3);
}

/** The costs from a slot to each of four portals. */
@inline function costsAt(slot: i32): Values<i32> {
  return changetype<Values<i32>>(COSTS).from(slot << 2);
}

@inline function stepCostsOfHalf(entries: v128, lengths: v128, moves: u32): v128 {
  const isBarred = i32x4.eq(v128.and(i32x4.splat(moves), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  return v128.bitselect(f32x4.splat(Infinity), f32x4.mul(entries, lengths), isBarred);
}

function writeStepCosts(filter: GridFilter, left: i32, top: i32, width: i32, height: i32): void {
  const grid = filter.grid;
  const entries = changetype<Values<f32>>(ENTRY_COSTS);
  // A step out of the cluster then costs 0, but leads to the rim.
  entries.fillBytes(0, PITCH * PITCH);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) entries[slotOf(x, y)] = <f32>filter.entryCost(grid.cellAt(left + x, top + y));
  }
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const slot = slotOf(x, y);
      const moves = filter.movesOf(left + x, top + y, false);
      const beside = entries.vector(slot - 1);
      const first = f32x4.shuffle(beside, entries.vector(slot - 1 + PITCH), 2, 6, 5, 4);
      const second = f32x4.shuffle(beside, entries.vector(slot - 1 - PITCH), 0, 4, 5, 6);
      stepCostsAt(slot).setVector(0, stepCostsOfHalf(first, grid.fourLengths, moves));
      stepCostsAt(slot).setVector(4, stepCostsOfHalf(second, grid.fourLengths, moves >>> 4));
    }
  }
}

/** The costs from a slot by a step, given those from the step's end. Non-negative floats order as their bits do. */
@inline function through(slot: i32, direction: i32, after: v128): v128 {
  const sums = f32x4.add(after, stepCostsAt(slot).splat(direction));
  return i32x4.add(v128.or(sums, i32x4.splat(7)), i32x4.splat(direction + 1));
}

@inline function throughNeighbor(slot: i32, direction: i32): v128 {
  return through(slot, direction, costsAt(slot + stepY(direction) * PITCH + stepX(direction)).vector(0));
}

/**
 * Visits all slots from `first` to `last`, and tries the four steps from `back` on, which lead to slots that it has
 * visited. Returns whether some cost has fallen notably.
 */
@inline function sweep(first: i32, last: i32, back: i32): bool {
  let gain = i32x4.splat(0);
  let previous = f32x4.splat(Infinity);
  for (let slot = first; slot != last - stepX(back); slot -= stepX(back)) {
    const before = costsAt(slot).vector(0);
    const a = i32x4.min_s(before, throughNeighbor(slot, back + 1));
    const b = i32x4.min_s(throughNeighbor(slot, back + 2), throughNeighbor(slot, back + 3));
    previous = i32x4.min_s(i32x4.min_s(a, b), through(slot, back, previous));
    gain = v128.or(gain, i32x4.sub(before, previous));
    costsAt(slot).setVector(0, previous);
  }
  return v128.any_true(v128.and(gain, i32x4.splat(-SETTLED)));
}

/** Builds a cluster whose portals `findPortals` has just listed, in a block of `clusterSize` slots. */
export function buildCluster(clusters: Clusters, filter: GridFilter, column: i32, row: i32, portalCount: i32): void {
  const grid = filter.grid;
  const cluster: Cluster = clusters.at(column, row);
  cluster.portalCount = portalCount;
  if (portalCount == 0) return;
  const left = column << CLUSTER_SHIFT;
  const top = row << CLUSTER_SHIFT;
  const width = min(SIDE, grid.width - left);
  const height = min(SIDE, grid.height - top);
  const first = slotOf(0, 0);
  const last = slotOf(width - 1, height - 1);
  for (let index = 0; index < PITCH * PITCH * 8; index += 4) stepCostsAt(0).setVector(index, f32x4.splat(Infinity));
  writeStepCosts(filter, left, top, width, height);
  const slots = portals();
  for (let portal = 0; portal < portalCount; portal++) {
    const cell = slots[portal];
    cluster.portals[portal] = cell;
    slots[portal] = slotOf(grid.xOf(cell) - left, grid.yOf(cell) - top);
  }

  for (let group = 0; group < portalCount; group += 4) {
    for (let slot = 0; slot < PITCH * PITCH; slot++) costsAt(slot).setVector(0, f32x4.splat(Infinity));
    for (let portal = group; portal < min(group + 4, portalCount); portal++) costsAt(slots[portal])[portal & 3] = 0;
    let sweepCount = 0;
    while ((sweepCount++ & 1 ? sweep(last, first, 0) : sweep(first, last, 4)) || sweepCount == 1);
    for (let portal = 0; portal < portalCount; portal++) {
      cluster.costsFrom(portal).setVector(group, costsAt(slots[portal]).vector(0));
    }
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const costs = costsAt(slotOf(x, y)).vector(0);
        const lowBytes = i8x16.shuffle(costs, costs, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        store<i32>(cluster.directionsAt(placeOf(x, y)).addressOf(group), i32x4.extract_lane(lowBytes, 0) & 0x07070707);
      }
    }
  }
}
