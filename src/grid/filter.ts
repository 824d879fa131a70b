// The query filter of a grid: what a query's options mean there.
import { invalid, unsupported } from "../base/errors.js";
import { directionOf, type GridFilterStruct } from "../kernel/generated/bindings.js";
import type { Options } from "../search/query.js";
import type { Moves } from "./types.js";

export const TERRAIN_COUNT = 256;

export function checkServes(options: Options, moves: Moves): void {
  const { profile, heading } = options;
  const forGraphs =
    (profile?.weights && "profile.weights") ||
    (profile?.maxSpeed !== undefined && "profile.maxSpeed") ||
    (profile?.modes !== undefined && "profile.modes") ||
    (options.avoidEdges.length > 0 && "avoidEdges") ||
    (options.maxSnapDistance < Infinity && "maxSnapDistance");
  if (forGraphs) throw unsupported(`${forGraphs} is for graphs, and this map is a grid`);
  if (options.unitSize > 1 && typeof moves === "string") throw unsupported("unitSize is for square cells, not hexes");
  if (moves === 4 && heading && heading.x !== 0 && heading.y !== 0) {
    throw invalid("heading", "a straight step on a grid with 4 moves", `{ x: ${heading.x}, y: ${heading.y} }`);
  }
}

/** The first option that calls for a filter; `undefined` if none does. */
export function filteredBy({ profile, avoid, unitSize, turnCost }: Options): string | undefined {
  if (profile) return "a profile";
  return avoid.length > 0 ? "avoid" : unitSize > 1 ? "unitSize" : turnCost > 0 ? "turnCost" : undefined;
}

export function writeFilter(filter: GridFilterStruct, { profile, avoid, unitSize, turnCost, heading }: Options): void {
  const factors = Object.entries(profile?.terrain ?? {});
  filter.hasFactors = factors.length > 0;
  if (filter.hasFactors) {
    const view = filter.factors.reserve(TERRAIN_COUNT).view.fill(1);
    for (const [id, factor] of factors) view[Number(id)] = factor;
  }
  filter.avoided.assign(avoid);
  filter.avoidedCount = avoid.length;
  filter.hasOwnWalls = avoid.length > 0 || unitSize > 1 || factors.some(([, factor]) => factor === Infinity);
  filter.unitSize = unitSize;
  filter.turnCost = turnCost;
  filter.headingBits = turnCost > 0 ? 3 : 0;
  filter.heading = heading ? directionOf(heading.x, heading.y) : -1;
}
