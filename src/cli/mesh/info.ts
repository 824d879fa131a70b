// What `info` says of a navigation mesh.
import type { Point } from "../../index.js";
import type { NavMesh } from "../../navmesh/index.js";
import { shortFloat } from "../floats.js";
import type { LoadedMap } from "../load.js";
import { type Answer, formatFacts, formatNumber } from "../terminal.js";
import { formatMeshPoint } from "./points.js";

interface Extent {
  /** As seen from above, with every floor counted. */
  area: number;
  /** `null` if obstacles cover all the ground. */
  bounds: { min: Point; max: Point } | null;
}

export function extentOf(mesh: NavMesh): Extent {
  const { positions, indices } = mesh.triangles();
  const [u, v] = mesh.up === "y" ? [2, 0] : [0, 1];
  let area = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const side = (corner: number, axis: number): number =>
      positions[3 * indices[first + corner] + axis] - positions[3 * indices[first] + axis];
    area += Math.abs(side(1, u) * side(2, v) - side(1, v) * side(2, u)) / 2;
  }
  const cornerBy = (pick: (a: number, b: number) => number): Point => {
    const [x, y, z] = [0, 1, 2].map((axis) =>
      shortFloat(positions.reduce((best, value, i) => (i % 3 === axis ? pick(best, value) : best), positions[axis])),
    );
    return mesh.up ? { x, y, z } : { x, y };
  };
  const bounds = indices.length > 0 ? { min: cornerBy(Math.min), max: cornerBy(Math.max) } : null;
  return { area, bounds };
}

export function meshInfo({ map, format, warnings }: LoadedMap<NavMesh>): Answer {
  const { area, bounds } = extentOf(map);
  const prepared = map.isPrepared();
  const lines = (): string[] =>
    formatFacts({
      format,
      area: formatNumber(area),
      coordinates: bounds ? `${formatMeshPoint(bounds.min)} to ${formatMeshPoint(bounds.max)}` : "none",
      up: map.up ?? "none, so points are x,y",
      prepared: prepared ? "yes" : "no",
    });
  const json = (): object => ({
    format,
    kind: "mesh",
    area,
    bounds,
    up: map.up ?? null,
    prepared,
    warnings,
  });
  return { yes: true, lines, json };
}
