// A search from start to end: seed, loop, extract the path.
import { arrivalCostAt, findClosestState, locateGoals } from "./goals";
import { advance } from "./loop";
import { Stage } from "./path";
import { Outcome, Search } from "./search";
import { CLOSED, TARGET } from "./state";

/** With `pausesToExtract`, it pauses each time that it has gone over this many nodes. */
const EXTRACTION_SLICE = 4096;

function begin<S extends Search>(space: S): Outcome {
  const main = space.main;
  const targets = space.query.targets;
  space.reset();
  space.path.startAt(Stage.LastState);
  space.path.workLeft = 0;
  main.clear();
  locateGoals(space);
  space.inspectGoals();
  if (space.isProvedUnreachable && !space.query.closest) return Outcome.Unreachable;
  main.barrier = space.reopens ? 0 : CLOSED;
  main.seesSmallGains = space.query.maxCostToNode < Infinity;
  if (space.canBeBidirectional && space.isBidirectional) {
    space.opposite.clear();
    space.opposite.barrier = main.barrier;
    space.opposite.seesSmallGains = main.seesSmallGains;
  } else {
    for (let i = 0; i < targets.count; i++) {
      const node = targets.nodes[i];
      for (let id = space.firstStateOf(node); id < space.firstStateOf(node + 1); id++) main.mark(id, TARGET);
    }
  }
  space.seed();
  return Outcome.Paused;
}

/** Starts or resumes a search, for at most `budget` expansions. Once it has finished, this extracts the path again. */
export function run<S extends Search>(space: S, budget: i32): Outcome {
  const query = space.query;
  const path = space.path;
  if (space.outcome == Outcome.New) space.outcome = begin(space);
  if (space.outcome == Outcome.Paused) {
    const left = query.maxExpanded - space.expanded;
    let outcome = advance(space, space.expanded + min(budget, left));
    if (outcome == Outcome.Paused && budget >= left) outcome = Outcome.OverBudget;
    if (outcome < Outcome.Found) return outcome;
    if (outcome != Outcome.Found) {
      space.bestState = -1;
      if (query.closest) path.startAt(Stage.ClosestState);
    }
    space.outcome = space.isProvedUnreachable ? Outcome.Unreachable : outcome;
  }

  // Each state that may be the closest is measured against every goal.
  const seeksClosest = path.stage == Stage.ClosestState;
  const slice = seeksClosest ? 1 + EXTRACTION_SLICE / max(query.goalCount, 1) : EXTRACTION_SLICE;
  // After the path buffer has grown, the same slice goes on.
  if (path.workLeft <= 0) path.workLeft = space.pausesToExtract ? slice : i32.MAX_VALUE;
  if (seeksClosest && !findClosestState(space)) return Outcome.Paused;
  if (!query.wantsPath || space.bestState < 0) return space.outcome;
  if (!space.extractPath()) return path.workLeft > 0 ? Outcome.PathBufferFull : Outcome.Paused;
  path.startAt(Stage.LastState);
  space.arrivalCost = arrivalCostAt(space, path.nodes[path.length - 1]);
  return space.outcome;
}
