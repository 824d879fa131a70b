// What a search over a grid has beyond any other search: its filter and its heuristic.
import { Frontier } from "../search/frontier";
import { GoalShape } from "../search/heuristic";
import { AltHeuristic } from "../search/landmarks";
import { Search } from "../search/search";
import { greater, greaterAmount } from "../search/values";
import { GridFilter } from "./filter";
import { Grid } from "./grid";
import { Clusters } from "./hpa/clusters";

/** How a search gets from cell to cell. */
@shared export enum Expansion {
  Steps,
  Jumps,
  Clusters,
}

@shared
@unmanaged
export class GridSearch extends Search {
  grid: Grid;
  filter: GridFilter;
  expansion: Expansion;
  clusters: Clusters;
  /** Whether every path is known to stay within the region with this label. */
  staysInRegion: bool;
  region: i32;

  /** The scale of the distance heuristic; 0 for Dijkstra. */
  costPerDistance: f64;
  /** The most that cells below that scale can take off a path's cost. If above 0, the heuristic is not consistent. */
  savings: f64;
  /** The least cost of a cell, divided by that scale. */
  leastShare: f64;
  /** If so, the heuristic is the greater of ALT and the distance heuristic. */
  usesLandmarks: bool;
  alt: AltHeuristic;

  /** The target that limits the length of jumps. */
  targetX: i32;
  targetY: i32;
  /** Whether the quick look at a weighted cell's neighbours must not miss even the least gain. */
  isCautious: bool;
  /** The same for jumps: a factor on the known cost that they are first compared with. */
  leniency: f64;

  @inline heuristicAt(side: Frontier, x: i32, y: i32): f64 {
    const heuristic = side.heuristic;
    let byDistance: f64 = 0;
    if (heuristic.shape == GoalShape.Point) byDistance = heuristic.latticeAt(x, y);
    else if (heuristic.shape == GoalShape.Boxes) byDistance = this.distanceToBoxes(x, y);
    return this.usesLandmarks ? greaterAmount(this.alt.at(this.grid.cellAt(x, y)), byDistance) : byDistance;
  }

  private distanceToBoxes(x: i32, y: i32): f64 {
    const distance = this.main.heuristic.at(this.grid.positionAt(x, y));
    return greater(distance - this.savings, distance * this.leastShare);
  }
}
