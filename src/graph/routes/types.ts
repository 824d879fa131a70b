import type { Query } from "../../search/types.js";

/** The options of a query that has several paths as its answer. */
export type RoutesQuery = Pick<
  Query,
  "profile" | "avoid" | "avoidEdges" | "maxCost" | "maxSnapDistance" | "origin" | "destination"
>;

/** The options of `findAlternatives`. */
export interface AlternativesQuery extends RoutesQuery {
  /** The most paths to return, the cheapest included: from 1 to 100. The default is 3. */
  count?: number;
  /** 1 or more: a path may cost this many times as much as the cheapest. The default is 1.3. */
  maxStretch?: number;
  /** From 0 to 1: the share of its distance that a path may have in common with an earlier one. The default is 0.7. */
  maxOverlap?: number;
}
