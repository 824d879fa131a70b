// What a field tells `toIsochrones` beyond its public members.

/** The method that gives a field's `FieldFacts`. It is a registered symbol, which every copy of the package shares. */
export const FIELD_FACTS: unique symbol = /* @__PURE__ */ Symbol.for("wayfare.fieldFacts");

/** What a map's points are: degrees, plain coordinates, or columns and rows. */
export type Surface = "globe" | "plane" | "grid";

export interface FieldFacts {
  /** `undefined` for a graph without coordinates. */
  surface: Surface | undefined;
  /** Where the field's own ends lie on the map, without those that are blocked. */
  ends: { point: { x: number; y: number }; cost: number }[];
  maxCost: number;
  /** If `until` or `maxExpanded` ended the search: the cost from which places may be missing. */
  stoppedAt: number | undefined;
}
