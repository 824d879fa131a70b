// The abstract graph of HPA* (Botea, Müller and Schaeffer, 2004). A cluster is a square of 17 × 17 cells that shares
// its outer lines with its neighbours, so that every step lies within some cluster. Its portals are a few cells on
// those lines, and the ends of links. A cluster depends on its own cells alone, so each can be rebuilt by itself.
import { Values } from "../../search/values";
import { Area } from "../area";
import { Grid } from "../grid";

/** The cells from one cluster to the next. */
@shared export const CLUSTER_SIZE = 16;
export const CLUSTER_SHIFT = 4;
export const SIDE = CLUSTER_SIZE + 1;

/** A cell's index within its cluster, counted row by row. */
@inline export function localIndexOf(x: i32, y: i32): i32 {
  return y * SIDE + x;
}

@inline export function localIndexIn(column: i32, row: i32, x: i32, y: i32): i32 {
  return localIndexOf(x - (column << CLUSTER_SHIFT), y - (row << CLUSTER_SHIFT));
}

/**
 * What a search reads of a cluster, kept small so that many fit in the cache. The head has 16 bytes. The cells of the
 * portals follow, and then for each portal the float32 costs from it to all of them.
 */
@unmanaged
@final
export class Cluster {
  /** The count of portals, rounded up to whole vectors. The spare ones repeat the last, and nothing reaches them. */
  paddedCount: i32;
  /** For each portal and cell, a leg: the cost and first step of the cheapest path from the cell to the portal. */
  legs: Values<u16>;

  @inline get portals(): Values<i32> {
    return changetype<Values<i32>>(this).from(4);
  }

  @inline costsFrom(portal: i32): Values<f32> {
    return changetype<Values<f32>>(this.portals).from((1 + portal) * this.paddedCount);
  }

  @inline legsTo(portal: i32): Values<u16> {
    return this.legs.from(portal * SIDE * SIDE);
  }

  /** Which of its portals a cell is; -1 for none. */
  @inline portalAt(cell: i32): i32 {
    for (let first = 0; first < this.paddedCount; first += 4) {
      const found = i32x4.bitmask(i32x4.eq(this.portals.vector(first), i32x4.splat(cell)));
      if (found) return first + ctz(found);
    }
    return -1;
  }
}

// A leg has the direction of its first step in its lowest three bits. The others are the upper bits of its cost as a
// float32, without the sign, and rounded up.
const DIRECTION_BITS = 3;
const DROPPED_BITS = 18;

/** Packs four float32 costs, which have their directions in the lowest three bits, as four legs. */
@inline export function packLegs(costs: v128): v128 {
  const rounded = i32x4.shr_u(i32x4.add(costs, i32x4.splat((1 << DROPPED_BITS) - 1)), DROPPED_BITS);
  return v128.or(i32x4.shl(rounded, DIRECTION_BITS), v128.and(costs, i32x4.splat(7)));
}

@inline export function costOfLeg(leg: u32): f32 {
  return reinterpret<f32>((leg >>> DIRECTION_BITS) << DROPPED_BITS);
}

@inline export function directionOfLeg(leg: u32): i32 {
  return leg & 7;
}

@shared
@unmanaged
@final
export class Clusters {
  /** The address of each cluster, row by row, and of its legs. */
  blocks: Values<u32>;
  legBlocks: Values<u32>;
  across: i32;
  down: i32;

  @inline at(column: i32, row: i32): Cluster {
    return changetype<Cluster>(this.blocks[row * this.across + column]);
  }
}

/** A cluster's cells. Good until the next call. */
export function areaOfCluster(grid: Grid, column: i32, row: i32): Area {
  return grid
    .areaOf(grid.cellAt(column << CLUSTER_SHIFT, row << CLUSTER_SHIFT))
    .grow(0, CLUSTER_SIZE, grid.width, grid.height);
}

/** The first column or row of clusters that holds the cells at this x or y. */
@inline export function firstClusterAt(coordinate: i32): i32 {
  return max(coordinate - 1, 0) >> CLUSTER_SHIFT;
}

@inline export function lastClusterAt(coordinate: i32, count: i32): i32 {
  return min(coordinate >> CLUSTER_SHIFT, count - 1);
}
