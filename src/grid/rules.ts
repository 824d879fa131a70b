// What a query's options mean on a grid.
import { invalid, unsupported } from "../base/errors.js";
import { directionOf, Layout, type RulesStruct } from "../kernel/generated/bindings.js";
import type { Options } from "../search/question.js";

export const TERRAIN_COUNT = 256;

export function checkServes(options: Options, layout: Layout): void {
  const { profile, heading } = options;
  const forGraphs =
    (profile?.weights && "profile.weights") ||
    (profile?.maxSpeed !== undefined && "profile.maxSpeed") ||
    (profile?.modes !== undefined && "profile.modes") ||
    (options.avoidEdges.length > 0 && "avoidEdges") ||
    (options.maxSnapDistance < Infinity && "maxSnapDistance");
  if (forGraphs) throw unsupported(`${forGraphs} is for graphs, and this map is a grid`);
  if (options.unitSize > 1 && layout >= Layout.HexRows) throw unsupported("unitSize is for square cells, not hexes");
  if (layout === Layout.Four && heading && heading.x !== 0 && heading.y !== 0) {
    throw invalid("heading", "a straight step on a grid with 4 moves", `{ x: ${heading.x}, y: ${heading.y} }`);
  }
}

/** The first option that makes a traveller differ from the plain one; `undefined` if none does. */
export function ownRuleOf({ profile, avoid, unitSize, turnCost }: Options): string | undefined {
  if (profile) return "a profile";
  return avoid.length > 0 ? "avoid" : unitSize > 1 ? "unitSize" : turnCost > 0 ? "turnCost" : undefined;
}

export function writeRules(rules: RulesStruct, { profile, avoid, unitSize, turnCost, heading }: Options): void {
  const factors = Object.entries(profile?.terrain ?? {});
  rules.hasFactors = factors.length > 0;
  if (rules.hasFactors) {
    const view = rules.factors.reserve(TERRAIN_COUNT).view.fill(1);
    for (const [id, factor] of factors) view[Number(id)] = factor;
  }
  rules.avoided.assign(avoid);
  rules.avoidedCount = avoid.length;
  rules.hasOwnWalls = avoid.length > 0 || unitSize > 1 || factors.some(([, factor]) => factor === Infinity);
  rules.unitSize = unitSize;
  rules.turnCost = turnCost;
  rules.heading = heading ? directionOf(heading.x, heading.y) : -1;
}
