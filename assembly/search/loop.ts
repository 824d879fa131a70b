// The one search loop: Dijkstra (1959), A* (Hart, Nilsson and Raphael, 1968) and their bidirectional forms, with the
// averaged estimates of Ikeda et al. (1994). It is compiled once for each space `S`, a subclass of `Search` with:
//
//   canMeet, hasTies    constants that compile away what the space does not need
//   expand(side, id, cost)   relaxes and pushes the successors of a state
import { arrive } from "./ends";
import { noteClosed } from "./harvest";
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
  const watchedMarks = search.within >= 0 || search.closest ? OPEN : TARGET;
  // Inflated priorities fall as well as rise, so they have no level to tie with.
  const keepsLevel = search.weight == 1;
  const residueMask = search.truncates ? 0 : ~0;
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
    const priority = search.canMeet ? priorityOf(key) + beyond : priorityOf(key);
    if (!(priority < search.cutoff) || search.expanded >= stopAt || side.heapSize + side.tieCount > fullAt) {
      // NaN means that a heap is empty. A dearer duplicate is no reason to stop.
      if (priority != priority) return conclude(search, priority);
      if (side.state(idOf(key)).marks & OPEN) {
        if (priority >= search.cutoff) return conclude(search, priority);
        return search.expanded >= stopAt ? Outcome.Paused : Outcome.NeedsRoom;
      }
    }
    const id = idOf(key);
    const state = side.state(id);
    const marks = state.marks;
    if (tied) {
      side.tieCount--;
    } else {
      side.pop();
      if (search.hasTies && keepsLevel) side.level = keyOf(priority, 0) + (1 << 28);
    }
    if (!(marks & OPEN)) continue; // a dearer duplicate

    const cost = state.costWith(marks & residueMask);
    const watched = marks & watchedMarks;
    if (watched && cost > search.maxCost) {
      search.trimmed = true;
      continue;
    }
    state.marks = marks ^ (OPEN | CLOSED);
    noteClosed(search.expanded++, id);
    if (watched) {
      arrive(search, id);
      if (priority >= search.cutoff) return Outcome.Found;
    }
    search.expand(side, id, cost);
  }
}
