// The costs between many places, by whichever method shares the most work.
import { WayfareError } from "../base/errors.js";
import { LargeMap } from "../base/large-map.js";
import { checkTotal } from "../base/limits.js";
import { MatrixRowStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { MapCore } from "./core.js";
import { RootsOnEdges } from "./edge-parts.js";
import type { Endpoint } from "./endpoints.js";
import { isSurelyWithin, withRounding } from "./max-cost.js";
import type { Location, Options, PathQuery } from "./query.js";
import type { Searcher } from "./searcher.js";
import type { Method } from "./space.js";

/** A gigabyte. */
const MAX_ENTRIES = 2 ** 28;
/** Expansions between two looks at whether a one-to-all search has reached all that it is for. */
const BATCH = 256;
/** A one-to-all search costs about as much as this many searches for one pair. */
const PAIRS_PER_TREE: Partial<Record<Method, number>> = { jps: 32, bidirectional: 4, astar: 3 };
/** The share by which an entry may be off for being stored as float32, twice if its places are points. */
const ENTRY_ROUNDING = 2 ** -23;

type NodeMatrix = (sources: readonly number[], targets: readonly number[]) => Float32Array;

const pairOf = (from: Location, to: Location, options: Options): PathQuery => ({
  from: [{ at: from, cost: 0 }],
  to: [{ at: to, cost: 0 }],
  options,
});

/** Runs a one-to-all search until it has reached all the nodes of a row that it may reach. */
function fillRow(searcher: Searcher, row: MatrixRowStruct, mayReach: (index: number) => boolean): void {
  let hasEnded = searcher.run(0);
  row.knownCount = 0;
  for (;;) {
    searcher.space.readRow(row, hasEnded);
    if (row.knownCount === row.count) return;
    if (mayReach(row.knownCount)) hasEnded = searcher.run(BATCH);
    else row.costs.view[row.knownCount++] = Infinity;
  }
}

/** Runs a one-to-all search from each node on the side that has fewer. */
function byTrees(
  core: MapCore,
  sources: readonly number[],
  targets: readonly number[],
  options: Options,
): Float32Array {
  const { searcher } = core;
  const reversed = targets.length < sources.length && !options.heading;
  const [roots, leaves] = reversed ? [targets, sources] : [sources, targets];
  const costs = new Float32Array(sources.length * targets.length);
  Arena.scoped((arena) => {
    const row = new MatrixRowStruct(arena);
    row.nodes.assign(leaves);
    row.costs.resize((row.count = leaves.length));
    roots.forEach((root, i) => {
      searcher.start(pairOf(root, root, options), reversed ? "field-to" : "field-from");
      const mayReach = (leaf: number): boolean => {
        const [source, target] = reversed ? [leaf, root] : [root, leaf];
        return core.engine.connectivity.mayJoin([{ node: source }], [{ node: target }], options);
      };
      fillRow(searcher, row, (index) => mayReach(leaves[index]));
      const { view } = row.costs;
      view.forEach(checkTotal);
      if (reversed) view.forEach((cost, k) => (costs[k * targets.length + i] = cost));
      else costs.set(view, i * targets.length);
    });
  });
  return costs;
}

export function checkMatrixSize(rows: number, columns: number): void {
  if (rows * columns <= MAX_ENTRIES) return;
  throw new WayfareError(
    "limit",
    `A matrix of ${rows} × ${columns} has more than ${MAX_ENTRIES} entries; ask for it in blocks`,
  );
}

/** The nodes of some lists of endpoints, each once, and for each endpoint its index among them. */
function numberNodes(lists: readonly Endpoint[][]): { nodes: number[]; indexes: number[][] } {
  const indexOf = new LargeMap<number, number>();
  for (const { node } of lists.flat()) if (!indexOf.has(node)) indexOf.set(node, indexOf.size);
  return { nodes: [...indexOf.keys()], indexes: lists.map((list) => list.map(({ node }) => indexOf.get(node)!)) };
}

/** Fills a matrix whose places may be points, from one between the nodes that they lead to. */
function byEndpoints(
  starts: readonly Endpoint[][],
  ends: readonly Endpoint[][],
  betweenNodes: NodeMatrix,
): Float32Array {
  const [rows, columns] = [numberNodes(starts), numberNodes(ends)];
  const between = betweenNodes(rows.nodes, columns.nodes);
  const costs = new Float32Array(starts.length * ends.length);
  starts.forEach((sources, row) => {
    const onEdges = RootsOnEdges.of(sources, false);
    ends.forEach((targets, column) => {
      let least = onEdges?.cheapestPath(targets)?.cost ?? Infinity;
      for (let i = 0; i < sources.length; i++) {
        const first = rows.indexes[row][i] * columns.nodes.length;
        for (let k = 0; k < targets.length; k++) {
          least = Math.min(least, sources[i].cost + between[first + columns.indexes[column][k]] + targets[k].cost);
        }
      }
      costs[row * ends.length + column] = least;
    });
  });
  return costs;
}

const areNodes = (locations: readonly Location[]): locations is number[] =>
  locations.every((at) => typeof at === "number");

export function matrixOf(
  core: MapCore,
  sources: readonly Location[],
  targets: readonly Location[],
  options: Options,
): Float32Array {
  checkMatrixSize(sources.length, targets.length);
  if (sources.length === 0 || targets.length === 0) return new Float32Array(0);
  const { engine, places, searcher } = core;
  const byPair = (entry: number): number => {
    const pair = pairOf(sources[Math.floor(entry / targets.length)], targets[entry % targets.length], options);
    return searcher.answer(pair, "cost").cost();
  };

  const plan = engine.plan(pairOf(sources[0], targets[0], options), false);
  const { algorithm, closest, within, maxExpanded, maxCost } = options;
  const isWorthSharing =
    algorithm === "auto" &&
    Math.max(sources.length, targets.length) > (PAIRS_PER_TREE[plan.method] ?? 0) / (plan.slowdown ?? 1);
  const shares = isWorthSharing || plan.method === "dijkstra" || plan.method === "hierarchy";
  if (!shares || closest || within !== undefined || maxExpanded < Infinity) {
    return new Float32Array(sources.length * targets.length).map((_, entry) => byPair(entry));
  }

  const betweenNodes: NodeMatrix = (from, to) =>
    engine.matrixOf?.(plan, from, to) ?? byTrees(core, from, to, { ...options, footprint: false });
  const endpointsOf = (locations: readonly Location[], areTargets: boolean): Endpoint[][] =>
    locations.map((at) => places.endpointsOf([{ at, cost: 0 }], options, areTargets));
  const costs =
    areNodes(sources) && areNodes(targets) && !options.footprint
      ? betweenNodes(sources, targets)
      : byEndpoints(endpointsOf(sources, false), endpointsOf(targets, true), betweenNodes);
  if (maxCost === Infinity) return costs;
  // A method that cannot avoid anything for one pair may still have filled the matrix.
  const unhindered = engine.plan(pairOf(sources[0], targets[0], { ...options, avoid: [], avoidEdges: [] }), false);
  const rounding = ENTRY_ROUNDING + (plan.rounding ?? unhindered.rounding ?? 0);
  const limit = withRounding(maxCost, rounding);
  return costs.map((cost, entry) =>
    cost > limit ? Infinity : isSurelyWithin(cost, maxCost, rounding) ? cost : byPair(entry),
  );
}
