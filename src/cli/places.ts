// Places as they are typed and printed.
import { distance } from "fastest-levenshtein";
import { isWhole } from "../base/checks.js";
import { invalid, show } from "../base/errors.js";
import { type Graph, Grid, type Point, WayfareError } from "../index.js";
import { formatPoint } from "./terminal.js";
import { pointIn } from "./values.js";

export const PLACE_HELP = "a node's key, or x,y";

export function hasCoordinates(map: Graph | Grid): boolean {
  return map.nodeCount > 0 && map.pointOf(0) !== undefined;
}

/** A node as `parsePlace` takes it: a cell as `x,y`, and a graph's node by its key or, if it has none, its id. */
export function nameOf(map: Graph | Grid, node: number): string {
  return map instanceof Grid ? formatPoint(map.pointOf(node)) : (map.keyOf(node) ?? String(node));
}

/** On a graph, a key wins over whatever else the text might mean. `where` is for messages. */
export function parsePlace(map: Graph | Grid, text: string, where: string): number | Point {
  const point = pointIn(text);
  if (map instanceof Grid) {
    if (point && isWhole(point.x, 0, map.width - 1) && isWhole(point.y, 0, map.height - 1)) return point;
    throw invalid(where, `a cell x,y from 0,0 to ${map.width - 1},${map.height - 1}`, text);
  }

  const node = map.nodeOf(text) ?? map.nodeOf(text.trim());
  if (node !== undefined) return node;
  if (/^\d+$/.test(text) && Number(text) < map.nodeCount && map.keyOf(Number(text)) === undefined) return Number(text);
  if (point && hasCoordinates(map)) {
    if (!map.geographic || (Math.abs(point.x) <= 180 && Math.abs(point.y) <= 90)) return point;
    throw invalid(where, "longitude,latitude in degrees, in that order", text);
  }
  const advice = point ? ", and the graph has no coordinates to find a point by" : adviceOn(map, text.trim());
  throw new WayfareError("invalid-input", `${where} ${show(text)} is no node's key${advice}`);
}

export function parsePlaces(map: Graph | Grid, texts: string[], where: string): (number | Point)[] {
  return texts.map((text) => parsePlace(map, text, where));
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
