// The units of a map's figures, where they can be known. They are told from the graph alone, so a save has the same.
import { metresBetween } from "../base/globe.js";
import { type Graph, Grid } from "../index.js";
import { formatNumber } from "./terminal.js";

export interface Units {
  distance?: "m";
  duration?: "s";
}

const SAMPLE_SIZE = 100;

/** A table may give lengths of its own, in any unit. Metres are near the length of an edge's line, unlike feet or km. */
function hasMetres(graph: Graph): boolean {
  const ratios: number[] = [];
  for (let edge = 0; edge < graph.edgeCount; edge += Math.ceil(graph.edgeCount / SAMPLE_SIZE)) {
    const { from, to, shape = [], length } = graph.getEdge(edge);
    const line = [graph.pointOf(from)!, ...shape, graph.pointOf(to)!];
    const metres = line.slice(1).reduce((sum, { x, y }, i) => sum + metresBetween(line[i].x, line[i].y, x, y), 0);
    if (metres > 0) ratios.push(length / metres);
  }
  return ratios.filter((ratio) => ratio > 0.9 && ratio < 2).length > ratios.length / 2;
}

/** A table's speeds may be in any unit too. Its nodes have keys, as those of an extract do, but its edges no "@id". */
function hasMetresPerSecond(graph: Graph): boolean {
  const isTable = graph.keyOf(0) !== undefined && graph.getEdge(0).properties?.["@id"] === undefined;
  return !isTable && graph.getColumn("speed").some((speed) => speed !== 1 && speed !== 0);
}

/** `undefined` if none is known. */
export function unitsOf(map: Graph | Grid): Units | undefined {
  if (map instanceof Grid || !map.geographic || !hasMetres(map)) return undefined;
  return { distance: "m", duration: hasMetresPerSecond(map) ? "s" : undefined };
}

export function formatDistance(distance: number, units: Units | undefined): string {
  if (!units?.distance) return formatNumber(distance);
  if (Math.round(distance) < 1000) return `${Math.round(distance)} m`;
  return `${(distance / 1000).toFixed(distance < 99_950 ? 1 : 0)} km`;
}

export function formatSeconds(seconds: number): string {
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Such as "1.2 km, 4 min". A duration whose unit is not known is left out. */
export function formatSpan({ distance, duration }: { distance: number; duration: number }, units?: Units): string {
  return formatDistance(distance, units) + (units?.duration ? `, ${formatSeconds(duration)}` : "");
}
