// What a search is asked, in terms that hold for every kind of map.
import { lengthIn, Norm, Position } from "./position";
import { greater, lowerBound, Values } from "./values";

/** Nodes with a cost each, in order of node and with none twice. */
@shared
@unmanaged
@final
export class Endpoints {
  nodes: Values<i32>;
  costs: Values<f64>;
  count: i32;

  /** Infinity for a node that is not listed. */
  costOf(node: i32): f64 {
    const index = lowerBound(this.nodes, this.count, node);
    return index < this.count && this.nodes[index] == node ? this.costs[index] : Infinity;
  }
}

/** A target as the user gave it, which `within` and `closest` measure against. It need not be a place on the map. */
@unmanaged
@final
export class Goal extends Position {
  cost: f64;
  /** -1 for a point, whose x and y the facade gives. */
  node: f64;
}

/** float64 slots for each goal in `Query.goals`. */
@shared export const GOAL_SLOTS = 5;

@shared
@unmanaged
@final
export class Query {
  sources: Endpoints;
  targets: Endpoints;
  /** Only with `within` or `closest`. */
  goals: Values<f64>;
  goalCount: i32;
  /** Negative for none. */
  within: f64;
  /**
   * How far the agent reaches beyond its position, toward greater x and y. `within` and `closest` measure from there.
   */
  extent: f64;
  closest: bool;
  /** Whether there are no targets, and the search runs for the sake of all that it reaches. */
  isOneToAll: bool;
  wantsPath: bool;

  /** The limit on a whole path, with its target's cost. */
  maxCost: f64;
  /** The limit on the cost of reaching a node. It differs from `maxCost` by what the facade took off every target. */
  maxCostToNode: f64;
  maxExpanded: i32;
  heuristicWeight: f64;

  @inline goal(index: i32): Goal {
    return this.goals.record<Goal>(index);
  }

  /** The straight line to a goal from an agent at a position; on hexes, the number of steps. */
  distanceTo(goal: Goal, norm: Norm, at: Position): f64 {
    const dx = greater(greater(at.x - goal.x, goal.x - at.x - this.extent), 0);
    const dy = greater(greater(at.y - goal.y, goal.y - at.y - this.extent), 0);
    return lengthIn(norm == Norm.Hex ? Norm.Hex : Norm.Euclidean, dx, dy, abs(at.z - goal.z));
  }
}
