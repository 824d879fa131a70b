// Any point snaps to some edge, however far off it is. This finds the points for which that is unlikely to be meant.
import { WayfareError } from "../base/errors.js";
import { andMore } from "../base/warnings.js";
import type { Graph, Point, Query } from "../index.js";
import type { Warning } from "./load.js";
import { boundsOf, type GivenPlace, isOnGlobe, swapped } from "./places.js";
import { formatPoint } from "./terminal.js";
import { formatDistance } from "./units.js";

const FAR_METRES = 250;
/** On a plane, which has no unit, far is this share of the map's diagonal. */
const FAR_SHARE = 0.1;
/** A point may be swapped if it is this many times as far as "far", and swapping brings it this many times nearer. */
const [VERY_FAR, NEARER] = [40, 20];

interface Stray extends GivenPlace {
  at: Point;
  distance: number;
}

function farDistanceOf(graph: Graph): number {
  if (graph.geographic) return FAR_METRES;
  const { min, max } = boundsOf(graph)!;
  return FAR_SHARE * Math.hypot(max.x - min.x, max.y - min.y);
}

/**
 * Refuses points whose coordinates look swapped, and gives one warning for those that are far from any edge. With
 * `maxSnapDistance` the user has said what is too far, and nothing is refused.
 */
export function checkFarPoints(graph: Graph, places: GivenPlace[], query: Query): Warning[] {
  if (places.every(({ at }) => typeof at === "number")) return [];
  const { profile, avoid, avoidEdges, maxSnapDistance } = query;
  const distanceOf = (point: Point, snap = query.snap): number | undefined =>
    graph.snap(point, { profile, avoid, avoidEdges, snap })?.distance;
  const far = farDistanceOf(graph);
  const strays = places.flatMap(({ at, ...given }): Stray[] => {
    if (typeof at === "number") return [];
    const distance = distanceOf(at);
    return distance === undefined ? [] : [{ ...given, at, distance }];
  });

  const [road, axes] = graph.geographic ? ["road", "longitude and latitude"] : ["edge", "x and y"];
  const lengthOf = (distance: number): string => formatDistance(distance, graph.geographic ? { distance: "m" } : {});
  const tell = ([{ where, at, distance }, ...more]: Stray[], from = `any ${road}`): string =>
    `${where} ${formatPoint(at)}${andMore(more.length + 1)} is ${lengthOf(distance)} from ${from}`;

  const turned = strays.filter(({ at, distance }) => {
    if (distance <= VERY_FAR * far || (graph.geographic && !isOnGlobe(swapped(at)))) return false;
    return distanceOf(swapped(at))! * NEARER < distance;
  });
  if (turned.length > 0) {
    const message = `${tell(turned)}: ${axes} look swapped; write ${formatPoint(swapped(turned[0].at))}`;
    if (maxSnapDistance === undefined) throw new WayfareError("invalid-input", message);
    return [{ code: "swapped-point", message }];
  }

  const limit = maxSnapDistance ?? far;
  const distant = strays.filter(({ distance }) => distance > limit).sort((a, b) => b.distance - a.distance);
  if (distant.length === 0) return [];
  const isBesideScrap = distanceOf(distant[0].at, "nearest")! < distant[0].distance;
  const outcome =
    maxSnapDistance === undefined
      ? "give --max-snap-distance to say how far a point may move"
      : "that is beyond --max-snap-distance";
  const problem = tell(distant, isBesideScrap ? `any ${road} that is joined to the rest` : undefined);
  return [{ code: "far-point", message: `${problem}; ${outcome}` }];
}
