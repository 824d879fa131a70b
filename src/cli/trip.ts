// The paths that `route` has found, for people and as JSON.
import { directionsOf } from "../formats/index.js";
import { type Graph, Grid, type Path } from "../index.js";
import { hasCoordinates, nameOf } from "./places.js";
import { formatFacts, formatNumber, formatPoint, formatTable } from "./terminal.js";
import { formatSpan, type Units, unitsOf } from "./units.js";

export interface Trip {
  path: Path;
  /** With `--via`, from each stop to the next. */
  legs?: Path[];
  /** With `--alternatives`, the other routes. */
  alternatives?: Path[];
}

const hasDirections = (map: Graph | Grid): boolean => !(map instanceof Grid) && hasCoordinates(map);

function factsOf(map: Graph | Grid, path: Path): string[] {
  const byPoints = path.keys.length === 0 && path.points.length > 0;
  const stops = byPoints ? path.points.map(formatPoint) : Array.from(path.nodes, (node) => nameOf(map, node));
  return formatFacts({
    cost: formatNumber(path.cost),
    distance: formatNumber(path.distance),
    duration: formatNumber(path.duration),
    steps: path.steps.length,
    route: stops.map((stop) => (/[\s"]/.test(stop) ? JSON.stringify(stop) : stop)).join(" "),
  });
}

/** Such as "1.2 km, 4 min". The cost stands in for a time that is not known. */
function totalsOf(path: Path, units: Units | undefined): string {
  if (units?.duration) return formatSpan(path, units);
  return `${units ? "" : "distance "}${formatSpan(path, units)}, cost ${formatNumber(path.cost)}`;
}

function directionLines(path: Path, units: Units | undefined): string[] {
  const rows = directionsOf(path).map((maneuver) => [
    maneuver.type === "arrive" ? "" : formatSpan(maneuver, units),
    maneuver.text,
  ]);
  return formatTable(rows).map((line) => `  ${line}`);
}

/** `stops` are the names of the places that the legs join. */
export function tripLines(map: Graph | Grid, { path, legs, alternatives }: Trip, stops: string[]): string[] {
  const units = unitsOf(map);
  const section = (title: string, each: Path): string[] => [
    "",
    `${title}: ${totalsOf(each, units)}`,
    ...(hasDirections(map) ? directionLines(each, units) : factsOf(map, each).map((line) => `  ${line}`)),
  ];
  return [
    ...factsOf(map, path),
    ...(hasDirections(map) ? section("directions", path) : []),
    ...(legs ? [""] : []),
    ...(legs ?? []).map((leg, i) => `leg ${i + 1}, ${stops[i]} to ${stops[i + 1]}: ${totalsOf(leg, units)}`),
    ...(alternatives ?? []).flatMap((other, i) => section(`alternative ${i + 1}`, other)),
    ...(alternatives?.length === 0 ? ["", "no good alternative was found"] : []),
  ];
}

function pathJson(map: Graph | Grid, path: Path): object {
  const { status, reason, partial, cost, distance, duration, nodes, edges, keys, points, snaps } = path;
  return {
    ...{ status, reason, partial, cost, distance, duration, nodes: [...nodes], edges: [...edges], keys, points },
    snaps: snaps.start || snaps.end ? snaps : undefined,
    directions: hasDirections(map) ? directionsOf(path) : undefined,
  };
}

export function tripJson(map: Graph | Grid, { path, legs, alternatives }: Trip): object {
  return {
    ...pathJson(map, path),
    units: unitsOf(map),
    legs: legs?.map((leg) => pathJson(map, leg)),
    alternatives: alternatives?.map((other) => pathJson(map, other)),
  };
}
