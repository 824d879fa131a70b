// Draws a navigation mesh from above: with y upwards, or where y is up in the world, with z downwards.
import type { Point } from "../../index.js";
import type { NavMesh } from "../../navmesh/index.js";
import { fit, polyline, type Scene } from "./scene.js";

/** From the lowest ground to the highest. */
const FLOORS = ["#dbe4ee", "#cbd7e5", "#bbcadc", "#abbdd3", "#9bb0ca", "#8ba3c1"];
/** The triangles' edges are shown up to this many. */
const MOST_OUTLINED = 5000;

/** Tells a mesh by its shape, which keeps the class and its libraries out of a bundle that only draws. */
export function isMesh(map: unknown): map is NavMesh {
  return typeof (map as NavMesh | undefined)?.triangles === "function" && "up" in (map as NavMesh);
}

export function meshScene(mesh: NavMesh, size: number): Scene {
  const { positions, indices } = mesh.triangles();
  const flatten = ({ x, y, z = 0 }: Point): Point => ({ x, y: mesh.up === "y" ? -z : y });
  const corners = Array.from(indices, (i) => ({
    x: positions[3 * i],
    y: positions[3 * i + 1],
    z: positions[3 * i + 2],
  }));
  const { width, height, place } = fit(corners.map(flatten), size);
  const pixelOf = (point: Point): Point => place(flatten(point));

  const triangles = Array.from({ length: corners.length / 3 }, (_, i) => {
    const points = corners.slice(3 * i, 3 * i + 3);
    const level = points.reduce((sum, point) => sum + point[mesh.up ?? "z"], 0);
    return { level, data: `${polyline(points.map(pixelOf))}z` };
  }).sort((a, b) => a.level - b.level);
  const [lowest, highest] = [triangles[0]?.level, triangles.at(-1)?.level ?? 0];
  const floors = FLOORS.map(() => "");
  for (const { level, data } of triangles)
    floors[Math.round(((level - lowest) / (highest - lowest) || 0) * (FLOORS.length - 1))] += data;

  const outline = triangles.length <= MOST_OUTLINED ? "#64748b" : undefined;
  const shapes = [
    '<g stroke-width="0.4" stroke-linejoin="round">',
    ...floors.flatMap((data, i) =>
      data ? [`<path fill="${FLOORS[i]}" stroke="${outline ?? FLOORS[i]}" d="${data}"/>`] : [],
    ),
    "</g>",
  ];
  return { width, height, shapes, stroke: 3.5, pixelOf, trace: (points) => polyline(points.map(pixelOf)) };
}
