// Decides what becomes of a way: by the travel rules, and then by the user's functions.
import { checkAmount, checkChoice, checkFields, checkFunction } from "../../base/checks.js";
import { invalid, WayfareError } from "../../base/errors.js";
import type { EdgeFields } from "../../index.js";
import { checkEdgeFields } from "../edge-fields.js";
import { directionOf } from "./access.js";
import type { Doubts } from "./doubts.js";
import { Direction, type Travel, TRAVELS } from "./tables.js";
import { type Properties, type Tags, valuesOf } from "./tags.js";
import { type Lane, type Passage, passageByLeave, passageOf } from "./travel.js";

/** The fields of a way's edges. `cost`, `length` and `columns` are for the whole way, and its edges share them by length. */
export interface GeoJsonEdge extends EdgeFields {
  /** True or 1 along the line, -1 against it, false or 0 in both directions. OpenStreetMap's words serve too. */
  oneway?: boolean | number | string | null;
  /** What differs against the direction of the line. */
  backward?: { speed?: number; cost?: number };
}

/** The options that `readOsm` and `readGeoJson` share. `Tags` is the type of a way's tags. */
export interface StreetOptions<Tags = Properties> {
  /** Follows OpenStreetMap's tags for this mode of travel. Costs are then seconds. */
  travel?: Travel;
  /** Overrules `travel` on whether a way may be used. `undefined` leaves the verdict as it is. */
  allow?: (tags: Tags, verdict: boolean) => boolean | undefined;
  /** Called once for each way that is allowed, with what `travel` has worked out. Its fields win, and `null` drops the way. */
  edge?: (tags: Tags, defaults: GeoJsonEdge) => GeoJsonEdge | null | undefined;
}

/** One direction of a way. */
export interface LaneFields extends EdgeFields {
  isLocal: boolean;
}

/** A way that `travel` and `allow` let through. */
export interface AllowedWay {
  /** For messages. */
  name: string;
  properties: Properties;
  /** Missing without `travel`. */
  passage: Passage | undefined;
}

/** A way that is kept. A direction that may not be taken has no fields. */
export interface Way extends AllowedWay {
  forward: LaneFields | undefined;
  backward: LaneFields | undefined;
}

export function checkStreetOptions({ travel, allow, edge }: StreetOptions<never>): void {
  if (travel !== undefined) checkChoice(travel, TRAVELS, "travel");
  if (edge !== undefined) checkFunction(edge, "edge");
  if (allow !== undefined) checkFunction(allow, "allow");
  if (allow && !travel)
    throw new WayfareError("invalid-input", "allow overrules travel, which is not set", { option: "travel" });
}

function defaultsOf({ forward, backward }: Passage): GeoJsonEdge {
  const { speed } = (forward ?? backward)!;
  return {
    speed,
    oneway: forward && backward ? false : forward ? true : -1,
    ...(backward && backward.speed !== speed && { backward: { speed: backward.speed } }),
  };
}

function checkOwn(given: GeoJsonEdge, name: string): GeoJsonEdge {
  const { backward } = checkEdgeFields(given, name, ["oneway", "backward"]);
  if (backward === undefined) return given;
  for (const [field, value] of Object.entries(checkFields(backward, ["speed", "cost"], `The backward of ${name}`)))
    if (value !== undefined) checkAmount(value, `The backward ${field} of ${name}`);
  return given;
}

function allowedDirectionOf({ oneway }: GeoJsonEdge, passage: Passage | undefined, name: string): Direction {
  if ((oneway ?? "") === "") {
    return passage
      ? (passage.forward ? Direction.Along : 0) | (passage.backward ? Direction.Against : 0)
      : Direction.Both;
  }
  const values = valuesOf(oneway);
  const direction = values.length > 0 ? directionOf(values) : undefined;
  if (direction === undefined) throw invalid(`The oneway of ${name}`, "true, false or -1", oneway);
  return direction;
}

function laneFieldsOf(own: GeoJsonEdge, lane: Lane | undefined, differing?: GeoJsonEdge["backward"]): LaneFields {
  const { length, modes, columns } = own;
  const [speed, cost] = [differing?.speed ?? own.speed ?? lane?.speed, differing?.cost ?? own.cost];
  return { cost, length, speed, modes, columns: columns && { ...columns }, isLocal: lane?.isLocal ?? false };
}

/** `kinds` are the way's rows in the table of speeds. Returns `undefined` if the way is left out. */
export function allowWay(
  { name, properties }: Omit<AllowedWay, "passage">,
  tags: Tags,
  kinds: readonly string[],
  { travel, allow }: StreetOptions,
  doubts: Doubts,
): AllowedWay | undefined {
  const passage = passageOf(tags, kinds, travel!, doubts.about("way", name, tags));
  if (!(allow?.(properties, passage !== undefined) ?? passage)) return undefined;
  return { name, properties, passage: passage ?? passageByLeave(tags, kinds, travel!) };
}

/** `measure` gives the metres of the whole way, or 0 if they are not known. Returns `undefined` if the way is dropped. */
export function completeWay(way: AllowedWay, measure: () => number, { edge }: StreetOptions): Way | undefined {
  const { name, properties, passage } = way;
  const { forward, backward, duration } = passage ?? {};
  const metres = duration === undefined ? 0 : measure();
  for (const lane of metres > 0 ? [forward, backward] : []) if (lane) lane.speed = metres / duration!;
  const given = edge?.(properties, passage ? defaultsOf(passage) : {});
  if (given === null) return undefined;
  const own = given === undefined ? {} : checkOwn(given, name);
  const direction = allowedDirectionOf(own, passage, name);
  if (direction === Direction.Neither) return undefined;
  return {
    name,
    properties,
    passage,
    forward: direction & Direction.Along ? laneFieldsOf(own, forward ?? backward) : undefined,
    backward: direction & Direction.Against ? laneFieldsOf(own, backward ?? forward, own.backward) : undefined,
  };
}
