// Finds out whether the lines of GeoJSON have tags that the travel rules can read.
import { show, WayfareError } from "../../base/errors.js";
import { BY_ALLOW, type Doubts } from "../streets/doubts.js";
import type { Tags } from "../streets/tags.js";
import { kindsOf } from "../streets/travel.js";
import type { StreetOptions } from "../streets/ways.js";
import type { Feature } from "./lines.js";

/** Properties that say nothing of what kind of line it is, or that the rules read. */
const PLAIN_PROPERTY = /* @__PURE__ */ new RegExp(
  "^(@?id|fid|gid|ogc_fid|objectid|osm_?id|name|ref|description|note|length|shape_len\\w*|last_?update|timestamp|stroke.*|" +
    "lanes|width|lit|oneway|maxspeed|access|vehicle|motor_vehicle|motorcar|bicycle|foot|junction|surface|bridge|tunnel|layer)(:|$)",
  "i",
);

/**
 * How to find a line's rows in the table of speeds. Where some lines are streets, the others are rivers, railways and
 * the like. Where none is, all are taken as roads, unless their properties may say otherwise in words that are not known.
 */
export function schemaOf(
  features: readonly Feature[],
  tags: readonly Tags[],
  { allow, edge }: StreetOptions,
  doubts: Doubts,
): (tags: Tags) => readonly string[] {
  if (tags.some((own) => kindsOf(own).length > 0)) return kindsOf;
  for (const { name, properties } of features) {
    const unknown = Object.keys(properties).find((key) => (properties[key] ?? "") !== "" && !PLAIN_PROPERTY.test(key));
    if (unknown !== undefined && allow) return kindsOf;
    if (unknown !== undefined && !edge) {
      const problem = `In the GeoJSON, no line has a highway or fclass, and ${name} has the unknown property ${show(unknown)}`;
      const advice = "leave out travel, or pass an allow function that says which lines may be used";
      throw new WayfareError("parse", `${problem}, so it is not known who may use it`, { option: "travel", advice });
    }
  }
  for (const { name } of features)
    doubts.note("highway", "missing-value", name, "has no highway tag, so it is taken as a road", BY_ALLOW);
  return () => ["road"];
}
