// Checks a query that has several paths as its answer.
import { unsupported } from "../../base/errors.js";
import type { Options } from "../../search/query.js";

/** Refuses the options that only make sense for one path. */
export function checkRoutesServe(options: Options, method: string): void {
  const { algorithm, closest, within, heuristicWeight, maxExpanded } = options;
  const forOnePath =
    (algorithm !== "auto" && `algorithm "${algorithm}"`) ||
    (closest && "closest") ||
    (within !== undefined && "within") ||
    (heuristicWeight > 1 && "heuristicWeight") ||
    (maxExpanded < Infinity && "maxExpanded");
  if (forOnePath) throw unsupported(`${forOnePath} steers the search for one path, and ${method} looks for several`);
}
