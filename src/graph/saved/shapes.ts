// The shapes of edges in a graph's save. docs/saved-formats.md has the layout.
import { MAX_SHAPE_POINTS } from "../../base/limits.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import type { ShapeList } from "../../records/handover.js";
import { unzigzag, zigzag } from "../../records/varint.js";
import type { Point } from "../../search/types.js";
import { isCoordinate } from "../coordinates.js";
import type { GraphStore } from "../store.js";
import type { GraphFields } from "../types.js";

/** Coordinates that are whole numbers of this many to a unit, as OpenStreetMap's are, are saved as differences. */
const SCALE = 1e7;
/** The code of a shape that is the one before it, reversed. Any other is twice its count of points, plus 1 if they are scaled. */
const TWIN = 1;

const scaled = (value: number): number => Math.round(value * SCALE) | 0;
const isWholeScaled = (value: number): boolean => Object.is(scaled(value) / SCALE, value);

function isReverse(shape: readonly Point[], other: readonly Point[]): boolean {
  const isMirrored = ({ x, y }: Point, i: number): boolean => x === other.at(-1 - i)!.x && y === other.at(-1 - i)!.y;
  return shape.length > 0 && shape.length === other.length && shape.every(isMirrored);
}

export function writeShapes(writer: ByteWriter, { graph, nodes, edgeCount }: GraphStore): void {
  for (let edge = 0, before: Point[] = []; edge < edgeCount; edge++) {
    const shape = nodes.shapes.pointsOf(edge);
    const isTwin = isReverse(shape, before);
    before = isTwin ? [] : shape;
    const isScaled = shape.length > 0 && shape.every(({ x, y }) => isWholeScaled(x) && isWholeScaled(y));
    writer.varint(isTwin ? TWIN : 2 * shape.length + Number(isScaled));
    let last = nodes.pointOf(graph.from.view[edge])!;
    for (const point of before) {
      for (const axis of ["x", "y"] as const) {
        if (isScaled) writer.varint(zigzag((scaled(point[axis]) - scaled(last[axis])) | 0));
        else writer.f64(point[axis]);
      }
      last = point;
    }
  }
}

export function readShapes(reader: ByteReader, { from, x, y, geographic }: GraphFields): ShapeList {
  if (!x || !y) throw corrupt("a graph without coordinates has shapes");
  const counts = new Int32Array(from.length);
  const values: number[] = [];
  for (let edge = 0, before = 0; edge < from.length; edge++) {
    const code = reader.varint();
    const count = (counts[edge] = code === TWIN ? before : code >>> 1);
    if (values.length / 2 + count > MAX_SHAPE_POINTS) throw corrupt("the shapes have too many points");
    before = code === TWIN ? 0 : count;
    const last = [scaled(x[from[edge]]), scaled(y[from[edge]])];
    for (let i = 0, end = values.length; i < 2 * count; i++) {
      const axis = i % 2;
      if (code === TWIN) values.push(values[end - 2 - i + 2 * axis]);
      else values.push(code % 2 ? (last[axis] = (last[axis] + unzigzag(reader.varint())) | 0) / SCALE : reader.f64());
    }
  }
  if (!values.every((value, i) => isCoordinate(value, i % 2 === 0 ? "x" : "y", geographic!)))
    throw corrupt("a shape has a point that does not fit the graph");
  return { counts, coordinates: new Float64Array(values) };
}
