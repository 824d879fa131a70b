// Options that several subcommands take.
import { Option, type Command } from "commander";
import { invalid } from "../base/errors.js";
import { Grid, type Graph } from "../index.js";

type Query = NonNullable<Parameters<Graph["findPath"]>[2]>;

export type QueryOptions = Pick<Query, "algorithm">;

export function addQueryOptions(command: Command): Command {
  const algorithms = ["auto", "dijkstra", "astar", "bidirectional", "jps"];
  return command.addOption(new Option("--algorithm <name>", "how to search").choices(algorithms).default("auto"));
}

/** The options that `loadMap` takes. */
export function addMapOptions(command: Command): Command {
  const corners = new Option("--corners <rule>", "grids: when a diagonal may pass a wall beside it (default: never)");
  return command
    .option("--coordinates <file>", "DIMACS graphs: the .co file")
    .option("--geographic", "its coordinates are millionths of a degree")
    .option("--moves <moves>", "grids: 4 or 8 (default: 8)", (text) => (/^\d+$/.test(text) ? Number(text) : text))
    .addOption(corners.choices(["never", "one-wall", "always"]));
}

/** Reads the value of `flag` as a place: `x,y` on a grid, a node's key on a graph. */
export function parsePlace(map: Graph | Grid, text: string, flag: string): string | { x: number; y: number } {
  if (!(map instanceof Grid)) return text.trim();
  const match = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text);
  const [x, y] = [Number(match?.[1]), Number(match?.[2])];
  if (x < map.width && y < map.height) return { x, y };
  throw invalid(flag, `a cell x,y from 0,0 to ${map.width - 1},${map.height - 1}`, text);
}
