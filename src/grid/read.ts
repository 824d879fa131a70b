// Reads a grid's body from a save, through the checks that a user's input gets.
import { checkAmount, checkWhole } from "../base/checks.js";
import { MAX_NODES } from "../base/limits.js";
import { complete } from "../base/work.js";
import { type ByteReader, corrupt } from "../records/bytes.js";
import { asLoaded, checkFullyRead, restoring } from "../records/envelope.js";
import { readProfile } from "../search/saved-query.js";
import { checkOptions } from "../search/query.js";
import { buildGrid } from "./build.js";
import type { GridCore } from "./core.js";
import type { Link } from "./links.js";
import { CORNERS, MOVES } from "./shape.js";

function readLink(reader: ByteReader, cellCount: number): Link {
  return {
    from: checkWhole(reader.u32(), 0, cellCount - 1, "A link's start"),
    to: checkWhole(reader.u32(), 0, cellCount - 1, "A link's end"),
    cost: checkAmount(reader.f64(), "A link's cost"),
  };
}

export function readGrid(reader: ByteReader): GridCore {
  const [width, height] = [reader.u32(), reader.u32()];
  const cellCount = width * height;
  if (cellCount > MAX_NODES) throw corrupt(`${cellCount} cells are beyond the limit`);
  const [moves, corners] = [reader.choice(MOVES, "moves"), reader.choice(CORNERS, "corners")];
  const costs = reader.array(Float32Array, cellCount);
  const terrain = reader.optional(() => reader.array(Uint8Array, cellCount));
  const barred = reader.optional(() => reader.array(Uint8Array, cellCount));
  const links = asLoaded(() => reader.list(() => readLink(reader, cellCount)));
  const profiles = reader.list(() => readProfile(reader));
  checkFullyRead(reader);
  const core = asLoaded(() => buildGrid({ width, height, moves, corners, costs, terrain }));
  return restoring(core, () => {
    for (const link of links) core.store.links.add(link);
    if (barred) core.store.grid.barred.assign(barred);
    for (let mask of barred ?? []) for (; mask !== 0; mask &= mask - 1) core.store.barredCount++;
    for (const profile of profiles) complete(core.preparation.build(checkOptions(core.places, { profile }).profile));
  });
}
