// What `route` does on a navigation mesh.
import { toSvg } from "../../formats/index.js";
import { type Path, type Point, type Query, WayfareError } from "../../index.js";
import type { NavMesh } from "../../navmesh/index.js";
import type { LoadedMap, Warning } from "../load.js";
import type { RouteFlags } from "../route-flags.js";
import { type Answer, formatFacts, formatNumber } from "../terminal.js";
import { extentOf } from "./info.js";
import { formatMeshPoint, parseMeshPoint } from "./points.js";

/** One `--via`, or all that `--from` or `--to` gave. */
interface Stop {
  flag: string;
  name: string;
  points: Point[];
}

const UNSERVED =
  "alternatives geojson uTurnAtStops weights maxSpeed modes terrain unitSize footprint allowBlockedStart turnCost heading avoid avoidEdge within";
/** A point is far from the mesh at this share of the mesh's diagonal. */
const FAR_SHARE = 0.1;

const misuse = (message: string): WayfareError => new WayfareError("invalid-input", message);
const distanceBetween = (a: Point, b: Point): number =>
  Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? b.z ?? 0) - (b.z ?? 0));

export function meshRoute({ map, warnings }: LoadedMap<NavMesh>, flags: RouteFlags): Answer {
  const unserved = UNSERVED.split(" ").find((name) => name in flags);
  if (unserved)
    throw misuse(`--${unserved.replace(/[A-Z]/g, "-$&").toLowerCase()} does not apply to a navigation mesh`);
  const { algorithm, maxCost, maxExpanded, closest, heuristicWeight, maxSnapDistance, via } = flags;
  const query: Query = { algorithm, maxCost, maxExpanded, closest, heuristicWeight, maxSnapDistance };
  const stopOf = (flag: string, texts: string[]): Stop => ({
    flag,
    name: texts.join(" or "),
    points: texts.map((text) => parseMeshPoint(map, text, flag)),
  });
  const stops = [
    stopOf("--from", flags.from),
    ...(via ?? []).map((text) => stopOf("--via", [text])),
    stopOf("--to", flags.to),
  ];
  if (via && stops.some(({ points }) => points.length > 1))
    throw misuse("--via needs a single --from and a single --to");

  const route =
    via &&
    map.findRoute(
      stops.map(({ points }) => points[0]),
      query,
    );
  const path = route ?? map.findPath(stops[0].points, stops[1].points, query);
  const legs = route?.legs;
  if (maxSnapDistance === undefined) warnings.push(...farPointsOf(map, stops));

  const facts = (): string[] => [
    ...formatFacts({
      cost: formatNumber(path.cost),
      distance: formatNumber(path.distance),
      route: path.points.map(formatMeshPoint).join(" "),
    }),
    ...(legs ? [""] : []),
    ...(legs ?? []).map(
      (leg, i) => `leg ${i + 1}, ${stops[i].name} to ${stops[i + 1].name}: cost ${formatNumber(leg.cost)}`,
    ),
  ];
  const lines = (): string[] => {
    if (path.status === "found") return facts();
    const [from, to] = stops.slice(legs?.length ?? 0);
    const verdict = `no path from ${from.name} to ${to.name}${whyNoPath(path, from.flag, to.flag)}`;
    return path.partial ? [verdict, "this one gets closest:", ...facts()] : [verdict];
  };
  return {
    yes: path.status === "found" || path.partial,
    lines,
    json: () => ({ ...pathJson(path), legs: legs?.map(pathJson) }),
    files: { svg: () => toSvg(map, { paths: legs ?? [path] }) },
  };
}

function pathJson({ status, reason, partial, cost, distance, duration, nodes, edges, keys, points }: Path): object {
  return { status, reason, partial, cost, distance, duration, nodes: [...nodes], edges: [...edges], keys, points };
}

/** Any point snaps to the mesh, however far off it is. */
function farPointsOf(mesh: NavMesh, stops: Stop[]): Warning[] {
  const strays = stops
    .flatMap(({ flag, points }) =>
      points.map((point) => ({ flag, point, gap: distanceBetween(point, mesh.closestPoint(point)) })),
    )
    .filter(({ gap }) => gap > 0);
  const bounds = strays.length > 0 && extentOf(mesh).bounds;
  const far = bounds ? FAR_SHARE * distanceBetween(bounds.min, bounds.max) : Infinity;
  return strays
    .filter(({ gap }) => gap > far)
    .map(({ flag, point, gap }) => ({
      code: "far-point",
      message: `${flag} ${formatMeshPoint(point)} is ${formatNumber(gap)} from the mesh; limit that with --max-snap-distance`,
    }));
}

/** The end of the sentence "no path from A to B". */
function whyNoPath({ status, reason }: Path, from: string, to: string): string {
  if (reason === undefined) return status === "over-cost" ? " within --max-cost" : " within --max-expanded";
  if (reason === "disconnected") return ": they lie on parts of the mesh that are not joined";
  const flag = reason.startsWith("start") ? from : to;
  return reason.endsWith("blocked")
    ? `: ${flag} is just where walls touch`
    : `: no ground is within --max-snap-distance of ${flag}`;
}
