// Isochrones are contours of the distance to what a field reaches. That distance is sampled on a lattice, tile by tile
// and only near the field's lines, so the work follows their length and not their extent.
import { AMOUNT, checkFields, checkList, isAmount } from "../../base/checks.js";
import { invalid, unsupported, WayfareError } from "../../base/errors.js";
import type { Field } from "../../index.js";
import { FIELD_FACTS, type FieldFacts } from "../../records/field-facts.js";
import { isField } from "../answers.js";
import { bufferOf, checkBuffer } from "./buffer.js";
import { contoursOf } from "./contours.js";
import { GLOBE } from "./globe.js";
import { PLANE } from "./plane.js";
import { polygonsOf } from "./polygons.js";
import { Reached } from "./reached.js";

/** How {@link toIsochrones} draws. */
export interface IsochroneOptions {
  /**
   * How far the polygons extend beyond what is reached: in metres on a geographic graph, and in the map's own units
   * elsewhere. It is 75 on streets and 0.75 on a grid, and otherwise follows the length of the edges.
   */
  buffer?: number;
}

/** One feature for each cost. It has no polygons if nothing is reached at that cost. */
export interface GeoJsonIsochrones {
  type: "FeatureCollection";
  features: {
    type: "Feature";
    geometry: { type: "MultiPolygon"; coordinates: [number, number][][][] };
    properties: { cost: number };
  }[];
}

const MAX_COSTS = 1000;

function checkCosts(costs: ArrayLike<number>, { maxCost, stoppedAt }: FieldFacts): number[] {
  if (checkList(costs, "costs").length > MAX_COSTS) {
    throw new WayfareError("limit", `${costs.length} costs are more than the ${MAX_COSTS} that toIsochrones takes`);
  }
  return Array.from(costs, (cost, i) => {
    if (!isAmount(cost)) throw invalid(`costs[${i}]`, AMOUNT, cost);
    if (cost > maxCost) throw invalid(`costs[${i}]`, `at most the field's maxCost of ${maxCost}`, cost);
    if (stoppedAt !== undefined && cost >= stoppedAt) {
      throw invalid(`costs[${i}]`, `below ${stoppedAt}, where until or maxExpanded stopped the field`, cost);
    }
    return cost + 0;
  });
}

/**
 * The area that a field reaches within each of some costs, in their order. The polygons are valid and may have holes,
 * and those of a lower cost lie within those of a higher one. No cost may be above the field's `maxCost`.
 */
export function toIsochrones(
  field: Field,
  costs: ArrayLike<number>,
  options: IsochroneOptions = {},
): GeoJsonIsochrones {
  if (!isField(field) || !(FIELD_FACTS in field)) throw invalid("What toIsochrones draws", "a field", field);
  const given = checkBuffer(checkFields(options, ["buffer"], "toIsochrones").buffer);
  const facts = (field[FIELD_FACTS] as () => FieldFacts)();
  if (!facts.surface) throw unsupported("toIsochrones needs a map whose nodes have coordinates");
  const checked = checkCosts(costs, facts);
  if (checked.length === 0) return { type: "FeatureCollection", features: [] };

  const bands = [...new Set(checked)].sort((a, b) => a - b);
  const space = facts.surface === "globe" ? GLOBE : PLANE;
  const reached = new Reached(space, field.lines, facts.ends, bands);
  const lattice = space.latticeOf(bufferOf(given, facts.surface, reached), reached);
  const contours = contoursOf(reached, lattice);
  return {
    type: "FeatureCollection",
    features: checked.map((cost) => ({
      type: "Feature",
      geometry: { type: "MultiPolygon", coordinates: polygonsOf(contours[bands.indexOf(cost)], lattice) },
      properties: { cost },
    })),
  };
}
