import { type Command, Option } from "commander";
import { toGeoJson, toSvg } from "../formats/index.js";
import { type Graph, Grid, WayfareError } from "../index.js";
import { toCsv } from "./csv.js";
import { shortFloat } from "./floats.js";
import type { Invocation } from "./invocation.js";
import { addOutputOptions, toJson } from "./output.js";
import { hasCoordinates, nameOf, parsePlaces, PLACE_HELP } from "./places.js";
import { addQueryOptions, type QueryFlags, queryOf } from "./query.js";
import { type Answer, formatFacts, formatNumber } from "./terminal.js";
import { listOf } from "./values.js";

interface ReachFlags extends QueryFlags {
  from?: string[];
  to?: string[];
}

export function addReach(program: Command, invocation: Invocation): void {
  const from = new Option("--from <place>", `${PLACE_HELP}; repeat for several`).argParser(listOf(String));
  const to = new Option("--to <place>", "instead, find all that can get here").argParser(listOf(String));
  const command = program
    .command("reach")
    .summary("find all that can be reached, and at what cost")
    .description("Find all that can be reached, and at what cost. Exits with 1 if nothing can.")
    .addOption(from.conflicts("footprint"))
    .addOption(to.conflicts("from"));
  addOutputOptions(command, "svg", "geojson", "csv");
  addQueryOptions(command);
  invocation.onMap(command, reach);
}

function reach(map: Graph | Grid, flags: ReachFlags): Answer {
  const texts = flags.from ?? flags.to;
  if (texts === undefined) throw new WayfareError("invalid-input", "reach needs --from or --to");
  const ends = parsePlaces(map, texts, flags.from ? "--from" : "--to");
  const query = queryOf(map, flags);
  const field = flags.from ? map.fieldFrom(ends, query) : map.fieldTo(ends, query);
  const { nodes, costs } = field;

  const hasKeys = !(map instanceof Grid) && map.nodeCount > 0 && map.keyOf(0) !== undefined;
  const rows = (): Record<string, string | number>[] =>
    Array.from(nodes, (node, index) => ({
      node,
      ...(hasKeys && { key: nameOf(map, node) }),
      ...map.pointOf(node),
      cost: shortFloat(costs[index]),
    }));
  const header = ["node", ...(hasKeys ? ["key"] : []), ...(hasCoordinates(map) ? ["x", "y"] : []), "cost"];
  const last = nodes.length - 1;

  return {
    // From a point on a long edge, a stretch may be reached that holds no node.
    yes: nodes.length > 0 || ends.some((end) => field.costAt(end) < Infinity),
    lines: () =>
      formatFacts({
        reached: `${nodes.length} of ${map.nodeCount} ${map instanceof Grid ? "cells" : "nodes"}`,
        farthest: last < 0 ? undefined : `${nameOf(map, nodes[last])} at cost ${formatNumber(costs[last])}`,
      }),
    json: () => ({ reached: rows() }),
    files: {
      svg: () => toSvg(map, { field }),
      geojson: () => toJson(toGeoJson(field)),
      csv: () => toCsv([header, ...rows().map((row) => header.map((name) => row[name]))]),
    },
  };
}
