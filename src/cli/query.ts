// The options that make up a query. Each is named for the library's own.
import { type Command, Option } from "commander";
import type { Algorithm, Graph, Grid, Profile, Query } from "../index.js";
import { gather } from "./gather.js";
import type { LoadedMap } from "./load.js";
import { placesOf } from "./places.js";
import { listOf, parseAmount, parsePairs, parseStep, parseWhole } from "./values.js";

export interface QueryFlags extends Profile, Omit<Query, "profile" | "avoid" | "avoidEdges"> {
  avoid?: string[];
  avoidEdge?: number[];
}

/** The keys of a record, so that the compiler reports an algorithm that is left out. */
const ALGORITHMS = Object.keys({
  auto: true,
  dijkstra: true,
  astar: true,
  bidirectional: true,
  jps: true,
  hierarchy: true,
  hpa: true,
} satisfies Record<Algorithm, true>);

export function addAlgorithmOption(command: Command): void {
  command.addOption(new Option("--algorithm <name>", "how to search (default: auto)").choices(ALGORITHMS));
}

export function addProfileOptions(command: Command): void {
  command
    .optionsGroup("Agent:")
    .option("--weights <name=weight,…>", "graphs: cost is this sum of length, duration, cost or columns", parsePairs)
    .option("--max-speed <speed>", "graphs: cap each edge's speed (streets: metres a second)", parseAmount)
    .option("--modes <mask>", "graphs: use only edges that share a bit with this", parseWhole)
    .option("--terrain <id=factor,…>", "grids: a factor on each terrain's cost; inf bars it", parsePairs);
}

export function addUnitSizeOption(command: Command): void {
  command.option("--unit-size <cells>", "grids: the unit covers a square of this many cells a side", parseWhole);
}

/** What every query takes. It leaves the "Search:" group of the help open for more. */
export function addQueryOptions(command: Command): void {
  addProfileOptions(command);
  addUnitSizeOption(command);
  command
    .option("--footprint", "grids: the unit meets a target with any cell that it covers")
    .option("--allow-blocked-start", "grids: the unit may step out of a start where it does not fit")
    .option("--turn-cost <cost>", "grids: added for each change of direction", parseAmount)
    .option("--heading <x,y>", "grids: the step that the unit faces at the start", parseStep)
    .optionsGroup("Search:")
    .option("--avoid <place>", "keep out of this place; repeat for more", listOf(String))
    .option("--avoid-edge <id>", "graphs: keep off this edge; repeat for more", listOf(parseWhole))
    .option("--max-cost <cost>", "go no farther than this cost", parseAmount)
    .option(
      "--max-snap-distance <length>",
      "how far a point may lie from a graph's edges, or from a mesh",
      parseAmount,
    );
}

export function profileOf({ weights, maxSpeed, modes, terrain }: Profile): Profile {
  return { weights, maxSpeed, modes, terrain };
}

export function queryOf(loaded: LoadedMap, flags: QueryFlags): Query {
  return {
    algorithm: flags.algorithm,
    profile: profileOf(flags),
    avoid: flags.avoid && placesOf(gather(loaded, { snap: "nearest" }, "--avoid", flags.avoid)),
    avoidEdges: flags.avoidEdge,
    maxCost: flags.maxCost,
    maxExpanded: flags.maxExpanded,
    closest: flags.closest,
    within: flags.within,
    heuristicWeight: flags.heuristicWeight,
    maxSnapDistance: flags.maxSnapDistance,
    unitSize: flags.unitSize,
    footprint: flags.footprint,
    allowBlockedStart: flags.allowBlockedStart,
    turnCost: flags.turnCost,
    heading: flags.heading,
  };
}

/** Builds the clusters that "hpa" needs, if the map lacks them. Loading a prepared save builds them too. */
export function prepareIfHpa(map: Graph | Grid, { algorithm, profile, unitSize }: Query): void {
  if (algorithm === "hpa") map.prepare({ algorithm, profile, unitSize });
}
