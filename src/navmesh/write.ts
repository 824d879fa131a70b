// Writes a mesh's body into a save. docs/saved-formats.md has the layout.
import type { ByteWriter } from "../records/bytes.js";
import { writeNumber } from "../records/varint.js";
import { writeLocation } from "../search/saved-query.js";
import { UPS } from "./axes.js";
import type { Blueprint } from "./blueprint.js";
import type { Links } from "./links.js";
import type { Obstacles } from "./obstacles/obstacles.js";
import { writeLinkList } from "./saved-links.js";

const countsOf = (starts: Int32Array): Int32Array => starts.subarray(1).map((end, i) => end - starts[i]);

export function writeMesh(
  writer: ByteWriter,
  { polygons, radius, up, heights = 0 }: Blueprint,
  obstacles: Obstacles,
  links: Links,
): void {
  writer.u8(UPS.indexOf(up));
  writer.f64(radius);
  writer.u32(polygons.starts.length - 1);
  for (const count of countsOf(polygons.starts)) writer.varint(count);
  writer.array(polygons.points);
  writer.array(polygons.twins);
  writer.u8(typeof heights !== "number");
  if (typeof heights === "number") writer.f64(heights);
  else {
    for (const count of countsOf(heights.starts)) writer.varint(count);
    writer.array(heights.triangles);
  }
  writeNumber(writer, obstacles.nextId);
  writer.list([...obstacles.all.values()], ({ id, polygon }) => {
    writeNumber(writer, id);
    writer.list(polygon, (point) => writeLocation(writer, point));
  });
  writeNumber(writer, links.nextId);
  writeLinkList(writer, [...links.all.values()]);
}
