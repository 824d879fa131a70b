// A search from start to end: seed, loop, extract the path.
import { arrivalCostAt, closestState, locateGoals } from "./goals";
import { advance } from "./loop";
import { Outcome, Search } from "./search";
import { CLOSED, TARGET } from "./state";

/** After more expansions than this, extracting the path may take a good part of a frame. */
const LONG_SEARCH = 4096;

function begin<S extends Search>(space: S): Outcome {
  const main = space.main;
  const targets = space.query.targets;
  space.reset();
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

/** Starts or resumes a search, for at most `budget` expansions. Once it has ended, this extracts the path again. */
export function run<S extends Search>(space: S, budget: i32): Outcome {
  const query = space.query;
  if (space.outcome == Outcome.New) space.outcome = begin(space);
  if (space.outcome == Outcome.Paused) {
    const left = query.maxExpanded - space.expanded;
    let outcome = advance(space, space.expanded + min(budget, left));
    if (outcome == Outcome.Paused && budget >= left) outcome = Outcome.OverBudget;
    if (outcome < Outcome.Found) return outcome;
    if (outcome != Outcome.Found) space.bestState = query.closest ? closestState(space) : -1;
    space.outcome = space.isProvedUnreachable ? Outcome.Unreachable : outcome;
    if (space.pausesToExtract && space.expanded > LONG_SEARCH && space.bestState >= 0) return Outcome.Paused;
  }
  if (!query.wantsPath || space.bestState < 0) return space.outcome;
  if (!space.extractPath()) return Outcome.PathBufferFull;
  space.arrivalCost = arrivalCostAt(space, space.path.nodes[space.path.length - 1]);
  return space.outcome;
}
