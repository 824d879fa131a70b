// Which method answers a query on a grid.
import { unsupported } from "../base/errors.js";
import { heuristicWeightOf, whyNoSkipping } from "../search/choice.js";
import { extentOf, type Options, type PathQuery } from "../search/query.js";
import type { Plan } from "../search/space.js";
import type { Clusters } from "./clusters.js";
import type { Layers } from "./layers.js";
import type { GridPreparation, ScaledLandmarks } from "./preparation.js";
import type { GridStore } from "./store.js";

export type PreparedData = Partial<ScaledLandmarks> & { clusters?: Clusters };
export type GridPlan = Plan<PreparedData>;

export interface PlannedGrid {
  readonly store: GridStore;
  readonly layers: Layers;
  readonly preparation: GridPreparation;
}

/** Jumps lose to A* if more than this share of the open cells are irregular; to a weighted A*, far sooner. */
const MAX_IRREGULAR_SHARE = 0.65;
const MAX_IRREGULAR_SHARE_WEIGHTED = 0.02;
const SLOWDOWN_IF_ALL_IRREGULAR = 30;
/** Making jumps stop at one cell takes about as long as A* needs for this many cells. */
const CELLS_PER_STOP = 4;
/** With up to this many such cells, jumps are used however short the trip is. */
const FREE_STOPS = 64;
/** Up to this many cells between its ends, a trip is searched exactly. */
const SHORT_TRIP = 32;
const MAX_PAIRS = 2 ** 16;

/** The gap between the ranges of some sources and targets along one axis. */
function gapAlong({ from, to }: PathQuery, coordinateOf: (cell: number) => number): number {
  const [a, b] = [from, to].map((ends) => Int32Array.from(ends, ({ at }) => coordinateOf(at as number)).sort());
  return Math.max(a[0] - b.at(-1)!, b[0] - a.at(-1)!, 0);
}

/**
 * The least distance between a source and a target, in cells. With very many pairs, that between their bounding boxes.
 */
function spanOf(store: GridStore, query: PathQuery): number {
  const { from, to } = query;
  const { width } = store.shape;
  if (from.length * to.length > MAX_PAIRS) {
    return Math.max(
      gapAlong(query, (cell) => cell % width),
      gapAlong(query, (cell) => cell / width),
    );
  }
  let span = Infinity;
  for (const source of from) {
    for (const target of to) span = Math.min(span, store.stepsBetween(source.at as number, target.at as number));
  }
  return span;
}

function whyNoSpeedup(options: Options, watched: boolean): string | undefined {
  if (options.turnCost > 0) return "it cannot take turnCost into account";
  return watched && options.closest ? "closest would take a second search" : whyNoSkipping(options);
}

function whyNoJumps(store: GridStore, options: Options, watched: boolean): string | undefined {
  return typeof store.shape.moves === "string" ? "it needs square cells, not hexes" : whyNoSpeedup(options, watched);
}

function doJumpsPay({ store, layers }: PlannedGrid, query: PathQuery): boolean {
  const { to, options } = query;
  const { irregularShare, struct } = layers.of(options);
  const share = heuristicWeightOf(options) > 1 ? MAX_IRREGULAR_SHARE_WEIGHTED : MAX_IRREGULAR_SHARE;
  if (irregularShare > share) return false;
  const stops = options.avoid.length * (options.unitSize + 2) ** 2 + to.length * (extentOf(options) + 1) ** 2;
  return stops <= FREE_STOPS || stops * CELLS_PER_STOP <= Math.min(spanOf(store, query) ** 2, struct.openCount);
}

function planFastest(grid: PlannedGrid, query: PathQuery, watched: boolean): GridPlan {
  const { options } = query;
  const method = !watched && !whyNoJumps(grid.store, options, watched) && doJumpsPay(grid, query) ? "jps" : "astar";
  // Landmarks know of the targets only, not of the cells near them.
  const endsAtTarget = options.within === undefined && (!options.closest || method === "jps");
  const prepared = !watched && endsAtTarget ? grid.preparation.landmarksFor(options.profile) : undefined;
  const irregularShare = method === "jps" && !prepared ? grid.layers.of(options).irregularShare : 0;
  return { method, prepared, slowdown: 1 + SLOWDOWN_IF_ALL_IRREGULAR * irregularShare };
}

function planOnClusters(grid: PlannedGrid, query: PathQuery, watched: boolean): GridPlan {
  const { options } = query;
  const clusters = grid.preparation.clustersFor(options);
  const obstacle = !clusters
    ? 'the grid is not prepared for it with this profile and unitSize; call prepare({ algorithm: "hpa", profile, unitSize })'
    : watched && options.maxCost < Infinity
      ? "maxCost may take a second search"
      : whyNoSpeedup(options, watched);
  if (obstacle) throw unsupported(`"hpa" cannot serve: ${obstacle}`);
  if (spanOf(grid.store, query) > SHORT_TRIP) return { method: "hpa", prepared: { clusters }, isApproximate: true };
  return planFastest(grid, query, watched);
}

export function planOnGrid(grid: PlannedGrid, query: PathQuery, watched: boolean): GridPlan {
  const { options } = query;
  const { algorithm } = options;
  if (watched && options.turnCost > 0)
    throw unsupported("createSearch shows one record for each cell, and turnCost needs one for each heading");
  if (algorithm === "auto") return planFastest(grid, query, watched);
  if (algorithm === "dijkstra" || algorithm === "astar") return { method: algorithm };
  if (algorithm === "hpa") return planOnClusters(grid, query, watched);
  if (algorithm !== "jps") throw unsupported(`"${algorithm}" is for graphs, and this map is a grid`);
  const obstacle = whyNoJumps(grid.store, options, watched);
  if (obstacle) throw unsupported(`"jps" cannot serve: ${obstacle}`);
  return { method: algorithm };
}
