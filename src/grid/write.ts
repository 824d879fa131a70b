// Writes a grid's body into a save. docs/saved-formats.md has the layout.
import type { ByteWriter } from "../records/bytes.js";
import { writeProfile } from "../search/saved-query.js";
import type { Baseline } from "./baseline.js";
import { cellsOf, changedCells, changedLinks } from "./contents.js";
import type { Agent } from "./layers.js";
import { CORNERS, MOVES } from "./shape.js";
import type { GridStore } from "./store.js";

export function writeGrid(writer: ByteWriter, store: GridStore, isForChecksum: boolean): void {
  const { shape, links } = store;
  const { costs, terrain, barred } = cellsOf(store);
  writer.reserve(6 * store.nodeCount);
  writer.u32(shape.width);
  writer.u32(shape.height);
  writer.u8(MOVES.indexOf(shape.moves));
  writer.u8(CORNERS.indexOf(shape.corners));
  writer.array(costs);
  for (const bytes of [terrain, barred]) writer.optional(bytes, (values) => writer.array(values));
  const withTerrain: number[] = [];
  writer.u32(links.count);
  for (let link = 0; link < links.count; link++) {
    const { from, to, cost, terrain: id } = links.at(link);
    writer.u32(from);
    writer.u32(to);
    writer.f64(cost);
    if (id !== undefined) withTerrain.push(link);
  }
  // Queues of format 1 hold the checksum of a body that lacks this list.
  if (isForChecksum && withTerrain.length === 0) return;
  writer.list(withTerrain, (link) => {
    writer.u32(link);
    writer.u8(links.at(link).terrain!);
  });
}

/** What the grid held, where that is not what it holds now. */
function writeBaseline(writer: ByteWriter, store: GridStore, { profile, contents }: Baseline): void {
  writeProfile(writer, profile);
  writer.list(changedCells(contents, store), (cell) => {
    writer.u32(cell);
    writer.f64(contents.costs[cell]);
    writer.u8(contents.terrain?.[cell] ?? 0);
    writer.u8(contents.barred?.[cell] ?? 0);
  });
  writer.u32(contents.links.length);
  writer.list(changedLinks(contents, store), (link) => {
    writer.u32(link);
    writer.f64(contents.links[link].cost);
  });
}

export function writePreparation(writer: ByteWriter, store: GridStore, baselines: Baseline[], agents: Agent[]): void {
  writer.list(baselines, (baseline) => writeBaseline(writer, store, baseline));
  writer.list(agents, ({ profile, unitSize }) => {
    writeProfile(writer, profile);
    writer.u32(unitSize);
  });
}
