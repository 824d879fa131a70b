// Writes a grid's body into a save. docs/saved-formats.md has the layout.
import type { ByteWriter } from "../records/bytes.js";
import { CORNERS, MOVES } from "./shape.js";
import type { GridStore } from "./store.js";

export function writeGrid(
  writer: ByteWriter,
  { grid, shape, links, nodeCount, barredCount, countOfTerrain }: GridStore,
): void {
  writer.reserve(6 * nodeCount);
  writer.u32(shape.width);
  writer.u32(shape.height);
  writer.u8(MOVES.indexOf(shape.moves));
  writer.u8(CORNERS.indexOf(shape.corners));
  writer.array(grid.costs.view.subarray(0, nodeCount));
  writer.optional(countOfTerrain.get(0) === nodeCount ? undefined : grid.terrain.view, (ids) => writer.array(ids));
  writer.optional(barredCount === 0 ? undefined : grid.barred.view, (masks) => writer.array(masks));
  writer.u32(links.count);
  for (let link = 0; link < links.count; link++) {
    const { from, to, cost } = links.at(link);
    writer.u32(from);
    writer.u32(to);
    writer.f64(cost);
  }
}
