// Decisions in English.
import { isFerry, shareAName, type Street } from "./street.js";
import type { Decision } from "./types.js";

const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/** What to call a street that has no name. */
const NOUNS = /* @__PURE__ */ new Map([
  ["service", "the service road"],
  ["track", "the track"],
  ["cycleway", "the cycle path"],
  ["footway", "the footpath"],
  ["path", "the path"],
  ["sidewalk", "the sidewalk"],
  ["crossing", "the crossing"],
  ["steps", "the steps"],
]);

export const nameOf = ({ names }: Street): string | undefined => names.join(" / ") || undefined;

function ordinal(count: number): string {
  const isTeen = Math.floor(count / 10) % 10 === 1;
  return `${count}${(!isTeen && ["th", "st", "nd", "rd"][count % 10]) || "th"}`;
}

const phrase = (word: string, noun: string | undefined): string => (noun === undefined ? "" : ` ${word} ${noun}`);
const ferryOf = (street: Street): string => `the ferry${nameOf(street) ? ` (${nameOf(street)})` : ""}`;

/** A leg of no length has no bearing. */
export function departureText(street: Street | undefined, bearing: number | undefined): string {
  if (!street || bearing === undefined) return "Depart";
  const noun = isFerry(street) ? ferryOf(street) : street.isRing ? "the roundabout" : nameOf(street);
  return `Head ${COMPASS[Math.round(bearing / 45) & 7]}${phrase("on", noun ?? NOUNS.get(street.kind))}`;
}

/** `stop` counts from 1, and is missing at the end of the path. */
export function arrivalText(stop: number | undefined, partial: boolean): string {
  if (stop !== undefined) return `Arrive at your ${ordinal(stop)} stop`;
  return partial ? "The route ends here, short of your destination" : "Arrive at your destination";
}

function turnText(modifier: string): string {
  if (modifier === "uturn") return "Make a U-turn";
  if (modifier === "straight") return "Go straight";
  return modifier.startsWith("slight") ? modifier.replace("slight", "Bear") : `Turn ${modifier}`;
}

/** The streets around a decision. */
interface Setting {
  from: Street;
  street: Street;
  /** Those that the decision before it and the one after it lead onto. */
  told: Street;
  next: Street;
}

/** For all but a departure and an arrival. */
export function decisionText(
  { type, modifier = "straight", exit }: Decision,
  { from, street, told, next }: Setting,
): string {
  const noun = nameOf(street) ?? (street.kind === from.kind ? undefined : NOUNS.get(street.kind));
  const onto = phrase(shareAName(told, street) && shareAName(from, street) ? "to stay on" : "onto", noun);
  const side = /left|right/.exec(modifier)?.[0];
  if (type === "roundabout") {
    if (exit === undefined) return "Enter the roundabout";
    return `At the roundabout, take the ${ordinal(exit)} exit${phrase("onto", noun)}`;
  }
  if (isFerry(street) && modifier !== "uturn") return `Take ${ferryOf(street)}`;
  if (isFerry(from) && !isFerry(street)) {
    return `Leave the ferry${type === "turn" ? ` and ${turnText(modifier).toLowerCase()}` : ""}${onto}`;
  }
  switch (type) {
    case "new name":
      return `Continue${side && !modifier.startsWith("slight") ? ` ${side}` : ""}${phrase("onto", noun)}`;
    case "fork":
      return `Keep ${side ?? "straight"} at the fork${onto}`;
    case "merge":
      return `Merge ${side}${phrase("onto", noun)}`;
    case "on ramp":
    case "off ramp": {
      const where = phrase("onto", noun) || phrase("toward", nameOf(next));
      return `Take the ${type === "on ramp" ? "ramp" : "exit"}${phrase("on the", side)}${where}`;
    }
    case "end of road":
      return `${turnText(modifier)} at the end of the road${onto}`;
    default:
      return `${turnText(modifier)}${onto}`;
  }
}
