// Candidates for alternatives on a prepared graph: the paths through the separators around the cheapest one.
import * as kernel from "../../kernel/generated/bindings.js";
import type { ViaSearchStruct } from "../../kernel/generated/bindings.js";
import { fitFrontiers } from "../../kernel/search-memory.js";
import { PathMethod } from "../../records/flags.js";
import { writeEndpoints } from "../../search/endpoints.js";
import type { GraphPlan } from "../plan.js";
import { joinLegs, type Leg } from "./legs.js";
import { scratchOf } from "./scratch.js";
import { type Candidate, endsAt, type Selection } from "./selection.js";

/** The cheapest path is cut into so many stretches, and the nodes between them are pivots. */
const STRETCHES = 4;
/** So many paths may be unpacked for each one that is asked for. */
const TRIES = 16;
/** Paths whose plateau is this share of the span come first. Few of them fail the T-test, which takes most of the time. */
const LONG_PLATEAU = 0.5;

/** The metric that answers the query, if its arcs alone hold all paths. */
function metricOf({ core, query }: Selection): kernel.MetricStruct | undefined {
  const { method, prepared } = core.engine.plan(query, false) as GraphPlan;
  const metric = method === "hierarchy" ? prepared!.metrics[0].source : undefined;
  return metric?.refresh() && metric.struct.added.count === 0 ? metric.struct : undefined;
}

function setPath(via: ViaSearchStruct, nodes: Int32Array): ViaSearchStruct {
  via.path.assign(nodes);
  via.pathLength = nodes.length;
  return via;
}

/** Grows the two trees around the cheapest path. Returns `maxCost` in their terms. */
function growTrees({ core, starts, ends, chosen, maxCost }: Selection, via: ViaSearchStruct): number {
  const { search } = via;
  search.isBidirectional = true;
  fitFrontiers(search, core.store.nodeCount, 0);
  const [startOffset, endOffset] = [starts, ends].map((all) => Math.min(...all.map(({ cost }) => cost)));
  writeEndpoints(search.query.sources, starts, startOffset);
  writeEndpoints(search.query.targets, ends, endOffset);
  kernel.startViaSearch(via);
  for (const { node } of [...starts, ...ends]) kernel.addPivot(via, node);
  const { nodes } = chosen[0].route;
  for (let i = 1; i < STRETCHES && nodes.length > 0; i++)
    kernel.addPivot(via, nodes[Math.floor((i * nodes.length) / STRETCHES)]);
  kernel.markTried(setPath(via, nodes));
  return maxCost - startOffset - endOffset;
}

function candidateVia({ core, query }: Selection, via: ViaSearchStruct, node: number): Candidate {
  const [before, after] = [{ to: endsAt(node) }, { from: endsAt(node) }].map(
    (end) => core.searcher.answer({ ...query, ...end }, "path").route() as Leg,
  );
  const middle = before.edges.length;
  // Where paths tie, the legs may miss the plateau that the kernel saw.
  const [first, last] = [before.nodes.indexOf(via.plateauFirst), after.nodes.indexOf(via.plateauLast)];
  return {
    leg: joinLegs(before, after),
    first: (first < 0 ? middle : first) - 1,
    last: middle + Math.max(last, 0) + 1,
  };
}

/** Offers the paths through the nodes of the trees, cheapest first. */
function offerRound(selection: Selection, via: ViaSearchStruct, limit: number, leastPlateau: number): void {
  if (selection.isFull) return;
  const { touchedCount } = via.search.main;
  via.keys.reserve(touchedCount);
  kernel.listViaNodes(via, limit);
  via.keys.view.subarray(0, via.keyCount).sort();
  for (let tries = TRIES * selection.limits.count; tries > 0 && !selection.isFull; tries--) {
    const node = kernel.nextViaNode(via, selection.span, leastPlateau);
    if (node < 0) return;
    const candidate = candidateVia(selection, via, node);
    selection.offer(candidate, touchedCount, PathMethod.Hierarchy);
    kernel.markTried(setPath(via, candidate.leg.nodes));
  }
}

/** Offers paths until the selection is full. Returns false if the hierarchy cannot serve. */
export function offerViaNodes(selection: Selection): boolean {
  const metric = metricOf(selection);
  if (!metric) return false;
  const { via } = scratchOf(selection.core);
  via.metric = metric;
  const limit = growTrees(selection, via);
  offerRound(selection, via, limit, LONG_PLATEAU * selection.span);
  offerRound(selection, via, limit, 0);
  if (selection.isFull) return true;
  kernel.addSideRoads(setPath(via, selection.chosen[0].route.nodes), selection.span / 2, limit);
  offerRound(selection, via, limit, 0);
  return true;
}
