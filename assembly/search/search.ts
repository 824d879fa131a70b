// The state of one search, on any kind of map. It can stop between any two expansions and go on later.
//
// A search space is a subclass of `Search`. The functions of this folder are generic over it, and are compiled once for
// each space, so none of these members costs a virtual call:
//
//   canBeBidirectional, hasTies   constants that compile away what the space does not need
//   norm, positionOf(node)        its geometry. A position is good until the next call
//   nodeOf(state)                 a state need not be a node: it may be a cell and a heading, for example
//   firstStateOf(node)            a node's states run from here to the next node's first
//   inspectGoals()                may prove that there is no path, or adjust the goals, before anything is searched
//   seed()                        sets up the heuristic, and opens the sources
//   expand(side, state, cost)     relaxes the successors of a state, and pushes them with their heuristic
//   extractPath()                 goes on writing the path to `bestState`; false if it must pause, or lacks room
//   canReach(node)                false if a one-to-all search is sure never to close the node
import { Frontier } from "./frontier";
import { keyOf, priorityOf } from "./heap";
import { PathBuffer } from "./path";
import { Query } from "./query";

@shared export enum Outcome {
  /** The query is written, and nothing has run. */
  New,
  Paused,
  /** The facade must grow the frontiers, then call again. */
  HeapFull,
  /** The facade must grow the path buffer, then call again. */
  PathBufferFull,
  Found,
  Unreachable,
  OverCost,
  OverBudget,
}

@shared
@unmanaged
export class Search {
  query: Query;
  main: Frontier;
  /** Grows from the targets, if `isBidirectional`. */
  opposite: Frontier;
  path: PathBuffer;

  isBidirectional: bool;
  /** Whether closed states may be opened again, as they must be if the heuristic is not consistent. */
  reopens: bool;
  /** Whether sums go on from `gCost` alone, without its residue. */
  truncates: bool;
  /** Whether it also pauses after its last expansion, every few thousand nodes of extracting its path. */
  pausesToExtract: bool;
  /** The most states that one expansion can push. */
  fanOut: i32;
  /** How much the heuristic may be too high along any path. Above 0 only if `isBidirectional`. */
  slack: f64;

  outcome: Outcome;
  expanded: i32;
  /** The cheapest whole path so far. The facade may start it below Infinity, for a path that passes no node. */
  bestCost: f64;
  /** Where that path ends, or where its two halves meet; -1 for none. */
  bestState: i32;
  /** What the extracted path's last node costs as an end. */
  arrivalCost: f64;
  /** The search is over when no priority is below this. */
  cutoff: f64;
  /** Whether `maxCost` has ruled something out. */
  hitMaxCost: bool;
  /** Whether there is sure to be no path. The facade sets it at the start, and `inspectGoals` may. */
  isProvedUnreachable: bool;

  /** Forgets the last query's results. */
  reset(): void {
    this.expanded = 0;
    this.bestState = -1;
    this.hitMaxCost = false;
    this.updateCutoff();
  }

  /** Offers a whole path. */
  offer(state: i32, cost: f64): void {
    if (cost > this.query.maxCost) {
      if (cost < Infinity) this.hitMaxCost = true;
    } else if (cost < this.bestCost) {
      this.bestCost = cost;
      this.bestState = state;
      this.updateCutoff();
    }
  }

  private updateCutoff(): void {
    // Each side's priorities are raised by the slack, and the gap between the sides may be overestimated by it.
    const margin = 3 * this.slack;
    // The closest node may lie anywhere within `maxCost`, however far its heuristic says the target is.
    const limit = this.query.closest ? Infinity : nextUp(this.query.maxCost + margin);
    this.cutoff = min(priorityOf(keyOf(this.bestCost + margin, 0)), limit);
  }

  /** The outcome once nothing below the cutoff is left. */
  conclude(hasOpenStates: bool): Outcome {
    if (this.bestCost < Infinity) return Outcome.Found;
    return this.hitMaxCost || hasOpenStates ? Outcome.OverCost : Outcome.Unreachable;
  }
}

@inline function nextUp(value: f64): f64 {
  return value < Infinity ? reinterpret<f64>(reinterpret<u64>(value) + 1) : value;
}
