// Places as they are typed and printed.
import { distance } from "fastest-levenshtein";
import { isWhole } from "../base/checks.js";
import { invalid, show } from "../base/errors.js";
import { type Graph, Grid, type Point, WayfareError } from "../index.js";
import { formatPoint } from "./terminal.js";
import { pointIn } from "./values.js";

export const PLACE_HELP = "a node's key, or x,y (on streets, longitude,latitude)";

/** A place of a flag or a file. */
export interface GivenPlace {
  /** Its id, or else the text that it was given as. */
  name: string;
  /** The flag, or the file and line, for messages. */
  where: string;
  at: number | Point;
}

export const placesOf = (given: GivenPlace[]): (number | Point)[] => given.map(({ at }) => at);
export const swapped = ({ x, y }: Point): Point => ({ x: y, y: x });
export const isOnGlobe = ({ x, y }: Point): boolean => Math.abs(x) <= 180 && Math.abs(y) <= 90;

export function hasCoordinates(map: Graph | Grid): boolean {
  return map.nodeCount > 0 && map.pointOf(0) !== undefined;
}

export function boundsOf(graph: Graph): { min: Point; max: Point } | undefined {
  if (!hasCoordinates(graph)) return undefined;
  const [min, max] = [{ ...graph.pointOf(0)! }, { ...graph.pointOf(0)! }];
  for (let node = 1; node < graph.nodeCount; node++) {
    const point = graph.pointOf(node)!;
    for (const axis of ["x", "y"] as const) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max };
}

/** A node as `parsePlace` takes it: a cell as `x,y`, and a graph's node by its key or, if it has none, its id. */
export function nameOf(map: Graph | Grid, node: number): string {
  return map instanceof Grid ? formatPoint(map.pointOf(node)) : (map.keyOf(node) ?? String(node));
}

/** On a graph, a key wins over whatever else the text might mean. A point is not checked. */
export function findPlace(map: Graph | Grid, text: string): number | Point | undefined {
  if (map instanceof Grid) return pointIn(text);
  const isId = /^\d+$/.test(text) && Number(text) < map.nodeCount && map.keyOf(Number(text)) === undefined;
  return map.nodeOf(text) ?? map.nodeOf(text.trim()) ?? (isId ? Number(text) : pointIn(text));
}

/** `where` is for messages. */
export function parsePlace(map: Graph | Grid, text: string, where: string): number | Point {
  const place = findPlace(map, text);
  if (place !== undefined) return typeof place === "number" ? place : checkPoint(map, place, where, text);
  if (map instanceof Grid) throw notACell(map, where, text);
  throw new WayfareError("invalid-input", `${where} ${show(text)} is no node's key${adviceOn(map, text.trim())}`);
}

export function checkPoint(map: Graph | Grid, point: Point, where: string, text = formatPoint(point)): Point {
  if (map instanceof Grid) {
    if (isWhole(point.x, 0, map.width - 1) && isWhole(point.y, 0, map.height - 1)) return point;
    throw notACell(map, where, text);
  }
  if (!hasCoordinates(map)) {
    const lack = map.nodeCount === 0 ? "is empty" : "has no coordinates to find a point by";
    throw new WayfareError("invalid-input", `${where} ${show(text)} is no node's key, and the graph ${lack}`);
  }
  if (!map.geographic || isOnGlobe(point)) return point;
  const { message } = invalid(where, "longitude,latitude in degrees, in that order", text);
  const advice = isOnGlobe(swapped(point)) ? `they look swapped, so write ${formatPoint(swapped(point))}` : undefined;
  throw new WayfareError("invalid-input", message, { advice });
}

function notACell({ width, height }: Grid, where: string, text: string): WayfareError {
  return invalid(where, `a cell x,y from 0,0 to ${width - 1},${height - 1}`, text);
}

/** Suggests the key that is fewest slips away, if one is near; else shows what places look like here. */
function adviceOn(graph: Graph, text: string): string {
  if (graph.nodeCount === 0) return "; the graph is empty";
  const typed = text.toLowerCase();
  let nearest: string | undefined;
  // Two swapped letters count as two slips.
  let fewest = Math.min(Math.max(2, Math.floor(typed.length / 3)), typed.length - 1) + 1;
  for (let node = 0; node < graph.nodeCount; node++) {
    const key = graph.keyOf(node);
    if (key === undefined || Math.abs(key.length - typed.length) >= fewest) continue;
    const slips = distance(typed, key.toLowerCase());
    if (slips < fewest) [nearest, fewest] = [key, slips];
  }
  if (nearest !== undefined) return `; did you mean ${show(nearest)}?`;
  const example = graph.keyOf(0);
  if (example !== undefined) return `; keys look like ${show(example)}`;
  return `; give ${hasCoordinates(graph) ? "x,y or " : ""}a node's id from 0 to ${graph.nodeCount - 1}`;
}
