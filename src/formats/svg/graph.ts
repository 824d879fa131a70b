// Draws a graph with y upwards, as on a map.
import { unsupported } from "../../base/errors.js";
import { RADIANS, unitVectorOf } from "../../base/globe.js";
import type { Field, Graph, Point } from "../../index.js";
import { bandOf, BANDS, escapeText, fit, polyline, type Projection, round, type Scene } from "./scene.js";

/** Nodes get a dot each up to this many, and their keys up to this many. */
const [MOST_DOTS, MOST_LABELS] = [300, 60];

const wrap = (longitude: number): number => longitude - 360 * Math.round(longitude / 360);

/**
 * The stereographic projection about the points' middle, which keeps shapes and has no seam, at a pole or anywhere.
 * `undefined` if some point is more than 60° from the middle.
 */
function regionalProjection(points: Point[]): Projection | undefined {
  const sum = [0, 0, 0];
  for (const { x, y } of points) unitVectorOf(x, y).forEach((value, axis) => (sum[axis] += value));
  const meridian = Math.atan2(sum[1], sum[0]) / RADIANS;
  const latitude = Math.atan2(sum[2], Math.hypot(sum[0], sum[1]));
  const [sin, cos] = [Math.sin(latitude), Math.cos(latitude)];
  const project: Projection = ({ x, y }) => {
    const [out, east, north] = unitVectorOf(x - meridian, y);
    const depth = Math.max(1 + out * cos + north * sin, 0);
    return { x: east / depth, y: (north * cos - out * sin) / depth };
  };
  const isNear = ({ x, y }: Point): boolean => Math.hypot(x, y) <= Math.tan(30 * RADIANS);
  return points.every((point) => isNear(project(point))) ? project : undefined;
}

/** Splits a line on a map of the world where it crosses longitude 180. */
function splitAtSeam(points: readonly Point[]): Point[][] {
  const parts: Point[][] = [[]];
  for (const { x: longitude, y } of points) {
    const [x, last] = [wrap(longitude), parts.at(-1)!.at(-1)];
    if (last && Math.abs(x - last.x) > 180) {
      const side = Math.sign(last.x) * 180;
      const crossing = last.y + (y - last.y) * ((side - last.x) / (wrap(x - last.x) || 1));
      parts.at(-1)!.push({ x: side, y: crossing });
      parts.push([{ x: -side, y: crossing }]);
    }
    parts.at(-1)!.push({ x, y });
  }
  return parts;
}

function fieldShapes({ lines }: Field, trace: Scene["trace"], weight: number): string[] {
  const most = lines.reduce((highest, { toCost }) => Math.max(highest, toCost), 0);
  const bands = BANDS.map(() => "");
  for (const { from, to, fromCost, toCost } of lines) bands[bandOf((fromCost + toCost) / 2, most)] += trace([from, to]);
  const shapes = bands.map(
    (data, band) => data && `<path stroke="${BANDS[band]}" stroke-width="${weight}" d="${data}"/>`,
  );
  return shapes.filter(Boolean).reverse();
}

function nodeShapes(graph: Graph, pixels: Point[], width: number): string[] {
  const dots = pixels.map(({ x, y }) => `M${round(x)} ${round(y)}h0`).join("");
  const labels = (pixels.length <= MOST_LABELS ? pixels : []).flatMap(({ x, y }, node) => {
    const key = graph.keyOf(node);
    const [anchor, gap] = x > width / 2 ? ["end", -7] : ["start", 7];
    return key
      ? [`<text x="${round(x + gap)}" y="${round(y - 7)}" text-anchor="${anchor}">${escapeText(key)}</text>`]
      : [];
  });
  return [
    `<path stroke="#475569" stroke-width="6" d="${dots}"/>`,
    `<g fill="#0f172a" font-family="sans-serif" font-size="12">${labels.join("")}</g>`,
  ];
}

/** The open edges, each from its lower node, so that the two directions of a street are the same line. */
function linesOf(graph: Graph, points: readonly Point[]): Point[][] {
  const lines: Point[][] = [];
  for (let edge = 0; edge < graph.edgeCount; edge++) {
    const { from, to, closed, shape = [] } = graph.getEdge(edge);
    const line = [points[from], ...shape, points[to]];
    if (!closed) lines.push(from > to ? line.reverse() : line);
  }
  return lines;
}

export function graphScene(graph: Graph, field: Field | undefined, size: number): Scene {
  if (graph.nodeCount > 0 && !graph.pointOf(0)) throw unsupported("toSvg needs a graph whose nodes have coordinates");
  const points = Array.from({ length: graph.nodeCount }, (_, node) => graph.pointOf(node)!);
  const lines = linesOf(graph, points);
  const extent = points.concat(lines.flatMap((line) => line.slice(1, -1)));
  const regional = graph.geographic ? regionalProjection(extent) : undefined;
  const isWorld = graph.geographic && !regional;
  const flatten: Projection = regional ?? ((point) => point);
  const outline = isWorld
    ? [
        { x: -180, y: -90 },
        { x: 180, y: 90 },
      ]
    : extent.map(flatten);
  const { width, height, place } = fit(outline, size);
  const pixelOf: Projection = (point) => place(isWorld ? { x: wrap(point.x), y: point.y } : flatten(point));
  const trace: Scene["trace"] = (line) =>
    isWorld
      ? splitAtSeam(line)
          .map((part) => polyline(part.map(place)))
          .join("")
      : polyline(line.map(pixelOf));

  const streets = new Set(lines.map(trace));
  const weight = round(Math.min(Math.max(size / 8 / Math.sqrt(streets.size), 0.4), 2));
  const shapes = [
    '<g fill="none" stroke-linecap="round">',
    `<path stroke="#a8b3c2" stroke-width="${weight}" d="${[...streets].join("")}"/>`,
    ...(field ? fieldShapes(field, trace, round(2 * weight + 0.5)) : []),
    ...(points.length <= MOST_DOTS ? nodeShapes(graph, points.map(pixelOf), width) : []),
    "</g>",
  ];
  return { width, height, shapes, stroke: 3.5, pixelOf, trace };
}
