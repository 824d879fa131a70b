import type { Command } from "commander";
import { Grid } from "../index.js";
import { loadMap, type MapOptions } from "./files.js";
import { addMapOptions, addQueryOptions, parsePlace, type QueryOptions } from "./options.js";
import { formatNumber, formatPoint, type Answer } from "./terminal.js";

interface RouteOptions extends MapOptions, QueryOptions {
  from: string;
  to: string;
}

export function addRoute(program: Command, reply: (answer: Answer) => void): void {
  const command = program
    .command("route")
    .summary("find a cheapest path")
    .description("Find a cheapest path. Exits with 0 if there is one, 1 if there is none and 2 for bad input.")
    .argument("<file>", "a Moving AI map or a DIMACS graph, plain or gzipped")
    .requiredOption("--from <place>", "x,y on a grid; a node's id in the file on a graph")
    .requiredOption("--to <place>", "the same, for the target")
    .action((file: string, options: RouteOptions) => reply(route(file, options)));
  addMapOptions(addQueryOptions(command));
}

function route(file: string, options: RouteOptions): Answer {
  const map = loadMap(file, options);
  try {
    const from = parsePlace(map, options.from, "--from");
    const to = parsePlace(map, options.to, "--to");
    const path = map.findPath(from, to, { algorithm: options.algorithm });
    if (path.status !== "found") return { yes: false, lines: [`no path from ${options.from} to ${options.to}`] };

    const stops = map instanceof Grid ? path.points.map(formatPoint) : path.keys;
    const lines = [
      `cost      ${formatNumber(path.cost)}`,
      `distance  ${formatNumber(path.distance)}`,
      `duration  ${formatNumber(path.duration)}`,
      `steps     ${stops.length - 1}`,
      `route     ${stops.join(" ")}`,
    ];
    return { yes: true, lines };
  } finally {
    map.dispose();
  }
}
