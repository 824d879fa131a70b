// Lays a graph out on a stage, with the shapes of its edges.
import type { Graph, Point } from "wayfare";
import { formatNumber } from "../page.js";
import { COLOURS } from "../stage.js";
import { boxAround, overlap } from "./geometry.js";
import { Projection } from "./projection.js";
import type { Scene } from "./scene.js";

export interface GraphScene extends Scene {
  projection: Projection;
}

/** Canvases stroke many short paths faster than one long one. */
const BATCH = 200;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function onSpiral(node: number): Point {
  return { x: Math.sqrt(node) * Math.cos(node * GOLDEN_ANGLE), y: -Math.sqrt(node) * Math.sin(node * GOLDEN_ANGLE) };
}

/** Leaves out the inner points that lie within `gap` of the last one kept. */
function thinned(line: Point[], gap: number): Point[] {
  let kept = line[0];
  return line.filter((point, i) => {
    if (i > 0 && i < line.length - 1 && Math.abs(point.x - kept.x) + Math.abs(point.y - kept.y) < gap) return false;
    kept = point;
    return true;
  });
}

/** A graph without coordinates is set out in a spiral, in order of id. */
export function graphScene(graph: Graph): GraphScene {
  if (graph.nodeCount === 0) throw new Error("the map has no nodes");
  const isSpiral = !graph.pointOf(0);
  const positions = Array.from({ length: graph.nodeCount }, (_, node) => graph.pointOf(node) ?? onSpiral(node));
  const edges = Array.from({ length: graph.edgeCount }, (_, edge) => graph.getEdge(edge));
  const projection = new Projection(
    boxAround(positions.concat(edges.flatMap(({ shape }) => shape ?? []))),
    graph.geographic,
  );
  const { width, height, toWorld } = projection;
  const points = positions.map(toWorld);
  const lines = edges.map(({ from, to, shape = [] }) => [points[from], ...shape.map(toWorld), points[to]]);
  const boxes = lines.map(boxAround);
  const note = isSpiral ? " It has no coordinates, so its nodes are set out in a spiral." : "";

  return {
    width,
    height,
    projection,
    summary: `A graph of ${formatNumber(graph.nodeCount)} nodes and ${formatNumber(graph.edgeCount)} edges.${note}`,
    hasDurations: edges.some(({ speed }) => speed !== 1),
    paint(stage) {
      const [view, pixel] = [stage.view(), stage.ratio / stage.scale];
      const inView = lines.filter((_, i) => overlap(boxes[i], view)).map((line) => thinned(line, 2 * pixel));
      // The more lines there are to a pixel, the fainter each is.
      const room = Math.max(width, height) / pixel / Math.sqrt(lines.length + 1);
      stage.context.globalAlpha = isSpiral && lines.length > BATCH ? 0.08 : Math.min(0.6, 0.08 + room / 12);
      for (let i = 0; i < inView.length; i += BATCH) stage.stroke(inView.slice(i, i + BATCH), COLOURS.wall, 1);
      stage.context.globalAlpha = 1;
      if (points.length <= BATCH) for (const point of points) stage.pin(point, "", COLOURS.wall, 4);
    },
    pick({ x, y }) {
      const gapTo = (node: number): number => (points[node].x - x) ** 2 + (points[node].y - y) ** 2;
      const place = points.reduce((best, _, node) => (gapTo(node) < gapTo(best) ? node : best), 0);
      return { place, pin: points[place], isWall: false };
    },
    lineOf: (path) => (isSpiral ? Array.from(path.nodes, (node) => points[node]) : path.points.map(toWorld)),
  };
}
