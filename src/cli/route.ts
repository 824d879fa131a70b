import { type Command, Option } from "commander";
import { checkWhole } from "../base/checks.js";
import { toGeoJson, toSvg } from "../formats/index.js";
import { type Graph, Grid, type Query, WayfareError } from "../index.js";
import { gather } from "./gather.js";
import type { Invocation } from "./invocation.js";
import type { LoadedMap } from "./load.js";
import { meshRoute } from "./mesh/route.js";
import { whyNoPath } from "./no-path.js";
import { addOutputOptions, toJson } from "./output.js";
import { type GivenPlace, PLACE_HELP, placesOf } from "./places.js";
import { addAlgorithmOption, addQueryOptions, prepareIfHpa, queryOf } from "./query.js";
import type { RouteFlags } from "./route-flags.js";
import type { Answer } from "./terminal.js";
import { type Trip, tripJson, tripLines } from "./trip.js";
import { listOf, parseAmount, parseWhole } from "./values.js";

const MAX_ALTERNATIVES = 99;

export function addRoute(program: Command, invocation: Invocation): void {
  const via = new Option("--via <place>", "stop here on the way; repeat for more, in order")
    .argParser(listOf(String))
    .conflicts(["closest", "within"]);
  const alternatives = new Option("--alternatives [count]", "graphs: also find up to this many other good routes")
    .preset("2")
    .argParser(parseWhole)
    .conflicts(["via", "closest", "within", "maxExpanded", "heuristicWeight", "algorithm"]);
  const command = program
    .command("route")
    .summary("find a cheapest path, with directions")
    .description("Find a cheapest path. Exits with 0 if there is one, 1 if there is none and 2 for bad input.")
    .requiredOption(
      "--from <place>",
      `${PLACE_HELP}, or x,y,z on a mesh with heights; if repeated, the cheapest pair wins`,
      listOf(String),
    )
    .requiredOption("--to <place>", "the same, for the target", listOf(String))
    .addOption(via)
    .option("--u-turn-at-stops", "leave each --via in any direction, at no cost")
    .addOption(alternatives);
  addOutputOptions(command, "svg", "geojson");
  addQueryOptions(command);
  command
    .option("--closest", "if the target cannot be reached, go as near to it as possible")
    .option("--within <length>", "stop this near to the target, in a straight line", parseAmount)
    .option("--max-expanded <nodes>", "give up after expanding this many nodes", parseWhole)
    .option("--heuristic-weight <factor>", "for speed, allow this many times the least cost", parseAmount);
  addAlgorithmOption(command);
  invocation.onMap(command, (_map, flags: RouteFlags, loaded) => route(loaded, flags), meshRoute);
}

/** `stops` has the sources, each `--via` by itself, and the targets. */
function findTrip(map: Graph | Grid, stops: GivenPlace[][], query: Query, flags: RouteFlags): Trip {
  const misuse = (message: string): WayfareError => new WayfareError("invalid-input", message);
  if (flags.via) {
    if (stops.some((stop) => stop.length > 1)) throw misuse("--via needs a single --from and a single --to");
    const path = map.findRoute(placesOf(stops.flat()), { ...query, uTurnAtStops: flags.uTurnAtStops });
    return { path, legs: path.legs };
  }
  if (flags.uTurnAtStops) throw misuse("--u-turn-at-stops needs --via");
  const [from, to] = stops.map(placesOf);
  if (flags.alternatives === undefined) return { path: map.findPath(from, to, query) };

  if (map instanceof Grid) throw misuse("--alternatives is for graphs, and this map is a grid");
  const count = 1 + checkWhole(flags.alternatives, 0, MAX_ALTERNATIVES, "--alternatives");
  // An empty list does not say why there is no path.
  const [path = map.findPath(from, to, query), ...alternatives] = map.findAlternatives(from, to, { ...query, count });
  return { path, alternatives };
}

function route(loaded: LoadedMap, flags: RouteFlags): Answer {
  const { map } = loaded;
  const query = queryOf(loaded, flags);
  const stops = [
    gather(loaded, query, "--from", flags.from),
    ...gather(loaded, query, "--via", flags.via).map((stop) => [stop]),
    gather(loaded, query, "--to", flags.to),
  ];
  prepareIfHpa(map, query);
  const trip = findTrip(map, stops, query, flags);
  const { path, legs, alternatives } = trip;
  const names = stops.map((stop) => stop.map(({ name }) => name).join(" or "));

  const lines = (): string[] => {
    if (path.status === "found") return tripLines(map, trip, names);
    const leg = legs?.length ?? 0;
    const why = whyNoPath(map, stops[leg], stops[leg + 1], query, path);
    const verdict = `no path from ${names[leg]} to ${names[leg + 1]}${why}`;
    return path.partial ? [verdict, "this one gets closest:", ...tripLines(map, trip, names)] : [verdict];
  };
  const paths = [path, ...(alternatives ?? [])];
  const features = (): object[] => paths.map((each) => toGeoJson(each));
  return {
    yes: path.status === "found" || path.partial,
    lines,
    json: () => tripJson(map, trip),
    files: {
      // The cheapest is drawn last, so that it is whole where the others share its roads.
      svg: () => toSvg(map, { paths: legs ?? [...paths].reverse() }),
      geojson: () => toJson(alternatives ? { type: "FeatureCollection", features: features() } : toGeoJson(path)),
    },
  };
}
