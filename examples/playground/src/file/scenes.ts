// Lays a map of any kind out on a stage, and turns clicks back into places.
import { type Graph, Grid, type Path, type Place, type Point } from "wayfare";
import { formatNumber } from "../page.js";
import { COLOURS, type Size, type Stage } from "../stage.js";

/** One end of a route, and where its pin goes. */
export interface Endpoint {
  place: Place;
  pin: Point;
  isWall: boolean;
}

export interface Scene extends Size {
  summary: string;
  paint(stage: Stage): void;
  /** The place nearest to a point of the stage's world. */
  pick(at: Point): Endpoint;
  lineOf(path: Path): Point[];
}

const HEX_PITCH = Math.sqrt(3) / 2;
/** A grid's picture has at most this many pixels each way. */
const MOST_PIXELS = 4096;
/** Canvases stroke many short paths faster than one long one. */
const BATCH = 200;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const RGB = { open: [52, 68, 97], wall: [18, 25, 39], expensive: [169, 113, 61] };

function gridScene(grid: Grid): Scene {
  const moves = String(grid.moves);
  const [inRows, inColumns] = [moves.endsWith("-r"), moves.endsWith("-q")];
  const shiftOf = (line: number): number => (line % 2 === (moves.includes("odd") ? 1 : 0) ? 0.5 : 0);
  const [across, down] = [inColumns ? HEX_PITCH : 1, inRows ? HEX_PITCH : 1];
  const width = grid.width * across + (inRows ? 0.5 : 0);
  const height = grid.height * down + (inColumns ? 0.5 : 0);
  const clamp = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(value)));

  function centreOf({ x, y }: Point): Point {
    return { x: (x + 0.5) * across + (inRows ? shiftOf(y) : 0), y: (y + 0.5) * down + (inColumns ? shiftOf(x) : 0) };
  }

  /** Hexes are treated as bricks. */
  function cellAt(at: Point): Point {
    const [x, y] = [clamp(at.x / across, grid.width), clamp(at.y / down, grid.height)];
    return {
      x: inRows ? clamp(at.x - shiftOf(y), grid.width) : x,
      y: inColumns ? clamp(at.y - shiftOf(x), grid.height) : y,
    };
  }

  // Cells that are large enough to tell apart get slightly different shades.
  const isChequered = Math.max(width, height) <= 100;
  const pixels = new ImageData(
    Math.min(MOST_PIXELS, inRows ? 2 * width : grid.width),
    Math.min(MOST_PIXELS, inColumns ? 2 * height : grid.height),
  );
  for (let row = 0, at = 0; row < pixels.height; row++) {
    for (let column = 0; column < pixels.width; column++) {
      const { x, y } = cellAt({
        x: ((column + 0.5) * width) / pixels.width,
        y: ((row + 0.5) * height) / pixels.height,
      });
      const cost = grid.getCost(x, y);
      const tint = isChequered ? 3 * ((x + y) % 2) + (inRows || inColumns ? 5 * ((inRows ? y : x) % 2) : 0) : 0;
      const mud = 1 - 1 / Math.max(1, cost);
      for (let i = 0; i < 3; i++)
        pixels.data[at++] =
          cost === Infinity ? RGB.wall[i] : tint + RGB.open[i] + mud * (RGB.expensive[i] - RGB.open[i]);
      pixels.data[at++] = 255;
    }
  }
  const image = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
  image.getContext("2d")!.putImageData(pixels, 0, 0);

  return {
    width,
    height,
    summary: `A grid of ${formatNumber(grid.width)} × ${formatNumber(grid.height)} cells. Walls are dark, and expensive cells brown.`,
    paint({ context, left, top, scale }) {
      context.imageSmoothingEnabled = scale < 1;
      context.drawImage(image, left, top, width * scale, height * scale);
    },
    pick(at) {
      const cell = cellAt(at);
      return { place: cell, pin: centreOf(cell), isWall: grid.getCost(cell.x, cell.y) === Infinity };
    },
    lineOf: ({ points }) => points.map(centreOf),
  };
}

/** Coordinates with north up or, for a graph that has none, a spiral in order of id. */
function layOut(graph: Graph): Point[] {
  const shrink = graph.geographic ? Math.cos(((graph.pointOf(0)?.y ?? 0) * Math.PI) / 180) : 1;
  return Array.from({ length: graph.nodeCount }, (_, node) => {
    const point = graph.pointOf(node);
    if (point) return { x: point.x * Math.max(shrink, 0.2), y: -point.y };
    return { x: Math.sqrt(node) * Math.cos(node * GOLDEN_ANGLE), y: Math.sqrt(node) * Math.sin(node * GOLDEN_ANGLE) };
  });
}

function graphScene(graph: Graph): Scene {
  if (graph.nodeCount === 0) throw new Error("the map has no nodes");
  const points = layOut(graph);
  const [[left, right], [top, bottom]] = (["x", "y"] as const).map((axis) => [
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    points.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  ]);
  const margin = 0.05 * (Math.max(right - left, bottom - top) || 1);
  for (const point of points) [point.x, point.y] = [point.x - left + margin, point.y - top + margin];
  const lines = Array.from({ length: graph.edgeCount }, (_, edge) => {
    const { from, to } = graph.getEdge(edge);
    return [points[from], points[to]];
  });
  const note = graph.pointOf(0) ? "" : " It has no coordinates, so its nodes are set out in a spiral.";

  return {
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
    summary: `A graph of ${formatNumber(graph.nodeCount)} nodes and ${formatNumber(graph.edgeCount)} edges.${note}`,
    paint(stage) {
      // The more lines there are to a pixel, the fainter each is.
      const room = (Math.max(right - left, bottom - top) * stage.scale) / stage.ratio / Math.sqrt(lines.length + 1);
      stage.context.globalAlpha = note && lines.length > BATCH ? 0.08 : Math.min(0.6, 0.08 + room / 12);
      for (let i = 0; i < lines.length; i += BATCH) stage.stroke(lines.slice(i, i + BATCH), COLOURS.wall, 1);
      stage.context.globalAlpha = 1;
      if (points.length <= BATCH) for (const point of points) stage.pin(point, "", COLOURS.blue, 5);
    },
    pick({ x, y }) {
      const gapTo = (node: number): number => (points[node].x - x) ** 2 + (points[node].y - y) ** 2;
      const place = points.reduce((best, _, node) => (gapTo(node) < gapTo(best) ? node : best), 0);
      return { place, pin: points[place], isWall: false };
    },
    lineOf: ({ nodes }) => Array.from(nodes, (node) => points[node]),
  };
}

export function sceneOf(map: Graph | Grid): Scene {
  return map instanceof Grid ? gridScene(map) : graphScene(map);
}
