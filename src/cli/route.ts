import type { Command } from "commander";
import { toGeoJson, toSvg } from "../formats/index.js";
import type { Graph, Grid, Path } from "../index.js";
import type { Invocation } from "./invocation.js";
import { whyNoPath } from "./no-path.js";
import { addOutputOptions, toJson } from "./output.js";
import { nameOf, parsePlaces, PLACE_HELP } from "./places.js";
import { addAlgorithmOption, addQueryOptions, prepareIfHpa, type QueryFlags, queryOf } from "./query.js";
import { type Answer, formatFacts, formatNumber, formatPoint } from "./terminal.js";
import { listOf, parseAmount, parseWhole } from "./values.js";

interface RouteFlags extends QueryFlags {
  from: string[];
  to: string[];
}

export function addRoute(program: Command, invocation: Invocation): void {
  const command = program
    .command("route")
    .summary("find a cheapest path")
    .description("Find a cheapest path. Exits with 0 if there is one, 1 if there is none and 2 for bad input.")
    .requiredOption("--from <place>", `${PLACE_HELP}; if repeated, the cheapest pair wins`, listOf(String))
    .requiredOption("--to <place>", "the same, for the target", listOf(String));
  addOutputOptions(command, "svg", "geojson");
  addQueryOptions(command);
  command
    .option("--closest", "if the target cannot be reached, go as near to it as possible")
    .option("--within <length>", "stop this near to the target, in a straight line", parseAmount)
    .option("--max-expanded <nodes>", "give up after expanding this many nodes", parseWhole)
    .option("--heuristic-weight <factor>", "for speed, allow this many times the least cost", parseAmount);
  addAlgorithmOption(command);
  invocation.onMap(command, route);
}

function route(map: Graph | Grid, flags: RouteFlags): Answer {
  const [from, to] = [parsePlaces(map, flags.from, "--from"), parsePlaces(map, flags.to, "--to")];
  const query = queryOf(map, flags);
  prepareIfHpa(map, query);
  const path = map.findPath(from, to, query);
  const { status, reason, partial, cost, distance, duration } = path;
  const yes = status === "found" || partial;

  const lines = (): string[] => {
    if (status === "found") return describe(map, path);
    const ends = `from ${flags.from.join(" or ")} to ${flags.to.join(" or ")}`;
    const verdict = `no path ${ends}${whyNoPath(map, from, to, query, path)}`;
    return partial ? [verdict, "this one gets closest:", ...describe(map, path)] : [verdict];
  };
  const json = (): object => {
    const { nodes, edges, keys, points } = path;
    return { status, reason, partial, cost, distance, duration, nodes: [...nodes], edges: [...edges], keys, points };
  };
  const files = { svg: () => toSvg(map, { paths: [path] }), geojson: () => toJson(toGeoJson(path)) };
  return { yes, lines, json, files };
}

function describe(map: Graph | Grid, path: Path): string[] {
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
