// What a search over a graph has beyond any other search: its filter and its choice of heuristic.
import { Metric } from "../hierarchy/metric";
import { Potentials } from "../hierarchy/potentials";
import { Frontier } from "../search/frontier";
import { GoalShape } from "../search/heuristic";
import { AltHeuristic } from "../search/landmarks";
import { Endpoints } from "../search/query";
import { Search } from "../search/search";
import { SPACE_FLAG } from "../search/state";
import { GraphFilter } from "./filter";
import { Graph } from "./graph";

export const AVOIDED: u32 = SPACE_FLAG;
/** An avoided edge ends at this node. */
export const BESIDE_AVOIDED_EDGE: u32 = SPACE_FLAG << 1;

/** How a search uses what `prepare` has built. */
@shared export enum Speedup {
  None,
  Landmarks,
  Potentials,
  /** The hierarchy gives the whole answer, with no search loop. */
  Hierarchy,
}

@shared
@unmanaged
export class GraphSearch extends Search {
  graph: Graph;
  filter: GraphFilter;
  /** The scale of the straight-line heuristic. It is 0 for Dijkstra, and with a speedup, which takes its place. */
  costPerDistance: f64;
  speedup: Speedup;
  /** What the speedup needs. */
  mainAlt: AltHeuristic;
  oppositeAlt: AltHeuristic;
  potentials: Potentials;
  metric: Metric;
  /** Under turn rules the query's ends are states, and these are their nodes. */
  sourceNodes: Endpoints;
  targetNodes: Endpoints;

  @inline otherSide(side: Frontier): Frontier {
    return side == this.main ? this.opposite : this.main;
  }

  private preparedHeuristicAt(side: Frontier, node: i32): f64 {
    if (this.speedup == Speedup.Potentials) return this.potentials.at(node);
    return (side == this.main ? this.mainAlt : this.oppositeAlt).at(node);
  }

  @inline heuristicAt(side: Frontier, node: i32): f64 {
    const heuristic = side.heuristic;
    if (heuristic.shape == GoalShape.None)
      return this.speedup == Speedup.None ? 0 : this.preparedHeuristicAt(side, node);
    const position = this.graph.positionOf(node);
    return heuristic.shape == GoalShape.Point ? heuristic.euclideanAt(position) : heuristic.at(position);
  }
}
