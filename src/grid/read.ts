// Reads a grid's body from a save, through the checks that a user's input gets.
import { checkAmount, checkWhole } from "../base/checks.js";
import { MAX_NODES } from "../base/limits.js";
import { complete } from "../base/work.js";
import { type ByteReader, corrupt } from "../records/bytes.js";
import { asLoaded, checkFullyRead, restoring } from "../records/envelope.js";
import { readProfile } from "../search/saved-query.js";
import { checkOptions } from "../search/query.js";
import { buildGrid } from "./build.js";
import type { Contents } from "./contents.js";
import type { GridCore } from "./core.js";
import { fillMoves } from "./fill.js";
import type { Link } from "./links.js";
import { CORNERS, MOVES, type Shape } from "./shape.js";

const readId = (reader: ByteReader, count: number, what: string): number =>
  checkWhole(reader.u32(), 0, count - 1, what);

function readLink(reader: ByteReader, cellCount: number): Link {
  return {
    from: readId(reader, cellCount, "A link's start"),
    to: readId(reader, cellCount, "A link's end"),
    cost: checkAmount(reader.f64(), "A link's cost"),
    terrain: undefined,
  };
}

function readContents(reader: ByteReader, cellCount: number): Contents {
  const costs = reader.array(Float32Array, cellCount);
  const terrain = reader.optional(() => reader.array(Uint8Array, cellCount));
  const barred = reader.optional(() => reader.array(Uint8Array, cellCount));
  const links = reader.list(() => readLink(reader, cellCount));
  if (reader.version >= 2) reader.list(() => (links[readId(reader, links.length, "A link")].terrain = reader.u8()));
  return { costs, terrain, barred, links };
}

/** What the grid held when some landmarks were made; `undefined` if it holds the same now. */
function readBaseline(reader: ByteReader, now: Contents): Contents | undefined {
  const cellCount = now.costs.length;
  const cells = reader.list(() => [readId(reader, cellCount, "A cell"), reader.f64(), reader.u8(), reader.u8()]);
  const links = now.links.slice(0, readId(reader, now.links.length + 1, "The count of earlier links"));
  const removed = reader.list(() => {
    const link = readId(reader, links.length, "A link");
    if (links[link].cost < Infinity) throw corrupt(`link ${link} is listed as removed, but is open`);
    links[link] = { ...links[link], cost: checkAmount(reader.f64(), "A link's cost") };
  });
  if (cells.length + removed.length === 0 && links.length === now.links.length) return undefined;
  const costs = now.costs.slice();
  const [terrain, barred] = [now.terrain, now.barred].map((bytes) => bytes?.slice() ?? new Uint8Array(cellCount));
  for (const [cell, ...values] of cells) [costs[cell], terrain[cell], barred[cell]] = values;
  return { costs, terrain, barred, links };
}

function restore(shape: Shape, contents: Contents): GridCore {
  const core = buildGrid({ ...shape, costs: contents.costs, terrain: contents.terrain });
  return restoring(core, () => complete(fillMoves(core.store, contents)));
}

function restoreLandmarks(reader: ByteReader, core: GridCore, contents: Contents): void {
  const { profile } = checkOptions(core.places, { profile: readProfile(reader) });
  const baseline = reader.version >= 2 ? readBaseline(reader, contents) : undefined;
  const earlier = baseline && restore(core.store.shape, baseline);
  try {
    complete(core.preparation.buildLandmarks(profile, earlier));
  } finally {
    earlier?.dispose();
  }
}

function restoreClusters(reader: ByteReader, core: GridCore): void {
  const options = checkOptions(core.places, { algorithm: "hpa", profile: readProfile(reader), unitSize: reader.u32() });
  complete(core.preparation.build(options));
}

export function readGrid(reader: ByteReader): GridCore {
  const [width, height] = [reader.u32(), reader.u32()];
  const cellCount = width * height;
  if (cellCount > MAX_NODES) throw corrupt(`${cellCount} cells are beyond the limit`);
  const [moves, corners] = [reader.choice(MOVES, "moves"), reader.choice(CORNERS, "corners")];
  const contents = asLoaded(() => readContents(reader, cellCount));
  const core = asLoaded(() => restore({ width, height, moves, corners }, contents));
  return restoring(core, () => {
    reader.list(() => restoreLandmarks(reader, core, contents));
    if (reader.version >= 2) reader.list(() => restoreClusters(reader, core));
    checkFullyRead(reader);
  });
}
