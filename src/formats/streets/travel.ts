// How a way is travelled, by its OpenStreetMap tags.
import { impliedAccessOf, isTooSmall, namesOf, onewayOf, type OnUnknown, permissionOf, type Side } from "./access.js";
import { secondsOf, speedLimitOf } from "./amounts.js";
import * as tables from "./tables.js";
import { Access, columnOf, Direction, rowOf, type Travel } from "./tables.js";
import { isSet, type Tags } from "./tags.js";

/** One direction of a way. */
export interface Lane {
  /** In metres a second. */
  speed: number;
  /** Whether it is only for getting to a place on it. */
  isLocal: boolean;
}

/** A direction that may not be taken has no lane. */
export interface Passage {
  forward: Lane | undefined;
  backward: Lane | undefined;
  isFerry: boolean;
  isUnderground: boolean;
  /** The seconds that a ferry takes for the whole way, if they are known. */
  duration: number | undefined;
}

/** The km/h in a metre a second. */
const KMH_IN_MS = 3.6;
const IGNORE: OnUnknown = () => {};

const isFerry = (tags: Tags): boolean => tags("route").some((route) => tables.ROUTES.includes(route));

/** A way's rows in the table of usual speeds. A river, a railway or a building has none. */
export function kindsOf(tags: Tags): readonly string[] {
  if (isFerry(tags)) return tags("route");
  const highways = tags("highway");
  if (highways.length > 0) return highways;
  return Object.entries(tables.WALKWAYS).flatMap(([tag, kind]) => (tags(tag).includes(kind) ? kind : []));
}

function isUnderground(tags: Tags): boolean {
  const isBelow = (tag: string): boolean => tags(tag).length > 0 && tags(tag).every((value) => Number(value) < 0);
  if (isSet(tags, "tunnel") && !tags("tunnel").includes("building_passage")) return true;
  if (tags("location").includes("underground") || tags("parking").includes("underground")) return true;
  return isBelow("level") || (isBelow("layer") && (isSet(tags, "covered") || isSet(tags, "indoor")));
}

/** Ways on different layers cross without meeting. */
export function layerOf(tags: Tags): number {
  return Number(tags("layer")[0]) || (isSet(tags, "bridge") ? 1 : isUnderground(tags) ? -1 : 0);
}

/** The most that a way's ground and state allow, in km/h. */
function topSpeedOf(tags: Tags, travel: Travel, onUnknown: OnUnknown): number {
  if (isTooSmall(tags, travel) || tags("construction").some((works) => !tables.SMALL_WORKS.includes(works))) return 0;
  let top = Infinity;
  for (const tag in tables.TOP_SPEEDS_OF_TAG) {
    for (const value of tags(tag)) {
      const row = rowOf(tables.TOP_SPEEDS_OF_TAG[tag], value);
      if (row) top = Math.min(top, columnOf(row, travel));
      else if (tag === "sac_scale") top = (onUnknown(tag, "so it is closed"), 0);
    }
  }
  return top;
}

/** In km/h. A limit may raise a car's usual speed, unless it is conditional or mere advice. */
function speedUnderLimits(
  tags: Tags,
  side: Side,
  kind: string,
  usual: number,
  top: number,
  onUnknown: OnUnknown,
): number {
  let most = speedLimitOf(tags("maxspeed:advisory")) ?? Infinity;
  for (const [plain, conditional] of namesOf("maxspeed", side)) {
    most = Math.min(most, speedLimitOf(tags(conditional)) ?? Infinity);
    const limit = speedLimitOf(tags(plain));
    if (limit === Infinity) return Math.min(most, top, rowOf(tables.FREE_SPEEDS, kind) ?? usual);
    if (limit !== undefined) return Math.min(most, top, limit);
    // Tables of features have 0 where there is no tag.
    if (top > usual && tags(plain).some((value) => Number(value) !== 0)) onUnknown(plain, "so it has the usual speed");
  }
  return Math.min(most, usual);
}

function speedOn(
  tags: Tags,
  kind: string,
  travel: Travel,
  side: Side,
  hasLeave: boolean,
  onUnknown: OnUnknown,
): number {
  const row = rowOf(tables.USUAL_SPEEDS, kind);
  const own = row ? columnOf(row, travel) : 0;
  if (own === 0 && !hasLeave) {
    if (!row) onUnknown("highway", "so it is left out");
    return 0;
  }
  const usual = own || columnOf(tables.SPEEDS_BY_LEAVE, travel);
  const carsTop = own === 0 ? tables.TOP_SPEED_BY_LEAVE : (rowOf(tables.TOP_SPEEDS, kind) ?? tables.TOP_SPEED);
  return speedUnderLimits(tags, side, kind, usual, travel === "car" ? carsTop : usual, onUnknown);
}

function laneOf(
  tags: Tags,
  kinds: readonly string[],
  travel: Travel,
  side: Side,
  onUnknown: OnUnknown,
): Lane | undefined {
  const permission = permissionOf(tags, travel, side, onUnknown);
  const access = Math.min(permission.access, permission.hasLeave ? Access.Open : impliedAccessOf(tags, travel));
  if (access === Access.Closed) return undefined;
  let speed = access === Access.Pushing ? tables.PUSHING_SPEED : Infinity;
  for (const kind of kinds) speed = Math.min(speed, speedOn(tags, kind, travel, side, permission.hasLeave, onUnknown));
  if (speed > 0) speed = Math.min(speed, topSpeedOf(tags, travel, onUnknown));
  return speed > 0 ? { speed: speed / KMH_IN_MS, isLocal: access === Access.Local } : undefined;
}

function passageWith(forward: Lane | undefined, backward: Lane | undefined, tags: Tags, onUnknown: OnUnknown): Passage {
  const [stated] = isFerry(tags) ? tags("duration") : [];
  const duration = stated === undefined ? undefined : secondsOf(stated);
  if (stated !== undefined && duration === undefined) onUnknown("duration", "so it has the usual speed");
  return { forward, backward, isFerry: isFerry(tags), isUnderground: isUnderground(tags), duration };
}

/** `undefined` if the way may not be taken in either direction. */
export function passageOf(
  tags: Tags,
  kinds: readonly string[],
  travel: Travel,
  onUnknown: OnUnknown,
): Passage | undefined {
  if (kinds.length === 0 || kinds.some((kind) => tables.NOT_THERE.includes(kind))) return undefined;
  const along = laneOf(tags, kinds, travel, tags.isQualified ? "forward" : "", onUnknown);
  const against = tags.isQualified ? laneOf(tags, kinds, travel, "backward", onUnknown) : along;
  const direction = along || against ? onewayOf(tags, travel, onUnknown) : Direction.Neither;
  const forward = direction & Direction.Along ? along : undefined;
  const backward = direction & Direction.Against ? against : undefined;
  return (forward ?? backward) && passageWith(forward, backward, tags, onUnknown);
}

/** For a way that the user allows against the rules. It keeps what they say of its speed and direction. */
export function passageByLeave(tags: Tags, kinds: readonly string[], travel: Travel): Passage {
  const direction = onewayOf(tags, travel, IGNORE) || Direction.Both;
  const top = topSpeedOf(tags, travel, IGNORE) || Infinity;
  const laneOn = (side: Side): Lane => ({
    speed: Math.min(top, speedOn(tags, kinds[0] ?? "", travel, side, true, IGNORE)) / KMH_IN_MS,
    isLocal: false,
  });
  const forward = direction & Direction.Along ? laneOn("forward") : undefined;
  return passageWith(forward, direction & Direction.Against ? laneOn("backward") : undefined, tags, IGNORE);
}
