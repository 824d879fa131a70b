// The costs, distances or durations between many places, by whichever method shares the most work.
import { checkChoice } from "../base/checks.js";
import { WayfareError } from "../base/errors.js";
import { LargeMap } from "../base/large-map.js";
import { checkTotal } from "../base/limits.js";
import { MatrixRowStruct } from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { NarrowedQuery } from "./attempt.js";
import type { NodeCore } from "./core.js";
import { RootsOnEdges } from "./edge-parts.js";
import { type EdgePart, type Endpoint, idOf } from "./endpoints.js";
import { isSurelyWithin, withRounding } from "./max-cost.js";
import type { Places } from "./places.js";
import { checkOptions, type Location, OPTION_NAMES, type Options, type PathQuery, type QueryChecker } from "./query.js";
import type { Searcher } from "./searcher.js";
import type { Matrices, Method } from "./space.js";
import type { MatrixQuery, Measure } from "./trip-types.js";

/** A gigabyte. */
const MAX_ENTRIES = 2 ** 28;
/** Expansions between two looks at whether a one-to-all search has reached all that it is for. */
const BATCH = 256;
/** A one-to-all search costs about as much as this many searches for one pair. */
const PAIRS_PER_TREE: Partial<Record<Method, number>> = { jps: 32, bidirectional: 4, astar: 3 };
/** The share by which an entry may be off for being stored as float32, twice if its places are points. */
const ENTRY_ROUNDING = 2 ** -23;

type NodeMatrix = (sources: readonly number[], targets: readonly number[]) => Matrices;

export function checkMatrixQuery(map: QueryChecker, query: MatrixQuery | undefined): [Options, Measure] {
  const options = checkOptions(map, query, [...OPTION_NAMES, "measure"]);
  const { measure = "cost" } = query ?? {};
  return [options, checkChoice<Measure>(measure, ["cost", "distance", "duration"], "measure")];
}

function emptyMatrices(length: number, measure: Measure): Matrices {
  const costs = new Float32Array(length);
  return [costs, measure === "cost" ? costs : new Float32Array(length)];
}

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

/** Runs a one-to-all search from each node, or under turn rules each state, on the side that has fewer. */
function byTrees(
  core: NodeCore,
  sources: readonly number[],
  targets: readonly number[],
  options: Options,
  measure: Measure,
): Matrices {
  const { searcher } = core;
  const hasStates = core.places.layout !== undefined;
  const nodeOf = (id: number): number => (hasStates ? searcher.space.nodeOf!(id) : id);
  const reversed = targets.length < sources.length && !options.heading;
  const [roots, leaves] = reversed ? [targets, sources] : [sources, targets];
  const matrices = emptyMatrices(sources.length * targets.length, measure);
  Arena.scoped((arena) => {
    const row = new MatrixRowStruct(arena);
    row.nodes.assign(leaves);
    row.costs.resize((row.count = leaves.length));
    row.measures.resize(row.count);
    roots.forEach((root, i) => {
      const query: NarrowedQuery = {
        ...pairOf(nodeOf(root), nodeOf(root), options),
        rootState: hasStates ? root : undefined,
      };
      searcher.start(query, reversed ? "field-to" : "field-from");
      const mayReach = (leaf: number): boolean => {
        const [source, target] = reversed ? [leaf, root] : [root, leaf];
        return core.engine.connectivity.mayJoin([{ node: nodeOf(source) }], [{ node: nodeOf(target) }], options);
      };
      fillRow(searcher, row, (index) => mayReach(leaves[index]));
      const copy = (view: Float32Array, into: Float32Array): void => {
        if (reversed) view.forEach((value, k) => (into[k * targets.length + i] = value));
        else into.set(view, i * targets.length);
      };
      row.costs.view.forEach(checkTotal);
      copy(row.costs.view, matrices[0]);
      if (measure === "cost") return;
      searcher.space.measureRow(row, measure === "duration");
      copy(row.measures.view, matrices[1]);
    });
  });
  return matrices;
}

export function checkMatrixSize(rows: number, columns: number): void {
  if (rows * columns <= MAX_ENTRIES) return;
  throw new WayfareError(
    "limit",
    `A matrix of ${rows} × ${columns} has more than ${MAX_ENTRIES} entries; ask for it in blocks`,
  );
}

/** The ids of some lists of endpoints, each once, and for each endpoint its index among them. */
function numberNodes(lists: readonly Endpoint[][]): { nodes: number[]; indexes: number[][] } {
  const indexOf = new LargeMap<number, number>();
  for (const id of lists.flat().map(idOf)) if (!indexOf.has(id)) indexOf.set(id, indexOf.size);
  return {
    nodes: [...indexOf.keys()],
    indexes: lists.map((list) => list.map((endpoint) => indexOf.get(idOf(endpoint))!)),
  };
}

/** Fills a matrix whose places may be points, from one between the nodes that they lead to. */
function byEndpoints(
  starts: readonly Endpoint[][],
  ends: readonly Endpoint[][],
  betweenNodes: NodeMatrix,
  measure: Measure,
): Matrices {
  const [rows, columns] = [numberNodes(starts), numberNodes(ends)];
  const [between, measuresBetween] = betweenNodes(rows.nodes, columns.nodes);
  const [costs, measures] = emptyMatrices(starts.length * ends.length, measure);
  const isMeasured = measures !== costs;
  const measureOf = (part?: EdgePart): number =>
    part ? part.share * part.at[measure] + ((measure === "duration" && part.turn?.delay) || 0) : 0;
  const columnsOnEdge = new Map<number | undefined, number[]>();
  ends.forEach((targets, column) => {
    for (const { part } of targets)
      if (part && !columnsOnEdge.get(part.at.edge)?.push(column)) columnsOnEdge.set(part.at.edge, [column]);
  });
  const endCosts = ends.map((targets) => Float64Array.from(targets, ({ cost }) => cost));
  starts.forEach((sources, row) => {
    const onEdges = RootsOnEdges.of(sources, false);
    const sharingEdge = new Set(sources.flatMap(({ part }) => columnsOnEdge.get(part?.at.edge) ?? []));
    const startCosts = Float64Array.from(sources, ({ cost }) => cost);
    const firsts = rows.indexes[row].map((index) => index * columns.nodes.length);
    ends.forEach((targets, column) => {
      const offsets = columns.indexes[column];
      const lastCosts = endCosts[column];
      const withinEdge = sharingEdge.has(column) ? onEdges!.cheapestPath(targets) : undefined;
      let least = withinEdge?.cost ?? Infinity;
      let value = withinEdge ? measureOf(withinEdge.part) : Infinity;
      for (let i = 0; i < sources.length; i++) {
        for (let k = 0; k < targets.length; k++) {
          const entry = firsts[i] + offsets[k];
          const cost = startCosts[i] + between[entry] + lastCosts[k];
          if (cost >= least) continue;
          if (isMeasured) value = measureOf(sources[i].part) + measuresBetween[entry] + measureOf(targets[k].part);
          least = cost;
        }
      }
      if (isMeasured) measures[row * ends.length + column] = value;
      costs[row * ends.length + column] = least;
    });
  });
  return [costs, measures];
}

const areNodes = (locations: readonly Location[]): locations is number[] =>
  locations.every((at) => typeof at === "number");

/** The entries whose points stay in a small component for each other's sake, and so snap unlike the rest of their row. */
function entriesOnIslands(
  places: Places,
  sources: readonly Location[],
  targets: readonly Location[],
  options: Options,
): number[] {
  if (areNodes(sources) && areNodes(targets)) return [];
  const [rows, columns] = [sources, targets].map((all) =>
    all.flatMap((at, index) =>
      [...(places.islandsOf?.(at, options)?.keys() ?? [])].map((island) => ({ index, island })),
    ),
  );
  return rows.flatMap((row) =>
    columns.filter(({ island }) => island === row.island).map(({ index }) => row.index * targets.length + index),
  );
}

export function matrixOf(
  core: NodeCore,
  sources: readonly Location[],
  targets: readonly Location[],
  options: Options,
  measure: Measure,
): Float32Array {
  checkMatrixSize(sources.length, targets.length);
  if (sources.length === 0 || targets.length === 0) return new Float32Array(0);
  const { engine, places, searcher } = core;
  const byPair = (entry: number): number => {
    const pair = pairOf(sources[Math.floor(entry / targets.length)], targets[entry % targets.length], options);
    return measure === "cost" ? searcher.answer(pair, "cost").cost() : searcher.answer(pair, "path").route()[measure];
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
    engine.matrixOf?.(plan, from, to, options, measure) ??
    byTrees(core, from, to, { ...options, footprint: false }, measure);
  const endpointsOf = (locations: readonly Location[], areTargets: boolean): Endpoint[][] =>
    locations.map((at) => places.endpointsOf([{ at, cost: 0 }], options, areTargets));
  const [costs, measures] =
    areNodes(sources) && areNodes(targets) && !options.footprint && !places.layout
      ? betweenNodes(sources, targets)
      : byEndpoints(endpointsOf(sources, false), endpointsOf(targets, true), betweenNodes, measure);
  const apart = entriesOnIslands(places, sources, targets, options);
  for (const entry of apart) [costs[entry], measures[entry]] = [0, NaN];
  if (maxCost === Infinity && apart.length === 0 && (measures === costs || !measures.includes(NaN))) return measures;
  // A method that cannot avoid anything for one pair may still have filled the matrix.
  const unhindered = engine.plan(pairOf(sources[0], targets[0], { ...options, avoid: [], avoidEdges: [] }), false);
  const rounding = ENTRY_ROUNDING + (plan.rounding ?? unhindered.rounding ?? 0);
  const limit = withRounding(maxCost, rounding);
  return costs.map((cost, entry) =>
    cost > limit
      ? Infinity
      : isSurelyWithin(cost, maxCost, rounding) && measures[entry] >= 0
        ? measures[entry]
        : byPair(entry),
  );
}
