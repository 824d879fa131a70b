// The one search loop: Dijkstra (1959), A* (Hart, Nilsson and Raphael, 1968) and their bidirectional forms, with the
// averaged heuristics of Ikeda et al. (1994).
import { arrive } from "./goals";
import { idOf, keyAbove, keyOf, priorityOf } from "./heap";
import { Outcome, Search } from "./search";
import { CLOSED, OPEN, TARGET } from "./state";
import { noteClosed } from "./tree";

/** Expands states until the search ends, needs room, or has expanded `stopAt` in all. */
export function advance<S extends Search>(space: S, stopAt: i32): Outcome {
  const query = space.query;
  const main = space.main;
  const isBidirectional = space.canBeBidirectional && space.isBidirectional;
  // The marks of the states at which a path may end.
  const endMarks = query.within >= 0 ? OPEN : TARGET;
  // Inflated or inconsistent priorities fall as well as rise, so they have no priority to tie with.
  const keepsTies = query.heuristicWeight == 1 && !space.reopens;
  const residueMask = space.truncates ? 0 : ~0;
  const maxCost = query.maxCostToNode;
  const fullAt = main.capacity - space.fanOut;

  while (true) {
    let side = main;
    let otherTop: f64 = 0;
    if (isBidirectional) {
      const opposite = space.opposite;
      const switches = opposite.heapSize < main.heapSize;
      side = switches ? opposite : main;
      otherTop = priorityOf((switches ? main : opposite).top);
    }

    const tied = space.hasTies && side.tieCount > 0;
    const key = tied ? keyOf(reinterpret<f64>(side.tieThreshold - 1), side.ties[side.tieCount - 1]) : side.top;
    const priority = space.canBeBidirectional ? priorityOf(key) + otherTop : priorityOf(key);
    if (!(priority < space.cutoff) || space.expanded >= stopAt || side.heapSize + side.tieCount > fullAt) {
      // NaN means that a heap is empty. A stale heap entry is no reason to stop.
      if (priority != priority) return space.conclude(false);
      if (side.state(idOf(key)).marks & OPEN) {
        if (priority >= space.cutoff) return space.conclude(priority < Infinity);
        return space.expanded >= stopAt ? Outcome.Paused : Outcome.HeapFull;
      }
    }
    const id = idOf(key);
    const state = side.state(id);
    const marks = state.marks;
    if (tied) {
      side.tieCount--;
    } else {
      side.pop();
      if (space.hasTies && keepsTies) side.tieThreshold = keyAbove(key);
    }
    if (!(marks & OPEN)) continue; // a stale heap entry

    const cost = state.costWith(marks & residueMask);
    // Priorities are too coarse to hold a cost to its limit.
    if (cost > maxCost) {
      space.hitMaxCost = true;
      continue;
    }
    state.marks = marks ^ (OPEN | CLOSED);
    noteClosed(space.expanded++, id);
    if (marks & endMarks) {
      arrive(space, id);
      if (priority >= space.cutoff) return Outcome.Found;
    }
    space.expand(side, id, cost);
  }
}
