// The one search loop: Dijkstra (1959), A* (Hart, Nilsson and Raphael, 1968) and their bidirectional forms, with the
// averaged estimates of Ikeda et al. (1994). It is compiled once for each space `S`, a subclass of `Search` with:
//
//   canMeet, hasTies    constants that compile away what the space does not need
//   expand(side, id, cost)   relaxes and pushes the successors of a state
import { arrive } from "./ends";
import { idOf, keyOf, priorityOf } from "./heap";
import { Outcome, Search } from "./search";
import { CLOSED, OPEN, TARGET } from "./state";

/** The outcome of a search that has no priority left below its cutoff. */
function conclude(search: Search, priority: f64): Outcome {
  if (search.bestCost < Infinity) return Outcome.Found;
  return search.trimmed || priority < Infinity ? Outcome.OverCost : Outcome.Unreachable;
}

/** Expands states until the search ends, needs room, or has expanded `stopAt` in all. */
export function advance<S extends Search>(search: S, stopAt: i32): Outcome {
  const main = search.main;
  const meets = search.canMeet && search.meets;
  const watchesAll = search.within >= 0 || search.closest;
  // Inflated priorities fall as well as rise, so they have no level to tie with.
  const keepsLevel = search.weight == 1;
  const fullAt = main.room - search.fanOut;

  while (true) {
    let side = main;
    let beyond: f64 = 0;
    if (meets) {
      const opposite = search.opposite;
      const turns = opposite.heapSize < main.heapSize;
      side = turns ? opposite : main;
      beyond = priorityOf((turns ? main : opposite).top);
    }

    const tied = search.hasTies && side.tieCount > 0;
    const key = tied ? keyOf(reinterpret<f64>(side.level - 1), side.ties[side.tieCount - 1]) : side.top;
    const priority = priorityOf(key) + beyond;
    if (priority != priority) return conclude(search, priority); // NaN: a heap is empty
    const id = idOf(key);
    const state = side.state(id);
    const marks = state.marks;

    if (marks & OPEN) {
      if (priority >= search.cutoff) return conclude(search, priority);
      if (search.expanded >= stopAt) return Outcome.Paused;
      if (side.heapSize + side.tieCount > fullAt) return Outcome.NeedsRoom;
    }
    if (tied) {
      side.tieCount--;
    } else {
      side.pop();
      if (search.hasTies && keepsLevel) side.level = keyOf(priority, 0) + (1 << 28);
    }
    if (!(marks & OPEN)) continue; // a dearer duplicate

    const cost = state.cost;
    if (watchesAll && cost > search.maxCost) {
      search.trimmed = true;
      continue;
    }
    state.marks = marks ^ (OPEN | CLOSED);
    search.expanded++;
    if (watchesAll || marks & TARGET) {
      arrive(search, id);
      if (priority >= search.cutoff) return Outcome.Found;
    }
    search.expand(side, id, cost);
  }
}
