// Runs a search under turn rules, and reads its results.
import { queryHierarchy } from "../../hierarchy/query";
import { unpackPath } from "../../hierarchy/unpack";
import { edgeOf } from "../../search/edges";
import { MatrixRow, measureRow, readRow } from "../../search/matrix";
import { Stage } from "../../search/path";
import { run } from "../../search/run";
import { Outcome } from "../../search/search";
import { NO_PARENT } from "../../search/state";
import { copyClosedStates, TreeBatch } from "../../search/tree";
import { mayHaveCycle } from "../path";
import { GraphSearch, Speedup } from "../search";
import { TurnSpace } from "./space";
import { arrivalOf, costOfDelay, delayOfTurn, edgeOfState, nodeOfState } from "./turns";

/** The hierarchy's nodes are the states. */
function runOnHierarchy(search: TurnSpace): Outcome {
  if (search.outcome == Outcome.New) search.outcome = queryHierarchy(search.metric, search);
  if (!search.query.wantsPath || search.bestState < 0) return search.outcome;
  if (!unpackPath(search.metric, search.path)) return Outcome.PathBufferFull;
  search.path.runAtOnce(Stage.StepCosts);
  search.writeSteps(Stage.StepCosts);
  if (mayHaveCycle(search)) search.main.clear();
  search.cutCycles();
  search.arrivalCost = search.query.targets.costOf(search.bestState);
  return search.outcome;
}

export function runTurnSearch(search: GraphSearch, budget: i32): Outcome {
  if (search.speedup == Speedup.Hierarchy) return runOnHierarchy(changetype<TurnSpace>(search));
  return run(changetype<TurnSpace>(search), budget);
}

export function readTurnRow(search: GraphSearch, row: MatrixRow, hasEnded: bool): void {
  readRow(changetype<TurnSpace>(search), row, hasEnded);
}

export function measureTurnRow(search: GraphSearch, row: MatrixRow, isDuration: bool): void {
  measureRow(changetype<TurnSpace>(search), row, isDuration);
}

/** A step includes the turn into it. That of a root is left as it was. */
export function copyTurnTree(search: GraphSearch, into: TreeBatch, count: i32): void {
  const graph = search.graph;
  const filter = search.filter;
  const reversed = search.main.reversed;
  copyClosedStates(changetype<TurnSpace>(search), into, count);
  for (let i = 0; i < count; i++) {
    const state = into.states[i];
    const parent = into.parents[i];
    into.nodes[i] = nodeOfState(graph, state);
    if (parent == NO_PARENT) continue;
    const directed = (into.directedEdges[i] = edgeOfState(graph, reversed ? parent : state));
    const edge = edgeOf(directed);
    const delay = delayOfTurn(graph, arrivalOf(graph, reversed ? state : parent), directed);
    into.stepCosts[i] = <f32>(filter.costOf(edge, graph.cost[edge]) + costOfDelay(filter, delay));
    into.stepDistances[i] = graph.length[edge];
    into.stepDurations[i] = <f32>(filter.durationOf(edge) + delay);
  }
}
