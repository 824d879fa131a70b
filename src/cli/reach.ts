import { type Command, Option } from "commander";
import { toGeoJson, toIsochrones, toSvg } from "../formats/index.js";
import { Grid, WayfareError } from "../index.js";
import { toCsv } from "./csv.js";
import { shortFloat } from "./floats.js";
import { gather } from "./gather.js";
import type { Invocation } from "./invocation.js";
import type { LoadedMap } from "./load.js";
import { addOutputOptions, toJson } from "./output.js";
import { PLACE_FILE_HELP } from "./place-file.js";
import { hasCoordinates, nameOf, PLACE_HELP, placesOf } from "./places.js";
import { addQueryOptions, type QueryFlags, queryOf } from "./query.js";
import { type Answer, formatFacts, formatNumber, formatTable } from "./terminal.js";
import { commaListOf, listOf, parseAmount } from "./values.js";

interface ReachFlags extends QueryFlags {
  from?: string[];
  to?: string[];
  fromFile?: string;
  toFile?: string;
  bands?: number[];
  isochrones?: string;
  buffer?: number;
}

export function addReach(program: Command, invocation: Invocation): void {
  const from = new Option("--from <place>", `${PLACE_HELP}; repeat for several`).argParser(listOf(String));
  const to = new Option("--to <place>", "instead, find all that can get here").argParser(listOf(String));
  const command = program
    .command("reach")
    .summary("find all that can be reached, and at what cost")
    .description("Find all that can be reached, and at what cost. Exits with 1 if nothing can.")
    .addOption(from.conflicts("footprint"))
    .addOption(new Option("--from-file <file>", `more sources: ${PLACE_FILE_HELP}`).conflicts("footprint"))
    .addOption(to.conflicts(["from", "fromFile"]))
    .addOption(new Option("--to-file <file>", "more targets").conflicts(["from", "fromFile"]))
    .option("--bands <cost,…>", "count and outline what lies within each of these costs", commaListOf(parseAmount));
  addOutputOptions(command, "svg", "geojson", "isochrones", "csv");
  command.option("--buffer <length>", "how far --isochrones extend beyond the roads (on streets: 75 m)", parseAmount);
  addQueryOptions(command);
  invocation.onMap(command, (_map, flags: ReachFlags, loaded) => reach(loaded, flags));
}

/** Lowest first. */
function bandsOf({ bands, maxCost = Infinity, buffer, isochrones }: ReachFlags): number[] | undefined {
  if (buffer !== undefined && isochrones === undefined) {
    throw new WayfareError("invalid-input", "--buffer needs --isochrones");
  }
  const above = bands?.find((band) => band > maxCost);
  if (above !== undefined) throw new WayfareError("invalid-input", `the band ${above} is above --max-cost ${maxCost}`);
  return bands && [...bands].sort((a, b) => a - b);
}

/** Costs are float32, so 0.1 must count as within 0.1. */
function countWithin(costs: Float32Array, band: number): number {
  const most = Math.fround(band);
  return costs.reduce((count, cost) => count + Number(cost <= most), 0);
}

function reach(loaded: LoadedMap, flags: ReachFlags): Answer {
  const { map } = loaded;
  const bands = bandsOf(flags);
  const query = { ...queryOf(loaded, flags), maxCost: flags.maxCost ?? bands?.at(-1) };
  const isOutward = (flags.from ?? flags.fromFile) !== undefined;
  const file = flags.fromFile ?? flags.toFile;
  const given = gather(loaded, query, isOutward ? "--from" : "--to", flags.from ?? flags.to, file);
  if (given.length === 0) throw new WayfareError("invalid-input", "reach needs --from or --to, or a file of places");
  const ends = placesOf(given);
  const field = isOutward ? map.fieldFrom(ends, query) : map.fieldTo(ends, query);
  const { nodes, costs } = field;

  const hasKeys = !(map instanceof Grid) && map.nodeCount > 0 && map.keyOf(0) !== undefined;
  const rows = (): Record<string, string | number>[] =>
    Array.from(nodes, (node, index) => ({
      node,
      ...(hasKeys && { key: nameOf(map, node) }),
      ...map.pointOf(node),
      cost: shortFloat(costs[index]),
      ...(file !== undefined && { nearest: given[field.sourceAt(node)].name }),
    }));
  const header = ["node", ...(hasKeys ? ["key"] : []), ...(hasCoordinates(map) ? ["x", "y"] : []), "cost"];
  if (file !== undefined) header.push("nearest");
  const last = nodes.length - 1;
  const counts = bands?.map((cost) => ({ cost, count: countWithin(costs, cost) }));
  const noun = map instanceof Grid ? "cells" : "nodes";
  // The highest comes first, so that a web map paints the lower ones over it.
  const outlined = [...(bands ?? [query.maxCost ?? Infinity])].reverse();

  return {
    // From a point on a long edge, a stretch may be reached that holds no node.
    yes: nodes.length > 0 || ends.some((end) => field.costAt(end) < Infinity),
    lines: () => [
      ...formatFacts({
        reached: `${nodes.length} of ${map.nodeCount} ${noun}`,
        farthest: last < 0 ? undefined : `${nameOf(map, nodes[last])} at cost ${formatNumber(costs[last])}`,
      }),
      ...formatTable((counts ?? []).map(({ cost, count }) => [`within ${formatNumber(cost)}`, `${count} ${noun}`])),
    ],
    json: () => ({ reached: rows(), bands: counts }),
    files: {
      svg: () => toSvg(map, { field }),
      geojson: () => toJson(toGeoJson(field)),
      isochrones: () => toJson(toIsochrones(field, outlined, { buffer: flags.buffer })),
      csv: () => toCsv([header, ...rows().map((row) => header.map((name) => row[name]))]),
    },
  };
}
