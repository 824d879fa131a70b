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
@shared export enum Stride {
  Steps,
  Jumps,
  Clusters,
}

@shared
@unmanaged
export class GridSearch extends Search {
  grid: Grid;
  filter: GridFilter;
  stride: Stride;
  clusters: Clusters;
  /** Whether every path is known to stay within the region with this label. */
  staysInRegion: bool;
  region: i32;

  /** The scale of the distance heuristic; 0 for Dijkstra. */
  costPerDistance: f64;
  /**
   * If a few cells cost less than that scale: the most that they can save a path, and the share of it that the
   * cheapest one costs. The heuristic is then not consistent.
   */
  savings: f64;
  leastShare: f64;
  /** The heuristic is then the greater of the two. */
  usesLandmarks: bool;
  alt: AltHeuristic;

  /** The target that jumps are aimed at. */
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
