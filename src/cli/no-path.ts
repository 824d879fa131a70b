// Says why a query has no path, in terms of the command's flags.
import { type Graph, Grid, type Path, type Query } from "../index.js";
import type { GivenPlace } from "./places.js";

function isWall(map: Graph | Grid, { at }: GivenPlace): boolean {
  return map instanceof Grid && typeof at !== "number" && map.getCost(at.x, at.y) === Infinity;
}

/** Names all that may block the places. A path may start on an avoided one. */
function whyBlocked(map: Graph | Grid, places: GivenPlace[], isTarget: boolean, query: Query): string {
  const flag = places[0].where;
  const wallCount = places.filter((place) => isWall(map, place)).length;
  if (wallCount === places.length) return `${flag} is a wall`;
  const causes = [
    wallCount > 0 && "a wall",
    Object.values(query.profile?.terrain ?? {}).includes(Infinity) && "--terrain",
    (query.unitSize ?? 1) > 1 && "--unit-size",
    isTarget && query.avoid && "--avoid",
  ];
  return `${flag} is blocked by ${causes.filter(Boolean).join(" or ")}`;
}

function whyOffMap(flag: string, { maxSnapDistance }: Query): string {
  return `no usable edge is ${maxSnapDistance === undefined ? "near" : "within --max-snap-distance of"} ${flag}`;
}

function whyDisconnected(map: Graph | Grid, from: GivenPlace[], to: GivenPlace[]): string {
  const components = new Set(from.map(({ at }) => map.componentOf(at)));
  if (to.some(({ at }) => components.has(map.componentOf(at)))) {
    return "they are connected, but one-way links or the options bar every way";
  }
  // An end may be a wall, which lies in none of the components that are listed.
  if ([...from, ...to].some((place) => isWall(map, place))) return "walls or the options bar every way";
  return 'they lie in different components, which "wayfare info" lists';
}

/** The end of the sentence "no path from A to B", for a path that was not found. */
export function whyNoPath(map: Graph | Grid, from: GivenPlace[], to: GivenPlace[], query: Query, path: Path): string {
  switch (path.reason) {
    case undefined:
      return path.status === "over-cost" ? " within --max-cost" : " within --max-expanded";
    case "start-blocked":
      return `: ${whyBlocked(map, from, false, query)}`;
    case "goal-blocked":
      return `: ${whyBlocked(map, to, true, query)}`;
    case "start-off-map":
      return `: ${whyOffMap(from[0].where, query)}`;
    case "goal-off-map":
      return `: ${whyOffMap(to[0].where, query)}`;
    case "disconnected":
      return `: ${whyDisconnected(map, from, to)}`;
  }
}
