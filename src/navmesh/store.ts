// A mesh's data, which all its parts share.
import * as kernel from "../kernel/generated/bindings.js";
import { MeshStruct, PolygonField, SlotField, SurfaceStruct, WalkerStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { Up } from "./axes.js";
import type { Blueprint } from "./blueprint.js";
import { type Box, boxOf, toleranceIn } from "./plane.js";

const ARRAYS = ["points", "slots", "polygons", "links"] as const;
const NUMBERS = [
  "slotCount",
  "polygonCount",
  "linkCount",
  "vertexCount",
  "componentCount",
  "mostSlots",
  "tolerance",
  "visit",
] as const;

/** Heights that differ by no more than this share of the largest coordinate may be one, in float32. */
const HEIGHT_NOISE = 2 ** -22;

export function copyMesh(into: MeshStruct, mesh: MeshStruct): MeshStruct {
  for (const name of ARRAYS) into[name].copyFrom(mesh[name] as never);
  into.visited.reserve(mesh.visited.length);
  for (const name of NUMBERS) into[name] = mesh[name];
  return into;
}

/** The index of a field of a polygon in `polygons`, or of a slot in `slots`. */
export const ofPolygon = (polygon: number, field: PolygonField): number => PolygonField.Count * polygon + field;
export const ofSlot = (slot: number, field: SlotField): number => SlotField.Count * slot + field;

function writeTwins(slots: Int32Array, twins: Int32Array): void {
  for (let slot = 0; slot < twins.length; slot++) slots[ofSlot(slot, SlotField.Twin)] = twins[slot];
}

function writeStarts(polygons: Int32Array, starts: Int32Array): void {
  for (let polygon = 0; polygon < starts.length - 1; polygon++) {
    polygons[ofPolygon(polygon, PolygonField.First)] = starts[polygon];
    polygons[ofPolygon(polygon, PolygonField.End)] = starts[polygon + 1];
  }
}

export class MeshStore {
  readonly arena: Arena;
  readonly blueprint: Blueprint;
  readonly up: Up;
  readonly box: Box;
  readonly tolerance: number;
  readonly heightTolerance: number;
  readonly baseCount: number;
  /** The mesh as it was made, and as it is with its obstacles and links. */
  readonly base: MeshStruct;
  readonly live: MeshStruct;
  readonly surface: SurfaceStruct;
  /** For work that does not pause. */
  readonly walker: WalkerStruct;
  /** The live polygons of each base polygon, unless that is still its own. */
  readonly pieces = new Map<number, number[]>();
  /** Whether the live polygons' components are right. */
  isLabelled = true;

  constructor(arena: Arena, blueprint: Blueprint) {
    const { starts, points, twins } = blueprint.polygons;
    const { heights = 0 } = blueprint;
    this.arena = arena;
    this.blueprint = blueprint;
    this.up = blueprint.up;
    this.box = boxOf(points);
    this.baseCount = starts.length - 1;
    this.walker = new WalkerStruct(arena);

    const base = (this.base = new MeshStruct(arena));
    base.tolerance = this.tolerance = toleranceIn(this.box);
    base.slotCount = twins.length;
    base.polygonCount = this.baseCount;
    base.points.assign(points);
    base.visited.resize(this.baseCount);
    base.slots.resize(ofSlot(twins.length, 0));
    base.polygons.resize(ofPolygon(this.baseCount, 0), 0);
    writeTwins(base.slots.view, twins);
    writeStarts(base.polygons.view, starts);
    kernel.markMesh(base);
    kernel.labelComponents(base);
    this.live = copyMesh(new MeshStruct(arena), base);

    this.surface = new SurfaceStruct(arena);
    const magnitude =
      typeof heights === "number"
        ? Math.abs(heights)
        : heights.triangles.reduce((most, value, i) => (i % 3 === 2 ? Math.max(most, Math.abs(value)) : most), 0);
    this.heightTolerance = Math.max(HEIGHT_NOISE * magnitude, 1024 * this.tolerance);
    if (typeof heights === "number") this.surface.level = heights;
    else for (const name of ["starts", "triangles"] as const) this.surface[name].assign(heights[name]);
  }

  piecesOf(base: number): readonly number[] {
    return this.pieces.get(base) ?? [base];
  }

  /** A field of a live polygon. */
  fieldOf(polygon: number, field: PolygonField): number {
    return this.live.polygons.view[ofPolygon(polygon, field)];
  }

  /** x and y of a live polygon's vertices. Good until the next allocation. */
  ringOf(polygon: number): Float64Array {
    return this.live.points.view.subarray(
      2 * this.fieldOf(polygon, PolygonField.First),
      2 * this.fieldOf(polygon, PolygonField.End),
    );
  }

  baseRingOf(base: number): Float64Array {
    const { starts, points } = this.blueprint.polygons;
    return points.subarray(2 * starts[base], 2 * starts[base + 1]);
  }

  /** The base polygon that has a slot. */
  baseOfSlot(slot: number): number {
    return this.base.slots.view[ofSlot(slot, SlotField.Polygon)];
  }

  /** The base polygons that share a portal with one. */
  neighborsOf(base: number): number[] {
    const { starts, twins } = this.blueprint.polygons;
    const neighbors: number[] = [];
    for (let slot = starts[base]; slot < starts[base + 1]; slot++)
      if (twins[slot] >= 0) neighbors.push(this.baseOfSlot(twins[slot]));
    return neighbors;
  }

  componentOf(polygon: number): number {
    if (!this.isLabelled) kernel.labelComponents(this.live);
    this.isLabelled = true;
    return this.fieldOf(polygon, PolygonField.Component);
  }
}
