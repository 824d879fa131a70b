// Reads a mesh's body from a save, through the checks that a user's input gets.
import { checkFiniteAmount, checkWhole } from "../base/checks.js";
import { complete } from "../base/work.js";
import { TRIANGLE_SLOTS } from "../kernel/generated/bindings.js";
import { type ByteReader, corrupt } from "../records/bytes.js";
import { asLoaded, checkFullyRead, restoring } from "../records/envelope.js";
import { readNumber } from "../records/varint.js";
import { readLocation } from "../search/saved-query.js";
import { checkCoordinate, checkPoint, isCoordinate, UPS } from "./axes.js";
import { type Blueprint, checkPolygonList, type Heights } from "./blueprint.js";
import { MeshCore } from "./core.js";
import type { MeshLink } from "./links.js";
import { readLinkList } from "./saved-links.js";

/** Reads a count for each polygon, and returns where each one's items start. */
function readStarts(reader: ByteReader, count: number): Int32Array {
  const starts = new Int32Array(checkWhole(count, 0, reader.remaining, "The count of polygons") + 1);
  for (let i = 0; i < count; i++)
    starts[i + 1] = starts[i] + checkWhole(reader.varint(), 1, reader.remaining - starts[i], "The size of a polygon");
  return starts;
}

function readHeights(reader: ByteReader, count: number): Heights {
  if (!reader.flag()) return checkCoordinate(reader.f64(), "The height");
  const starts = readStarts(reader, count);
  const triangles = reader.array(Float64Array, TRIANGLE_SLOTS * starts[count]);
  if (!triangles.every(isCoordinate)) throw corrupt("a triangle has a coordinate that is no number");
  return { starts, triangles };
}

function readBlueprint(reader: ByteReader): Blueprint {
  const [up, radius, count] = [reader.choice(UPS, "up"), checkFiniteAmount(reader.f64(), "radius"), reader.u32()];
  const starts = readStarts(reader, count);
  const [points, twins] = [reader.array(Float64Array, 2 * starts[count]), reader.array(Int32Array, starts[count])];
  return { up, radius, polygons: checkPolygonList({ starts, points, twins }), heights: readHeights(reader, count) };
}

const readNextId = (reader: ByteReader): number => checkWhole(readNumber(reader), 0, 2 ** 52, "The next id");

function readObstacles(reader: ByteReader, { obstacles, store }: MeshCore): void {
  const nextId = readNextId(reader);
  let id = -1;
  const all = reader.list(() => {
    id = checkWhole(readNumber(reader), id + 1, nextId - 1, "The id of an obstacle");
    return obstacles.make(
      id,
      reader.list(() => checkPoint(readLocation(reader), store.up, "an obstacle")),
      `of obstacle ${id}`,
    );
  });
  obstacles.add(all);
  obstacles.nextId = nextId;
}

export function readMesh(reader: ByteReader): MeshCore {
  const core = MeshCore.build(asLoaded(() => readBlueprint(reader)));
  const { store, locator, links, preparation } = core;
  return restoring(core, () => {
    readObstacles(reader, core);
    const nextId = readNextId(reader);
    const readLinks = (): MeshLink[] => {
      const list = readLinkList(reader, nextId, store.baseCount);
      const ends = list.flatMap(({ from, to }) => [from, to]);
      if (
        ends.some(
          ({ x, y, base }) =>
            locator.siteIn(base, base, { x, y, height: NaN }, store.base).distance > 8 * store.tolerance,
        )
      )
        throw corrupt("a link does not lie on the mesh");
      return list;
    };
    for (const link of readLinks()) links.add(link);
    links.nextId = nextId;
    const prepared = reader.optional(readLinks);
    checkFullyRead(reader);
    if (prepared) complete(preparation.buildFor(prepared));
  });
}
