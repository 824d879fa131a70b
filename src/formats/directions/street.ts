// What an edge's OpenStreetMap tags say to someone who follows directions.
import type { Stretch } from "../../records/itinerary.js";
import { tagsOf } from "../streets/tags.js";
import { namesOf } from "./names.js";

/** How much of a through road a street is. */
export const enum Rank {
  Path,
  Service,
  Local,
  Tertiary,
  Secondary,
  Primary,
  Trunk,
  Motorway,
}

const RANKS = /* @__PURE__ */ new Map([
  ["motorway", Rank.Motorway],
  ["trunk", Rank.Trunk],
  ["primary", Rank.Primary],
  ["secondary", Rank.Secondary],
  ["tertiary", Rank.Tertiary],
  ["service", Rank.Service],
  ["track", Rank.Service],
  ["footway", Rank.Path],
  ["cycleway", Rank.Path],
  ["bridleway", Rank.Path],
  ["path", Rank.Path],
  ["steps", Rank.Path],
  ["corridor", Rank.Path],
  ["platform", Rank.Path],
  ["elevator", Rank.Path],
]);

export interface Street {
  /** Several if the edge was merged from several ways. */
  names: string[];
  /** Its `highway` without "_link", or "ferry", "crossing", "sidewalk" or "". */
  kind: string;
  rank: Rank;
  isLink: boolean;
  isRing: boolean;
}

export function streetOf(properties: Stretch["properties"] = {}): Street {
  const tags = tagsOf(properties);
  const [highway = ""] = tags("highway");
  const base = highway.replace(/_link$/, "");
  const footway = tags("footway").find((value) => value === "crossing" || value === "sidewalk");
  return {
    names: namesOf(properties),
    kind: tags("route").includes("ferry") ? "ferry" : ((base === "footway" ? footway : undefined) ?? base),
    rank: RANKS.get(base) ?? Rank.Local,
    isLink: highway.endsWith("_link"),
    isRing: tags("junction").some((value) => value === "roundabout" || value === "circular"),
  };
}

export const isNamed = ({ names }: Street): boolean => names.length > 0;
export const isFerry = ({ kind }: Street): boolean => kind === "ferry";
export const isHighway = ({ rank, isLink }: Street): boolean => rank >= Rank.Trunk && !isLink;
export const shareAName = (a: Street, b: Street): boolean => a.names.some((name) => b.names.includes(name));
