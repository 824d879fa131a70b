// A constrained Delaunay triangulation of what some rings enclose.
import Constrainautor from "@kninnug/constrainautor";
import Delaunator from "delaunator";
import { LargeMap } from "../../base/large-map.js";
import { MAX_MESH_POINTS } from "../../base/limits.js";
import type { PolygonList } from "../../records/handover.js";
import { boxOf, extentOf, type Ring, widened } from "../plane.js";
import { noded, type Segments } from "./noding.js";
import { PointSet } from "./point-set.js";

/** A winding number counts an outline as 1, and an obstacle as this. */
const OBSTACLE = 2 ** 26;

export interface Triangulation {
  values: readonly number[];
  /** The points of each triangle, clockwise, and for each edge the same one the other way round. */
  corners: Uint32Array;
  twins: Int32Array;
  /** Of each triangle. */
  windings: number[];
}

const after = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
const keyOf = (a: number, b: number): number => Math.min(a, b) * MAX_MESH_POINTS + Math.max(a, b);

/** Constrainautor scans a bit for every edge after each constraint that flips one. With a set, its time is linear. */
class EdgeSet extends Set<number> {
  set(edge: number, isListed: boolean): boolean {
    if (isListed) this.add(edge);
    else this.delete(edge);
    return isListed;
  }
}

function segmentsOf(points: PointSet, outlines: readonly Ring[], obstacles: readonly Ring[]): Segments {
  const segments: Segments = { ends: [], labels: [] };
  [...outlines, ...obstacles].forEach((ring, index) => {
    const ids: number[] = [];
    for (let i = 0; i < ring.length; i += 2) ids.push(points.add(ring[i], ring[i + 1]));
    for (let i = ids.length - 1, j = 0; j < ids.length; i = j++) {
      if (ids[i] === ids[j]) continue;
      segments.ends.push(ids[i], ids[j]);
      segments.labels.push(index < outlines.length ? 1 : OBSTACLE);
    }
  });
  return segments;
}

/** Points of the first outline keep their coordinates exactly. There must be some ring. */
export function triangulate(outlines: readonly Ring[], obstacles: readonly Ring[], tolerance: number): Triangulation {
  const points = new PointSet(
    tolerance,
    [...outlines, ...obstacles].reduce((sum, ring) => sum + ring.length / 2, 0),
  );
  const { ends, labels } = noded(points, segmentsOf(points, outlines, obstacles));
  // What is gained by crossing to the left of each segment, as seen from its lower point.
  const gains = new LargeMap<number, number>();
  labels.forEach((label, i) => {
    const key = keyOf(ends[2 * i], ends[2 * i + 1]);
    gains.set(key, (gains.get(key) ?? 0) + (ends[2 * i] < ends[2 * i + 1] ? label : -label));
  });

  // A frame keeps the hull, where the triangles are thinnest, away from the rings.
  const { values } = points;
  const { minX, minY, maxX, maxY } = widened(boxOf(values), extentOf(boxOf(values)) + 64 * tolerance);
  values.push(minX, minY, maxX, minY, maxX, maxY, minX, maxY);
  const delaunay = new Delaunator(values);
  const constrainer = Object.assign(new Constrainautor(delaunay), { flips: new EdgeSet() } as object);
  for (const key of gains.keys())
    if (gains.get(key) !== 0) constrainer.constrainOne(Math.floor(key / MAX_MESH_POINTS), key % MAX_MESH_POINTS);

  const { triangles: corners, halfedges: twins } = delaunay;
  const windings = new Array<number>(corners.length / 3).fill(NaN);
  const open = [Math.floor(twins.indexOf(-1) / 3)];
  windings[open[0]] = 0;
  for (const triangle of open) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const next = Math.floor(twins[edge] / 3);
      if (next < 0 || !Number.isNaN(windings[next])) continue;
      const [a, b] = [corners[edge], corners[after(edge)]];
      const gain = constrainer.isConstrained(edge) ? gains.get(keyOf(a, b))! : 0;
      windings[next] = windings[triangle] + (a < b ? gain : -gain);
      open.push(next);
    }
  }
  return { values, corners, twins, windings };
}

/** The triangles that lie in an outline and in no obstacle. */
export function groundOf({ values, corners, twins, windings }: Triangulation): PolygonList {
  let count = 0;
  const firstSlots = windings.map((winding) => (winding > 0 && winding < OBSTACLE / 2 ? 3 * count++ : -1));
  const list = {
    starts: new Int32Array(count + 1),
    points: new Float64Array(6 * count),
    twins: new Int32Array(3 * count),
  };
  // Each edge is turned round, to make the triangles anticlockwise.
  const slotOf = (edge: number): number => {
    const first = firstSlots[Math.floor(edge / 3)];
    return first >= 0 ? first + 2 - (edge % 3) : -1;
  };
  for (let edge = 0; edge < corners.length; edge++) {
    const slot = slotOf(edge);
    if (slot < 0) continue;
    list.points[2 * slot] = values[2 * corners[after(edge)]];
    list.points[2 * slot + 1] = values[2 * corners[after(edge)] + 1];
    list.twins[slot] = slotOf(twins[edge]);
  }
  for (let i = 0; i <= count; i++) list.starts[i] = 3 * i;
  return list;
}
