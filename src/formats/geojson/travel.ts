// Who may use a way, in which direction and how fast, by its OpenStreetMap tags. Speeds in the tables are km/h.
import { type Direction, directionOf, speedLimitOf, type Tags } from "./tags.js";

export type Travel = "car" | "bike" | "foot";
export const TRAVELS: readonly Travel[] = ["car", "bike", "foot"];

/** For each `highway`: the usual speed of a car, a bike and a walker, or 0 where they need explicit permission. */
const SPEEDS: Readonly<Record<string, readonly [number, number, number]>> = {
  motorway: [110, 0, 0],
  motorway_link: [60, 0, 0],
  trunk: [90, 15, 5],
  trunk_link: [50, 15, 5],
  primary: [60, 15, 5],
  primary_link: [40, 15, 5],
  secondary: [50, 15, 5],
  secondary_link: [40, 15, 5],
  tertiary: [40, 15, 5],
  tertiary_link: [30, 15, 5],
  unclassified: [30, 15, 5],
  residential: [30, 15, 5],
  road: [30, 15, 5],
  service: [15, 15, 5],
  living_street: [10, 10, 5],
  track: [15, 12, 5],
  cycleway: [0, 15, 5],
  path: [0, 12, 5],
  bridleway: [0, 0, 5],
  footway: [0, 0, 5],
  pedestrian: [0, 0, 5],
  corridor: [0, 0, 5],
  platform: [0, 0, 5],
  crossing: [0, 0, 5],
  elevator: [0, 0, 5],
  steps: [0, 0, 2.5],
};
const SPEEDS_BY_LEAVE = [10, 12, 5];
const NOT_THERE = ["proposed", "planned", "construction", "abandoned", "razed"];

/** The most specific tag comes first, and decides. */
const ACCESS_TAGS: Readonly<Record<Travel, readonly string[]>> = {
  car: ["motorcar", "motor_vehicle", "vehicle", "access"],
  bike: ["bicycle", "vehicle", "access"],
  foot: ["foot", "access"],
};
const BARRED = ["no", "false", "private", "agricultural", "forestry", "emergency", "military", "use_sidepath"];
const ALLOWED = ["yes", "true", "designated", "permissive", "destination"];

export function isKnownHighway(value: string): boolean {
  return Object.hasOwn(SPEEDS, value) || NOT_THERE.includes(value);
}

export function isKnownAccess(value: string): boolean {
  return BARRED.includes(value) || ALLOWED.includes(value);
}

/** The tag that decides who may use a way. */
export function accessTagOf(tags: Tags, travel: Travel): string {
  return ACCESS_TAGS[travel].find((name) => tags(name).length > 0) ?? "access";
}

function speedOf(tags: Tags, travel: Travel, highways: string[]): number {
  const tag = accessTagOf(tags, travel);
  const access = tags(tag);
  if (access.some((value) => BARRED.includes(value)) || highways.some((value) => NOT_THERE.includes(value))) return 0;

  const column = TRAVELS.indexOf(travel);
  const hasLeave = tag !== "access" && access.some((value) => ALLOWED.includes(value));
  let usual = Infinity;
  for (const highway of highways) {
    const speed = Object.hasOwn(SPEEDS, highway) ? SPEEDS[highway][column] : 0;
    usual = Math.min(usual, speed || (hasLeave ? SPEEDS_BY_LEAVE[column] : 0));
  }
  if (usual === 0) return 0;
  const limit = speedLimitOf(tags("maxspeed")) ?? usual;
  return travel === "car" ? limit : Math.min(limit, usual);
}

function onewayOf(tags: Tags, travel: Travel): Direction {
  if (travel === "foot") return directionOf(tags("oneway:foot")) ?? 0;
  const isImplied =
    tags("highway").includes("motorway") ||
    tags("junction").some((kind) => kind === "roundabout" || kind === "circular");
  const forBikes = travel === "bike" ? directionOf(tags("oneway:bicycle")) : undefined;
  return forBikes ?? directionOf(tags("oneway")) ?? (isImplied ? 1 : 0);
}

/**
 * How a way is travelled, in metres a second; `null` if it may not be. Among ways that have a `highway`, one without is
 * a river, a railway or the like; where none has, all are roads.
 */
export function travelOn(
  tags: Tags,
  travel: Travel,
  hasHighways: boolean,
): { speed: number; oneway: Direction } | null {
  const highways = hasHighways ? tags("highway") : ["road"];
  const speed = highways.length > 0 ? speedOf(tags, travel, highways) : 0;
  return speed > 0 ? { speed: speed / 3.6, oneway: onewayOf(tags, travel) } : null;
}
