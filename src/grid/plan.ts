// Which method answers a query on a grid.
import { unsupported } from "../base/errors.js";
import { whyNoSkipping } from "../search/choice.js";
import type { PathQuery } from "../search/query.js";
import type { Plan } from "../search/space.js";
import { filteredBy } from "./filter.js";
import type { GridPreparation, ScaledLandmarks } from "./preparation.js";
import type { GridStore } from "./store.js";

export type GridPlan = Plan<ScaledLandmarks>;

function whyNoJumps(store: GridStore, { to, options }: PathQuery): string | undefined {
  const { leastCost, greatestCost } = store.grid;
  if (typeof store.shape.moves === "string") return "it needs square cells, not hexes";
  if (leastCost < Infinity && leastCost !== greatestCost) return "it needs open cells that all cost the same";
  if (leastCost === 0) return "it needs cells that cost more than 0";
  if (to.length > 1) return "it needs a single target";
  const cause = store.irregularity ?? filteredBy(options);
  return cause ? `it cannot take ${cause} into account` : whyNoSkipping(options);
}

export function planOnGrid(
  store: GridStore,
  preparation: GridPreparation,
  query: PathQuery,
  watched: boolean,
): GridPlan {
  const { algorithm, profile, turnCost, closest, within } = query.options;
  if (watched && turnCost > 0)
    throw unsupported("createSearch shows one record for each cell, and turnCost needs one for each heading");
  if (algorithm === "dijkstra" || algorithm === "astar") return { method: algorithm };
  if (algorithm === "auto") {
    const method = watched || whyNoJumps(store, query) ? "astar" : "jps";
    // Landmarks know of the targets only, not of the cells near them.
    const endsAtTarget = within === undefined && (!closest || method === "jps");
    return { method, prepared: !watched && endsAtTarget ? preparation.landmarksFor(profile) : undefined };
  }
  if (algorithm !== "jps") throw unsupported(`"${algorithm}" is for graphs, and this map is a grid`);
  const obstacle = watched && closest ? "closest would take a second search" : whyNoJumps(store, query);
  if (obstacle) throw unsupported(`"jps" cannot serve: ${obstacle}`);
  return { method: algorithm };
}
