// A grid as one kind of agent sees it: where its unit fits, which steps it may take, and where jumps must stop. All of
// it follows from the grid's contents alone. A cell of a layer is a position of the unit's top left corner.
import { Values } from "../search/values";
import { Bitmap, Plane } from "./bitmap";
import { hasDirection, oppositeOf } from "./directions";
import { Grid } from "./grid";
import { Regions } from "./regions";

/** What a profile makes of a terrain. */
@shared export enum TerrainKind {
  Plain,
  /** It has a finite factor other than 1. */
  Scaled,
  Wall,
}

@shared
@unmanaged
@final
export class Layer {
  grid: Grid;
  bitmap: Bitmap;
  regions: Regions;
  unitSize: i32;
  /** A `TerrainKind` for each of the 256 terrains. While it is missing, all are plain. */
  kinds: Values<u8>;

  /** For each cell, the mask of steps that walls and the corner rule allow. It is the same there and back. */
  moves: Values<u8>;
  /** For each cell, the mask of steps that are barred to some cell under the unit. Missing while the grid's is. */
  barred: Values<u8>;
  openCount: i32;
  irregularCount: i32;

  @inline isOpen(x: i32, y: i32): bool {
    return this.bitmap.has(Plane.Open, x, y);
  }

  @inline openAround(x: i32, y: i32): u32 {
    return this.bitmap.around(Plane.Open, x, y);
  }

  @inline kindAt(cell: i32): TerrainKind {
    return this.kinds.exists ? this.kinds[this.grid.terrainAt(cell)] : TerrainKind.Plain;
  }

  /** Of some steps that leave a cell, those that are not barred; if `reversed`, whose opposite steps are not. */
  @inline unbarred(cell: i32, moves: u32, reversed: bool): u32 {
    if (!this.barred.exists) return moves;
    return reversed ? this.unbarredBack(cell, moves) : moves & ~(<u32>this.barred[cell]);
  }

  @inline twoWaySteps(cell: i32): u32 {
    return this.unbarred(cell, this.unbarred(cell, this.moves[cell], false), true);
  }

  private unbarredBack(cell: i32, moves: u32): u32 {
    for (let rest = moves; rest; rest &= rest - 1) {
      const direction = <i32>ctz(rest);
      if (hasDirection(this.barred[cell + this.grid.offsets[direction]], oppositeOf(direction)))
        moves ^= 1 << direction;
    }
    return moves;
  }

  /** Whether a barred step leaves a cell or one around it. */
  isNearBarred(x: i32, y: i32): bool {
    const grid = this.grid;
    const cell = grid.cellAt(x, y);
    let barred = this.barred[cell];
    for (let rest = grid.cellsAround(x, y); rest; rest &= rest - 1)
      barred |= this.barred[cell + grid.offsets[ctz(rest)]];
    return barred != 0;
  }
}

export function fitsAt(layer: Layer, cell: i32): bool {
  return layer.isOpen(layer.grid.xOf(cell), layer.grid.yOf(cell));
}

/** The mask of steps that lead from a cell, open or not, to an open one. */
export function stepsFrom(layer: Layer, cell: i32): u32 {
  const grid = layer.grid;
  const x = grid.xOf(cell);
  const y = grid.yOf(cell);
  return layer.unbarred(cell, grid.movesAmong(x, y, layer.openAround(x, y)), false);
}
