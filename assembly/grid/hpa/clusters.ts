// The abstract graph of HPA* (Botea, Müller and Schaeffer, 2004). A cluster is a square of 17 × 17 cells that shares its
// outer lines with its neighbours, so that every step lies within some cluster. Its portals are a few cells on those
// lines, and the ends of links. A cluster depends on its own cells alone, so each can be rebuilt by itself.
import { Values } from "../../search/values";

/** The cells from one cluster to the next. */
@shared export const CLUSTER_SIZE = 16;
export const CLUSTER_SHIFT = 4;
export const SIDE = CLUSTER_SIZE + 1;

/** A cell's place in its cluster, counted row by row. */
@inline export function placeOf(x: i32, y: i32): i32 {
  return y * SIDE + x;
}

/**
 * The head of a block of i32 slots. Arrays with an entry for each portal are padded to whole vectors. They follow it:
 *
 *   portals      the cell of each portal
 *   costs        f32; for each portal, the costs from it to each portal within the cluster
 *   directions   u8; for each place and portal, the first step of the cheapest path from there to that portal
 */
@unmanaged
@final
export class Cluster {
  portalCount: i32;

  @inline get paddedCount(): i32 {
    return (this.portalCount + 3) & ~3;
  }

  @inline get portals(): Values<i32> {
    return changetype<Values<i32>>(this).from(1);
  }

  @inline costsFrom(portal: i32): Values<f32> {
    return changetype<Values<f32>>(this.portals.from((1 + portal) * this.paddedCount));
  }

  @inline directionsAt(place: i32): Values<u8> {
    return changetype<Values<u8>>(this.costsFrom(this.portalCount)).from(place * this.paddedCount);
  }

  /** Which of its portals a cell is; -1 for none. */
  portalAt(cell: i32): i32 {
    let portal = this.portalCount - 1;
    while (portal >= 0 && this.portals[portal] != cell) portal--;
    return portal;
  }
}

/** The i32 slots that a cluster takes. */
export function clusterSize(portalCount: i32): i32 {
  return 1 + ((portalCount + 3) >> 2) * (4 + 4 * portalCount + SIDE * SIDE);
}

@shared
@unmanaged
@final
export class Clusters {
  /** The address of each cluster, row by row. */
  blocks: Values<u32>;
  across: i32;
  down: i32;

  @inline at(column: i32, row: i32): Cluster {
    return changetype<Cluster>(this.blocks[row * this.across + column]);
  }
}

/** The first column or row of clusters that holds the cells at this x or y. */
@inline export function firstClusterAt(coordinate: i32): i32 {
  return max(coordinate - 1, 0) >> CLUSTER_SHIFT;
}

@inline export function lastClusterAt(coordinate: i32, count: i32): i32 {
  return min(coordinate >> CLUSTER_SHIFT, count - 1);
}
