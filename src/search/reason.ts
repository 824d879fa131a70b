// Why a query has no path.
import type { Attempt } from "./attempt.js";
import { type Endpoint, endpointAt } from "./endpoints.js";
import type { End, PathQuery } from "./query.js";
import type { Reason } from "./types.js";

/** The reason if none of the endpoints of some sources, or of some targets, can be used. */
export function whyEmpty(ends: readonly End[], endpoints: readonly Endpoint[], areTargets: boolean): Reason {
  if (ends.length === 0) return "disconnected";
  const isOffMap = endpoints.length === 0 && ends.every(({ at }) => typeof at !== "number" && !at.onEdge);
  return `${areTargets ? "goal" : "start"}-${isOffMap ? "off-map" : "blocked"}`;
}

/** The attempt must have been loaded with the query. */
export function reasonOf({ space, roots, leaves, sources }: Attempt, { from, to, options }: PathQuery): Reason {
  const canStart = ({ node, ownCost }: Endpoint): boolean => ownCost < Infinity && space.allows(node, true);
  // An agent may stay on a source that it could not enter.
  const canEnd = (end: Endpoint): boolean =>
    canStart(end) && (!!end.part || space.allows(end.node, false) || !!endpointAt(sources, end.node));
  if (from.length > 0 && !roots.some(canStart)) return whyEmpty(from, roots, false);
  return options.within !== undefined || leaves.some(canEnd) ? "disconnected" : whyEmpty(to, leaves, true);
}
