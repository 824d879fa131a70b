import { checkAmount, checkFields, checkFiniteAmount, checkWhole, entriesOf } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import type { Profile } from "./types.js";

const FIELDS = ["weights", "maxSpeed", "modes", "terrain"];

/** The weights of a profile that has none. */
export const DEFAULT_WEIGHTS: Readonly<Record<string, number>> = { cost: 1 };

/** Accepts a mask in the signed form that bitwise operators give, too. */
function checkModes(value: unknown, where: string): number {
  return checkWhole(value, -(2 ** 31), 2 ** 32 - 1, where) >>> 0;
}

function checkWeights(weights: Readonly<Record<string, number>>): Record<string, number> {
  const entries = entriesOf(weights, "profile.weights").sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(
    entries.map(([name, weight]) => [name, checkFiniteAmount(weight, `profile.weights.${name}`)]),
  );
}

function checkFactors(factors: Readonly<Record<number, number>>): Record<number, number> {
  const checked: Record<number, number> = {};
  for (const [id, factor] of entriesOf(factors, "profile.terrain")) {
    if (id !== String(Number(id) & 255)) throw invalid("An id in profile.terrain", "a whole number from 0 to 255", id);
    checked[Number(id)] = checkAmount(factor, `profile.terrain[${id}]`);
  }
  return checked;
}

/** A checked copy, with its fields and names in a fixed order; `undefined` for a profile that says nothing. */
export function checkProfile(profile: Profile | undefined): Profile | undefined {
  if (profile === undefined) return undefined;
  const { weights, maxSpeed, modes, terrain } = checkFields(profile, FIELDS, "profile");
  if (weights === undefined && maxSpeed === undefined && modes === undefined && terrain === undefined) return undefined;
  return {
    weights: weights === undefined ? undefined : checkWeights(weights),
    maxSpeed: maxSpeed === undefined ? undefined : checkAmount(maxSpeed, "profile.maxSpeed"),
    modes: modes === undefined ? undefined : checkModes(modes, "profile.modes"),
    terrain: terrain === undefined ? undefined : checkFactors(terrain),
  };
}

/** Equal for checked profiles that mean the same. */
export function keyOfProfile(profile: Profile | undefined): string {
  if (!profile) return "";
  const { weights = DEFAULT_WEIGHTS, maxSpeed = Infinity, modes, terrain = {} } = profile;
  const weighted = Object.entries(weights).filter(([, weight]) => weight > 0);
  const factors = Object.entries(terrain).filter(([, factor]) => factor !== 1);
  const key = `${JSON.stringify(weighted)} ${maxSpeed} ${modes} ${factors.join(" ")}`;
  return key === '[["cost",1]] Infinity undefined ' ? "" : key;
}

/** 1 for no terrain. */
export const factorOf = (profile: Profile | undefined, terrain: number | undefined): number =>
  profile?.terrain?.[terrain!] ?? 1;

export function leastFactor(profile: Profile | undefined, terrains: Iterable<number>): number {
  let least = Infinity;
  for (const id of terrains) least = Math.min(least, factorOf(profile, id));
  return least;
}
