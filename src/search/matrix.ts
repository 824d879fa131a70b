// The costs between many places, by whichever way shares the most work.
import { WayfareError } from "../base/errors.js";
import { checkTotal } from "../base/limits.js";
import { readRow } from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";
import { withLeeway } from "./choice.js";
import type { MapCore, Method } from "./core.js";
import { shortcutBetween } from "./parts.js";
import type { Options, Question, Spot } from "./question.js";

/** A gigabyte. */
const MAX_ENTRIES = 2 ** 28;
/** Expansions between two looks at whether a flood has reached all that it is for. */
const BATCH = 256;
/** One flood costs about as much as this many searches for one pair. */
const PAIRS_A_FLOOD: Partial<Record<Method, number>> = { jps: 32, bidirectional: 4, astar: 3 };

type NodeMatrix = (sources: readonly number[], targets: readonly number[]) => Float32Array;

const pairOf = (from: Spot, to: Spot, options: Options): Question => ({
  from: [{ at: from, cost: 0 }],
  to: [{ at: to, cost: 0 }],
  options,
});

function byPairs(
  { searcher }: MapCore,
  sources: readonly Spot[],
  targets: readonly Spot[],
  options: Options,
): Float32Array {
  return new Float32Array(sources.length * targets.length).map((_, i) => {
    searcher.start(pairOf(sources[Math.floor(i / targets.length)], targets[i % targets.length], options), "cost");
    searcher.run(Infinity);
    return searcher.cost();
  });
}

/** Floods from each node on the side that has fewer. */
function byFloods(
  core: MapCore,
  sources: readonly number[],
  targets: readonly number[],
  options: Options,
): Float32Array {
  const { searcher } = core;
  const reversed = targets.length < sources.length && !options.heading;
  const [roots, leaves] = reversed ? [targets, sources] : [sources, targets];
  const costs = new Float32Array(sources.length * targets.length);
  core.refreshLabels();
  Arena.scoped((arena) => {
    const nodes = new KernelArray(arena, Int32Array).assign(leaves);
    const row = new KernelArray(arena, Float32Array).resize(leaves.length);
    roots.forEach((root, i) => {
      searcher.start(pairOf(root, root, options), reversed ? "field-to" : "field-from");
      for (let next = 0; next < leaves.length;) {
        next = readRow(searcher.search, root, nodes, next, leaves.length, searcher.run(BATCH), row);
      }
      row.view.forEach(checkTotal);
      if (reversed) row.view.forEach((cost, k) => (costs[k * targets.length + i] = cost));
      else costs.set(row.view, i * targets.length);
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

/** Fills a matrix whose places may be points, from one between the nodes that they lead to. */
function byAnchors(
  core: MapCore,
  sources: readonly Spot[],
  targets: readonly Spot[],
  options: Options,
  betweenNodes: NodeMatrix,
): Float32Array {
  const [starts, ends] = [sources, targets].map((spots, side) =>
    spots.map((at) => core.anchor([{ at, cost: 0 }], options, side === 1)),
  );
  const [rowOf, columnOf] = [starts, ends].map((lists) => {
    return new Map(Array.from(new Set(lists.flat().map(({ node }) => node)), (node, i) => [node, i]));
  });
  const between = betweenNodes([...rowOf.keys()], [...columnOf.keys()]);
  const offsets = starts.map((anchors) => anchors.map(({ node }) => rowOf.get(node)! * columnOf.size));
  const columns = ends.map((anchors) => anchors.map(({ node }) => columnOf.get(node)!));
  return new Float32Array(sources.length * targets.length).map((_, entry) => {
    const [row, column] = [Math.floor(entry / targets.length), entry % targets.length];
    let least = shortcutBetween(starts[row], ends[column])?.cost ?? Infinity;
    starts[row].forEach((start, i) => {
      ends[column].forEach(
        (end, k) => (least = Math.min(least, start.cost + between[offsets[row][i] + columns[column][k]] + end.cost)),
      );
    });
    return least;
  });
}

const areNodes = (spots: readonly Spot[]): spots is number[] => spots.every((spot) => typeof spot === "number");

export function matrixOf(
  core: MapCore,
  sources: readonly Spot[],
  targets: readonly Spot[],
  options: Options,
): Float32Array {
  checkMatrixSize(sources.length, targets.length);
  if (sources.length === 0 || targets.length === 0) return new Float32Array(0);
  const method = core.choose(pairOf(sources[0], targets[0], options), false);
  const { algorithm, closest, within, maxExpanded, maxCost } = options;
  const isWorthSharing =
    algorithm === "auto" && Math.max(sources.length, targets.length) > (PAIRS_A_FLOOD[method] ?? 0);
  const shares = isWorthSharing || method === "dijkstra" || method === "hierarchy";
  if (!shares || closest || within !== undefined || maxExpanded < Infinity)
    return byPairs(core, sources, targets, options);

  const betweenNodes: NodeMatrix = (from, to) =>
    (method === "hierarchy" && core.matrixByHierarchy(from, to, options)) || byFloods(core, from, to, options);
  const costs =
    areNodes(sources) && areNodes(targets)
      ? betweenNodes(sources, targets)
      : byAnchors(core, sources, targets, options, betweenNodes);
  const limit = withLeeway(maxCost);
  return limit === Infinity ? costs : costs.map((cost) => (cost <= limit ? cost : Infinity));
}
