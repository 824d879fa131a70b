// Which agents are near a point. Square cells are hashed so that those of a row have buckets in a row, and the entries
// are sorted by bucket. An agent that is larger than most is entered in all the cells under it.
import { Values } from "../../search/values";

/** An agent's share of the entries, at most. That holds while a cell is at least nine typical radii wide. */
@shared export const ENTRIES_PER_AGENT = 5;

@shared
@unmanaged
@final
export class SpatialHash {
  /** Where each bucket starts, and then where all end. There is a power of two of them. */
  starts: Values<i32>;
  bucketCount: i32;
  /** For each entry. Coordinates are from the origin, so that float32 serves. */
  xs: Values<f32>;
  ys: Values<f32>;
  radii: Values<f32>;
  ids: Values<i32>;
  originX: f64;
  originY: f64;
  cellSize: f64;
  cellsPerUnit: f64;
  /** The root mean square of all radii. */
  typicalRadius: f64;

  /** The column or row of a coordinate from the origin. */
  @inline cellOf(offset: f64): i32 {
    return <i32>(<i64>floor(offset * this.cellsPerUnit));
  }

  @inline bucketOf(column: i32, row: i32): i32 {
    const bucketCount = this.bucketCount;
    return (((row * 0x9e3779b1) >>> (clz(bucketCount) + 1)) + column) & (bucketCount - 1);
  }
}
