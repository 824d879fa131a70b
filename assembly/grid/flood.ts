// A flood fill that takes a tile of 8 × 8 cells at a time. A set of a tile's cells is a u64, row by row.
import { Values } from "../search/values";
import { stepX, stepY } from "./directions";

/** Tiles are numbered from 1, row by row, so that 0 can end a list. */
const NO_TILE = 0;
const LAST_QUEUED = -1;

@unmanaged
@final
class FloodTile {
  reached: u64;
  /** 0 unless it is queued. */
  nextQueued: i32;
  nextReached: i32;
}

/** Bytes for each tile in `Regions.floods`, which serves two floods. They start as 0. Tile 0 holds the floods. */
@shared export const FLOOD_TILE_BYTES = 32;

/** For each direction, the cells whose step leaves the tile sideways; then those whose step leaves it up or down. */
// prettier-ignore
const RIMS = memory.data<u64>([
  0x8080808080808080, 0x8080808080808080, 0, 0x0101010101010101,
  0x0101010101010101, 0x0101010101010101, 0, 0x8080808080808080,

  0, 0xff00000000000000, 0xff00000000000000, 0xff00000000000000,
  0, 0xff, 0xff, 0xff,
]);

@inline function columnRim(direction: i32): u64 {
  return changetype<Values<u64>>(RIMS)[direction];
}

@inline function rowRim(direction: i32): u64 {
  return changetype<Values<u64>>(RIMS)[8 + direction];
}

@unmanaged
@final
export class Flood {
  private firstQueued: i32;
  private lastQueued: i32;
  /** Starts the list of the tiles that have been reached. */
  private firstReached: i32;

  /** Flood 0 or 1. */
  @inline static at(side: i32, floods: Values<u8>): Flood {
    return changetype<Flood>(floods.record<FloodTile>(side));
  }

  /** It must be clear. */
  start(index: i32, cells: u64): void {
    this.firstQueued = LAST_QUEUED;
    this.add(index, cells);
  }

  @inline private tile(index: i32): FloodTile {
    return changetype<Values<u8>>(this).record<FloodTile>(index << 1);
  }

  @inline reachedIn(index: i32): u64 {
    return this.tile(index).reached;
  }

  @inline get isDone(): bool {
    return this.firstQueued == LAST_QUEUED;
  }

  @inline get isClear(): bool {
    return this.firstReached == NO_TILE;
  }

  /** Whether it has reached more than its first cell. */
  @inline get hasSpread(): bool {
    const tile = this.tile(this.firstReached);
    return tile.nextReached != NO_TILE || popcnt(tile.reached) > 1;
  }

  add(index: i32, cells: u64): void {
    const tile = this.tile(index);
    if (!cells || !(cells & ~tile.reached)) return;
    if (!tile.reached) {
      tile.nextReached = this.firstReached;
      this.firstReached = index;
    }
    tile.reached |= cells;
    if (tile.nextQueued) return;
    tile.nextQueued = LAST_QUEUED;
    if (this.isDone) this.firstQueued = index;
    else this.tile(this.lastQueued).nextQueued = index;
    this.lastQueued = index;
  }

  /**
   * Fills the next tile, spills into those around it, and returns its number. For each tile and direction, `steps` has
   * the cells that have that step. `directionStep` is 2 to leave out the diagonals, else 1.
   */
  advance(steps: Values<u64>, tilesAcross: i32, directionStep: i32): i32 {
    const index = this.firstQueued;
    const tile = this.tile(index);
    this.firstQueued = tile.nextQueued;
    tile.nextQueued = 0;
    steps = steps.from(index << 3);
    let cells = tile.reached;
    for (let before: u64 = 0; cells != before;) {
      before = cells;
      for (let direction = 0; direction < 8; direction += directionStep) {
        const inner = steps[direction] & ~(columnRim(direction) | rowRim(direction));
        const shift = <u64>(8 * stepY(direction) + stepX(direction));
        // One step, then two, then four.
        const twice = inner & rotr(inner, shift);
        cells |= rotl(cells & inner, shift);
        cells |= rotl(cells & twice, 2 * shift);
        cells |= rotl(cells & twice & rotr(twice, 2 * shift), 4 * shift);
      }
    }
    tile.reached = cells;
    for (let direction = 0; direction < 8; direction += directionStep) {
      const dx = stepX(direction);
      const dy = stepY(direction);
      const sideways = cells & steps[direction] & columnRim(direction);
      const upOrDown = cells & steps[direction] & rowRim(direction);
      if (upOrDown) this.add(index + dy * tilesAcross, rotl(upOrDown & ~sideways, <u64>(8 * dy + dx)));
      if (!sideways) continue;
      this.add(index + dx, rotl(sideways & ~upOrDown, <u64>(8 * dy - 7 * dx)));
      this.add(index + dx + dy * tilesAcross, rotl(sideways & upOrDown, <u64>(8 * dy - 7 * dx)));
    }
    return index;
  }

  /** Forgets one of the tiles that it has reached. Unless `labels` is missing, it first labels the cells reached. */
  clearTile(labels: Values<i32>, label: i32, width: i32, tilesAcross: i32): void {
    const index = this.firstReached - 1;
    const tile = this.tile(this.firstReached);
    const corner = labels.from(((index / tilesAcross) * width + (index % tilesAcross)) << 3);
    for (let rest = labels.exists ? tile.reached : 0; rest; rest &= rest - 1) {
      const bit = <i32>ctz(rest);
      corner[(bit >> 3) * width + (bit & 7)] = label;
    }
    this.firstReached = tile.nextReached;
    tile.reached = tile.nextQueued = 0;
  }
}
