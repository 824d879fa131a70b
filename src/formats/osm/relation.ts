// What a Relation:restriction says to one kind of traveller.
import { ACCESS_TAGS, columnOf, type Travel } from "../streets/tables.js";
import { tagsOf } from "../streets/tags.js";
import type { OsmRelation } from "./elements.js";

/** The values of a relation's tags that bind a traveller, at some hours or at all. */
function rulesOf({ tags: own }: OsmRelation, travel: Travel): string[] {
  const tags = tagsOf(own);
  const vehicles = columnOf(ACCESS_TAGS, travel).slice(0, -1);
  const [type = "restriction"] = tags("type");
  const isFor = (vehicle: string): boolean => vehicles.includes(vehicle);
  if (!type.startsWith("restriction") || tags("except").some(isFor)) return [];
  const isGeneral = type === "restriction" ? travel !== "foot" : isFor(type.slice("restriction:".length));
  const rules: string[] = [];
  // The most specific tag decides, and conditional ones add to it.
  for (const key of [...vehicles.map((vehicle) => `restriction:${vehicle}`), ...(isGeneral ? ["restriction"] : [])]) {
    rules.push(...tags(`${key}:conditional`), ...tags(key));
    if (tags(key).length > 0) break;
  }
  return rules.filter((rule) => rule !== "none" && rule !== "give_way" && rule !== "stop" && !rule.endsWith("_on_red"));
}

export interface Restriction {
  name: string;
  rules: string[];
  /** The ids of the members in each role. */
  from: number[];
  to: number[];
  viaNodes: number[];
  viaWays: number[];
}

export function restrictionOf(relation: OsmRelation, travel: Travel): Restriction {
  const idsOf = (role: string, type: string): number[] => [
    ...new Set(relation.members.filter((member) => member.role === role && member.type === type).map(({ ref }) => ref)),
  ];
  const [from, to, viaWays] = ["from", "to", "via"].map((role) => idsOf(role, "way"));
  return {
    name: `relation ${relation.id}`,
    rules: rulesOf(relation, travel),
    from,
    to,
    viaWays,
    viaNodes: idsOf("via", "node"),
  };
}

export const waysOf = ({ from, to, viaWays }: Restriction): number[] => [...from, ...to, ...viaWays];
