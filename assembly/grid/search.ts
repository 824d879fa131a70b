// What a search over a grid has beyond any other search: its filter and its heuristic.
import { Frontier } from "../search/frontier";
import { GoalShape } from "../search/heuristic";
import { AltHeuristic } from "../search/landmarks";
import { Search } from "../search/search";
import { greaterAmount } from "../search/values";
import { GridFilter } from "./filter";
import { Grid } from "./grid";

@shared
@unmanaged
export class GridSearch extends Search {
  grid: Grid;
  filter: GridFilter;
  /** The scale of the distance heuristic; 0 for Dijkstra. */
  costPerDistance: f64;
  usesJumps: bool;
  /** The first target, which for jumps is the only one. */
  targetX: i32;
  targetY: i32;
  /** The heuristic is then the greater of the two. */
  usesLandmarks: bool;
  alt: AltHeuristic;
  /** Whether the quick look at a weighted cell's neighbours must not miss even the least gain. */
  isCautious: bool;
  /** About how many cells jumps have passed over. */
  scanned: u32;

  @inline heuristicAt(side: Frontier, x: i32, y: i32): f64 {
    const heuristic = side.heuristic;
    let byDistance: f64 = 0;
    if (heuristic.shape == GoalShape.Point) byDistance = heuristic.latticeAt(x, y);
    else if (heuristic.shape == GoalShape.Boxes) byDistance = heuristic.at(this.grid.positionAt(x, y));
    return this.usesLandmarks ? greaterAmount(this.alt.at(this.grid.cellAt(x, y)), byDistance) : byDistance;
  }
}
