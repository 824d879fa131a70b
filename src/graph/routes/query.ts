// Checks a query that has several paths as its answer.
import { unsupported } from "../../base/errors.js";
import type { Options } from "../../search/query.js";
import type { GraphStore } from "../store.js";

/** Refuses turn rules, and the options that only make sense for one path. */
export function checkRoutesServe({ turns }: GraphStore, options: Options, method: string): void {
  if (turns.exist) throw unsupported(`${method} cannot obey turn rules, and this graph has some`);
  const { algorithm, closest, within, heuristicWeight, maxExpanded } = options;
  const forOnePath =
    (algorithm !== "auto" && `algorithm "${algorithm}"`) ||
    (closest && "closest") ||
    (within !== undefined && "within") ||
    (heuristicWeight > 1 && "heuristicWeight") ||
    (maxExpanded < Infinity && "maxExpanded");
  if (forOnePath) throw unsupported(`${forOnePath} steers the search for one path, and ${method} looks for several`);
}
