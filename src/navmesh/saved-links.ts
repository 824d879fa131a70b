// Links in a mesh's save.
import { checkAmount, checkWhole } from "../base/checks.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import { readNumber, writeNumber } from "../records/varint.js";
import { checkCoordinate } from "./axes.js";
import type { LinkEnd, MeshLink } from "./links.js";

export function writeLinkList(writer: ByteWriter, links: readonly MeshLink[]): void {
  writer.list(links, ({ id, from, to, cost }) => {
    writeNumber(writer, id);
    for (const { x, y, base } of [from, to]) {
      writer.f64(x);
      writer.f64(y);
      writer.u32(base);
    }
    writer.f64(cost);
  });
}

/** The ids must rise, and stay below `nextId`. */
export function readLinkList(reader: ByteReader, nextId: number, baseCount: number): MeshLink[] {
  const readEnd = (): LinkEnd => ({
    x: checkCoordinate(reader.f64(), "The x of a link"),
    y: checkCoordinate(reader.f64(), "The y of a link"),
    base: checkWhole(reader.u32(), 0, baseCount - 1, "The polygon of a link"),
  });
  let id = -1;
  return reader.list(() => ({
    id: (id = checkWhole(readNumber(reader), id + 1, nextId - 1, "The id of a link")),
    from: readEnd(),
    to: readEnd(),
    cost: checkAmount(reader.f64(), "The cost of a link"),
  }));
}
