// Says why a query has no path, in terms of the command's flags.
import { type Graph, Grid, type Path, type Point, type Query } from "../index.js";

type Places = (number | Point)[];

function isWall(map: Graph | Grid, place: number | Point): boolean {
  return map instanceof Grid && typeof place !== "number" && map.getCost(place.x, place.y) === Infinity;
}

/** Names all that may block the places. A path may start on an avoided one. */
function whyBlocked(map: Graph | Grid, places: Places, flag: "--from" | "--to", query: Query): string {
  const wallCount = places.filter((place) => isWall(map, place)).length;
  if (wallCount === places.length) return `${flag} is a wall`;
  const causes = [
    wallCount > 0 && "a wall",
    Object.values(query.profile?.terrain ?? {}).includes(Infinity) && "--terrain",
    (query.unitSize ?? 1) > 1 && "--unit-size",
    flag === "--to" && query.avoid && "--avoid",
  ];
  return `${flag} is blocked by ${causes.filter(Boolean).join(" or ")}`;
}

function whyOffMap(flag: string, { maxSnapDistance }: Query): string {
  return `no usable edge is ${maxSnapDistance === undefined ? "near" : "within --max-snap-distance of"} ${flag}`;
}

function whyDisconnected(map: Graph | Grid, from: Places, to: Places): string {
  const components = new Set(from.map((place) => map.componentOf(place)));
  if (to.some((place) => components.has(map.componentOf(place)))) {
    return "they are connected, but one-way links or the options bar every way";
  }
  // An end may be a wall, which lies in none of the components that are listed.
  if ([...from, ...to].some((place) => isWall(map, place))) return "walls or the options bar every way";
  return 'they lie in different components, which "wayfare info" lists';
}

/** The end of the sentence "no path from A to B", for a path that was not found. */
export function whyNoPath(map: Graph | Grid, from: Places, to: Places, query: Query, path: Path): string {
  switch (path.reason) {
    case undefined:
      return path.status === "over-cost" ? " within --max-cost" : " within --max-expanded";
    case "start-blocked":
      return `: ${whyBlocked(map, from, "--from", query)}`;
    case "goal-blocked":
      return `: ${whyBlocked(map, to, "--to", query)}`;
    case "start-off-map":
      return `: ${whyOffMap("--from", query)}`;
    case "goal-off-map":
      return `: ${whyOffMap("--to", query)}`;
    case "disconnected":
      return `: ${whyDisconnected(map, from, to)}`;
  }
}
