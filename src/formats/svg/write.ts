import { checkFields, checkList, checkWhole } from "../../base/checks.js";
import { invalid, unsupported } from "../../base/errors.js";
import { type Field, Graph, Grid, type Path, type Point } from "../../index.js";
import type { NavMesh } from "../../navmesh/index.js";
import { isField, isPath } from "../answers.js";
import { graphScene } from "./graph.js";
import { gridScene } from "./grid.js";
import { isMesh, meshScene } from "./mesh.js";
import { escapeText, round, type Scene } from "./scene.js";

/** What `toSvg` draws over the map, and how large. */
export interface SvgOptions {
  /** Each gets its own colour, a ring at its start and a dot at its end. */
  paths?: readonly Path[];
  /** Coloured from yellow, the cheapest, to blue. */
  field?: Field;
  /** The most pixels on the map's longer side. 1024 unless set. */
  size?: number;
  /** The picture's name, for tooltips and screen readers. */
  title?: string;
}

const MARGIN = 20;
const PATH_COLOURS = ["#e11d48", "#7c3aed", "#ea580c", "#0369a1", "#15803d", "#a21caf"];

function pathShapes({ trace, pixelOf, stroke }: Scene, { points, partial }: Path, colour: string): string[] {
  if (points.length === 0) return [];
  const data = trace(points);
  const dashes = partial ? ` stroke-dasharray="${round(stroke)} ${round(2 * stroke)}"` : "";
  const mark = (point: Point, fill: string): string => {
    const { x, y } = pixelOf(point);
    return `<circle cx="${round(x)}" cy="${round(y)}" r="${round(1.5 * stroke)}" fill="${fill}"/>`;
  };
  return [
    `<g fill="none" stroke="${colour}" stroke-width="${round(stroke)}" stroke-linecap="round" stroke-linejoin="round">`,
    `<path stroke="#fff" stroke-width="${round(stroke + 3)}" d="${data}"/>`,
    `<path${dashes} d="${data}"/>`,
    mark(points[0], "#fff"),
    mark(points[points.length - 1], colour),
    "</g>",
  ];
}

function sceneOf(map: Graph | Grid | NavMesh, field: Field | undefined, size: number): Scene {
  if (!isMesh(map)) return map instanceof Grid ? gridScene(map, field, size) : graphScene(map, field, size);
  if (field) throw unsupported("A navigation mesh has no fields to draw");
  return meshScene(map, size);
}

/** Draws a grid, a graph that has coordinates, or a navigation mesh from above, as a whole SVG document. */
export function toSvg(map: Graph | Grid | NavMesh, options: SvgOptions = {}): string {
  if (!(map instanceof Graph || map instanceof Grid || isMesh(map)))
    throw invalid("toSvg's map", "a NavMesh, a Graph or a Grid", map);
  const { paths = [], field, size = 1024, title } = checkFields(options, ["paths", "field", "size", "title"], "toSvg");
  for (const [i, path] of Array.from(checkList(paths, "paths")).entries()) {
    if (!isPath(path)) throw invalid(`paths[${i}]`, "a path", path);
  }
  if (field !== undefined && !isField(field)) throw invalid("field", "a field", field);
  if (title !== undefined && typeof title !== "string") throw invalid("title", "a string", title);
  checkWhole(size, 16, 65_536, "size");

  const scene = sceneOf(map, field, size);
  const [width, height] = [scene.width, scene.height].map((side) => Math.round(side) + 2 * MARGIN);
  const frame = `width="${width}" height="${height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${frame} viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}" role="img">`,
    ...(title === undefined ? [] : [`<title>${escapeText(title)}</title>`]),
    `<rect x="${-MARGIN}" y="${-MARGIN}" ${frame} fill="#fff"/>`,
    ...scene.shapes,
    ...paths.flatMap((path, i) => pathShapes(scene, path, PATH_COLOURS[i % PATH_COLOURS.length])),
    "</svg>\n",
  ].join("\n");
}
