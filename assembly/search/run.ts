// A search from start to end: set up, loop, trace.
import { cutLoops } from "../graph/loops";
import { measureGraphTrail } from "../graph/measure";
import { MeetingGraph, PlainGraph, RuledGraph, seedGraph } from "../graph/spaces";
import { lookAtTargets } from "../grid/goals";
import { Jumps } from "../grid/jumps";
import { measureGridTrail } from "../grid/measure";
import { EvenGrid, isEven, PlainGrid, RuledGrid, seedGrid } from "../grid/spaces";
import { traceJumps } from "../grid/trace";
import { answerByHierarchy } from "../hierarchy/query";
import { traceHierarchy } from "../hierarchy/unpack";
import { aim, areSeparated, arrivalCostAt, closestState } from "./ends";
import { advance } from "./loop";
import { Guide, Outcome, Search, Space } from "./search";
import { CLOSED, TARGET } from "./state";

/** The path of a search with more expansions than this may take a good part of a frame to trace. */
const LONG_SEARCH = 4096;

function begin(search: Search): Outcome {
  const main = search.main;
  const targets = search.targets;
  search.expanded = 0;
  search.scanned = 0;
  search.bestState = -1;
  search.trimmed = false;
  search.separated = areSeparated(search);
  search.updateCutoff();
  if (search.guide == Guide.Hierarchy) return search.separated ? Outcome.Unreachable : answerByHierarchy(search);
  main.clear();
  if (search.space >= Space.PlainGrid) lookAtTargets(search);
  if (search.separated && !search.closest) return Outcome.Unreachable;
  // Potentials are rounded sums, so like an estimate with slack they are not quite consistent.
  main.barrier = search.slack > 0 || (search.guide == Guide.Potentials && search.weight == 1) ? 0 : CLOSED;
  aim(search, main, targets);

  if (search.meets) {
    search.opposite.clear();
    search.opposite.barrier = main.barrier;
    aim(search, search.opposite, search.sources);
  } else {
    const shift = search.stateShift;
    for (let i = 0; i < targets.count << shift; i++) {
      main.mark((targets.nodes[i >> shift] << shift) | (i & ((1 << shift) - 1)), TARGET);
    }
  }
  if (search.space <= Space.RuledGraph) seedGraph(search);
  else seedGrid(search);
  return Outcome.Paused;
}

function advanceIn(search: Search, stopAt: i32): Outcome {
  switch (search.space) {
    case Space.PlainGraph:
      if (search.meets) return advance(changetype<MeetingGraph>(search), stopAt);
      return advance(changetype<PlainGraph>(search), stopAt);
    case Space.RuledGraph:
      return advance(changetype<RuledGraph>(search), stopAt);
    case Space.PlainGrid:
      if (isEven(search)) return advance(changetype<EvenGrid>(search), stopAt);
      return advance(changetype<PlainGrid>(search), stopAt);
    case Space.RuledGrid:
      return advance(changetype<RuledGrid>(search), stopAt);
    default:
      return advance(changetype<Jumps>(search), stopAt);
  }
}

/** Settles the outcome of a search that has stopped for good, and the state that its path ends in. */
function finish(search: Search, outcome: Outcome): Outcome {
  if (outcome != Outcome.Found) search.bestState = search.closest ? closestState(search) : -1;
  return search.separated ? Outcome.Unreachable : outcome;
}

/** Writes the path to `bestState` into the trail. Returns false if it does not fit. */
function trace(search: Search): bool {
  const trail = search.trail;
  const end = search.bestState;
  trail.length = 0;
  if (search.guide == Guide.Hierarchy) return traceHierarchy(search);
  if (search.space == Space.Jumps) return traceJumps(search);
  if (!trail.appendChain(search.main, end)) return false;
  trail.states.reverse(0, trail.length);
  if (search.meets && !trail.appendChain(search.opposite, search.opposite.state(end).parentId)) return false;
  if (search.space <= Space.RuledGraph) measureGraphTrail(search);
  else measureGridTrail(search);
  if (search.meets) cutLoops(search);
  return true;
}

/** Starts or resumes a search, for at most `budget` expansions. */
export function runSearch(search: Search, budget: i32): Outcome {
  if (search.outcome == Outcome.New) search.outcome = begin(search);
  if (search.outcome == Outcome.Paused) {
    const left = search.maxExpanded - search.expanded;
    let outcome = advanceIn(search, search.expanded + min(budget, left));
    if (outcome == Outcome.Paused && budget >= left) outcome = Outcome.OverBudget;
    if (outcome < Outcome.Found) return outcome;
    search.outcome = finish(search, outcome);
    if (search.pausesToTrace && search.expanded > LONG_SEARCH && search.bestState >= 0) return Outcome.Paused;
  }
  if (!search.traces || search.bestState < 0) return search.outcome;
  if (!trace(search)) return Outcome.NeedsTrail;
  search.arrivalCost = arrivalCostAt(search, search.trail.states[search.trail.length - 1] >> search.stateShift);
  return search.outcome;
}
