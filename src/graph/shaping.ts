// Checks the shapes that users give, and hands them to a graph.
import { checkList, checkObject } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { checkLimit, MAX_SHAPE_POINTS } from "../base/limits.js";
import { lengthOfSegment, placeBends } from "../kernel/generated/bindings.js";
import type { ShapeList } from "../records/handover.js";
import type { Point } from "../search/types.js";
import { checkCoordinate, isCoordinate } from "./coordinates.js";
import type { GraphStore } from "./store.js";

function checkShape(shape: ArrayLike<Point>, edge: number, geographic: boolean, into: Float64Array, at: number): void {
  for (let i = 0; i < shape.length; i++) {
    const point = shape[i];
    if (!isCoordinate(point?.x, "x", geographic) || !isCoordinate(point.y, "y", geographic)) {
      const owner = `point ${i} in the shape of edge ${edge}`;
      checkObject(point, `Point ${i} in the shape of edge ${edge}`);
      for (const axis of ["x", "y"] as const) checkCoordinate(point[axis], axis, geographic, owner);
    }
    into[at++] = point.x;
    into[at++] = point.y;
  }
}

/** For the edges from `first` on; `undefined` if all are straight. `geographic` is `undefined` without coordinates. */
export function checkShapes(
  shapes: ArrayLike<ArrayLike<Point> | undefined>,
  first: number,
  geographic: boolean | undefined,
): ShapeList | undefined {
  const counts = Int32Array.from(shapes, (shape, i) =>
    shape === undefined ? 0 : checkList(shape, `The shape of edge ${first + i}`).length,
  );
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total === 0) return undefined;
  if (geographic === undefined) {
    const edge = first + counts.findIndex((count) => count > 0);
    throw new WayfareError("invalid-input", `Edge ${edge} has a shape, but this graph has no coordinates`);
  }
  checkLimit(total, MAX_SHAPE_POINTS, "points in shapes");
  const coordinates = new Float64Array(2 * total);
  for (let i = 0, at = 0; i < counts.length; at += 2 * counts[i++]) {
    if (counts[i] > 0) checkShape(shapes[i]!, first + i, geographic, coordinates, at);
  }
  return { counts, coordinates };
}

/** Makes room for `edgeCount` edges, and for the points of a list. A graph of straight edges needs none. */
export function reserveShapes({ graph, nodes }: GraphStore, edgeCount: number, list: ShapeList | undefined): void {
  if (!list && !graph.bendRanges.exists) return;
  const pointCount = nodes.shapes.pointCount + (list?.coordinates.length ?? 0) / 2;
  checkLimit(pointCount, MAX_SHAPE_POINTS, "points in shapes");
  nodes.shapes.reserve(edgeCount, pointCount);
  graph.bends.reserve(3 * pointCount);
  graph.bendRanges.reserve(2 * edgeCount, 0);
}

/** Shapes the edges from `first` on. There must be room, and their nodes must have positions. */
export function writeShapes({ graph, nodes }: GraphStore, first: number, { counts, coordinates }: ShapeList): void {
  const { shapes } = nodes;
  const [ranges, positions] = [graph.bendRanges.view, graph.bends.view];
  for (let i = 0, at = 3 * shapes.pointCount; i < coordinates.length; i += 2, at += 3) {
    positions[at] = coordinates[i];
    positions[at + 1] = coordinates[i + 1];
  }
  placeBends(graph, shapes.pointCount, shapes.pointCount + coordinates.length / 2);
  for (let i = 0, at = 0; i < counts.length; at += 2 * counts[i++]) {
    const edge = first + i;
    if (counts[i] === 0) continue;
    ranges[2 * edge] = shapes.pointCount;
    ranges[2 * edge + 1] = shapes.pointCount + counts[i];
    shapes.add(edge, coordinates.subarray(at, at + 2 * counts[i]), (segment) => lengthOfSegment(graph, edge, segment));
  }
}

/** Shares an edge's shape with the new edge that takes its rest. There must be room for that. */
export function splitShape({ graph, nodes }: GraphStore, edge: number, rest: number, fraction: number): void {
  if (nodes.shapes.countOf(edge) === 0) return;
  nodes.shapes.split(edge, rest, fraction);
  for (const part of [edge, rest]) graph.bendRanges.view.set(nodes.shapes.rangeOf(part), 2 * part);
}
