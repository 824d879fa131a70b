// A question and all that is needed to answer it. A search can stop between any two expansions and go on later.
import { Components } from "../components";
import { Graph } from "../graph/graph";
import { Profile } from "../graph/profile";
import { Grid } from "../grid/grid";
import { Customization } from "../hierarchy/customize";
import { Potentials } from "../hierarchy/potentials";
import { Values } from "../values";
import { Metric, Position } from "./estimate";
import { Frontier } from "./frontier";
import { Harvest } from "./harvest";
import { keyOf, priorityOf } from "./heap";
import { Landmarks } from "./landmarks";
import { Trail } from "./trail";

/** What is searched, and how a node's successors are found. Each has compiled copies of the loop of its own. */
@shared export enum Space {
  PlainGraph,
  RuledGraph,
  PlainGrid,
  RuledGrid,
  Jumps,
}

/** What a search takes from a prepared map. */
@shared export enum Guide {
  None,
  /** Bounds from landmarks. */
  Landmarks,
  /** Bounds from a hierarchy. */
  Potentials,
  /** The whole answer, with no search loop. */
  Hierarchy,
}

@shared export enum Outcome {
  /** The question is written, and nothing has run. */
  New,
  Paused,
  /** The facade must grow the frontiers, then call again. */
  NeedsRoom,
  /** The facade must grow the trail, then call again. */
  NeedsTrail,
  Found,
  Unreachable,
  OverCost,
  OverBudget,
}

/** Nodes with a cost each, in order of node and with none twice. */
@shared
@unmanaged
@final
export class Ends {
  nodes: Values<i32>;
  costs: Values<f64>;
  count: i32;

  /** Infinity for a node that is not listed. */
  costOf(node: i32): f64 {
    const index = lowerBound(this.nodes, this.count, node);
    return index < this.count && this.nodes[index] == node ? this.costs[index] : Infinity;
  }
}

/** The index of the first value in a sorted list that is not below `value`. */
export function lowerBound(sorted: Values<i32>, count: i32, value: i32): i32 {
  let first = 0;
  while (first < count) {
    const middle = (first + count) >>> 1;
    if (sorted[middle] < value) first = middle + 1;
    else count = middle;
  }
  return first;
}

/** What a traveller may do and what it pays, beyond the map's own costs. The plain spaces ignore all of it. */
@shared
@unmanaged
@final
export class Rules {
  avoided: Values<i32>;
  avoidedCount: i32;

  profile: Profile;
  /** Sorted. */
  avoidedEdges: Values<i32>;
  avoidedEdgeCount: i32;

  /** A factor for each of the 256 terrains, if `hasFactors`. */
  factors: Values<f64>;
  hasFactors: bool;
  /** Whether cells that are no walls may still be closed to this unit. */
  hasOwnWalls: bool;
  unitSize: i32;
  turnCost: f64;
  /** The direction faced at the start, or -1. */
  heading: i32;
}

@shared
@unmanaged
export class Search {
  graph: Graph;
  grid: Grid;
  components: Components;
  main: Frontier;
  /** Grows from the targets, if `meets`. */
  opposite: Frontier;
  sources: Ends;
  targets: Ends;
  rules: Rules;
  trail: Trail;
  harvest: Harvest;
  potentials: Potentials;
  /** What `guide` calls for. */
  customization: Customization;
  landmarks: Landmarks;

  space: Space;
  /** A state's id is its node shifted left by this, plus its heading: 3 with turn costs, else 0. */
  stateShift: i32;
  meets: bool;
  /** The most nodes that one expansion can push. */
  fanOut: i32;

  metric: Metric;
  /** Cost for each unit of distance in the estimate; 0 for none. */
  scale: f64;
  /** How much the estimate may be too high along any path. Above 0 only if `meets`; closed nodes then reopen. */
  slack: f64;
  weight: f64;

  guide: Guide;
  /** The factor on a guide's bounds. */
  guideScale: f64;
  /** Whether sums go on from `gCost` alone, without its residue. */
  truncates: bool;

  maxCost: f64;
  maxExpanded: i32;
  /** For `within` and `closest`: rows of x, y, z and cost. */
  aims: Values<f64>;
  aimCount: i32;
  /** The node of the last aim. */
  aimedNode: i32;
  /** Negative for none. */
  within: f64;
  closest: bool;
  /** Whether to write the path to the trail. */
  traces: bool;
  /** Whether a long search pauses once more before it does. */
  pausesToTrace: bool;
  /** Whether the search has no targets, and runs for the sake of all that it reaches. */
  floods: bool;

  outcome: Outcome;
  expanded: i32;
  /** The cells that jumps have passed over. */
  scanned: u32;
  /** The cheapest whole path so far. The facade may start it below Infinity, for a way that passes no node. */
  bestCost: f64;
  /** Where that path ends, or where its two halves meet; -1 for none. */
  bestState: i32;
  /** With a hierarchy: where that path starts. */
  bestSource: i32;
  /** What the traced path's last node costs as an end. */
  arrivalCost: f64;
  /** The search is over when no priority is below this. */
  cutoff: f64;
  /** Whether `maxCost` has ruled something out. */
  trimmed: bool;
  /** Whether the components, or the targets themselves, prove that there is no path. */
  separated: bool;

  /** Offers a whole path. */
  offer(state: i32, cost: f64): void {
    if (cost > this.maxCost) {
      if (cost < Infinity) this.trimmed = true;
    } else if (cost < this.bestCost) {
      this.bestCost = cost;
      this.bestState = state;
      this.updateCutoff();
    }
  }

  updateCutoff(): void {
    // Each side's priorities are raised by the slack, and the gap between the sides may be overestimated by it.
    const margin = 3 * this.slack;
    // The closest node may lie anywhere within `maxCost`, however far its estimate says the target is.
    const limit = this.closest ? Infinity : nextUp(this.maxCost + margin);
    this.cutoff = min(priorityOf(keyOf(this.bestCost + margin, 0)), limit);
  }

  /** A node's position, good until the next call. */
  @inline positionOf(node: i32): Position {
    return this.space <= Space.RuledGraph ? this.graph.positionOf(node) : this.grid.positionOf(node);
  }
}

@inline function nextUp(value: f64): f64 {
  return value < Infinity ? reinterpret<f64>(reinterpret<u64>(value) + 1) : value;
}
