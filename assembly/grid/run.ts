// Runs a search over a grid in the space that suits it, and reads its results.
import { MatrixRow, measureRow, readRow } from "../search/matrix";
import { run } from "../search/run";
import { Outcome } from "../search/search";
import { NO_PARENT } from "../search/state";
import { copyClosedStates, TreeBatch } from "../search/tree";
import { Grid, Layout } from "./grid";
import { ClusterGrid } from "./hpa/space";
import { JumpGrid } from "./jumps";
import { writeMoveCost } from "./path";
import { GridSearch, Expansion } from "./search";
import { FilteredGrid, GridSpace, UniformGrid, WeightedGrid } from "./spaces";

/** Whether every sum of steps is a whole number that float32 can hold. */
function hasExactSums(grid: Grid): bool {
  const cost = <f64>grid.leastCost;
  return grid.layout == Layout.Four && cost == floor(cost) && cost * <f64>(grid.width * grid.height) < <f64>(1 << 24);
}

/** Canonical successors need each cell's least cost, which a heuristic weight or a truncated sum would not give. */
function isCanonical(search: GridSearch): bool {
  const grid = search.grid;
  if (!grid.isUniform || grid.leastCost == 0 || search.query.heuristicWeight != 1) return false;
  return !search.truncates || hasExactSums(grid);
}

export function runGridSearch(search: GridSearch, budget: i32): Outcome {
  if (search.expansion == Expansion.Jumps) return run(changetype<JumpGrid>(search), budget);
  if (search.expansion == Expansion.Clusters) return run(changetype<ClusterGrid>(search), budget);
  if (search.filter.isActive) return run(changetype<FilteredGrid>(search), budget);
  if (isCanonical(search)) return run(changetype<UniformGrid>(search), budget);
  return run(changetype<WeightedGrid>(search), budget);
}

export function readGridRow(search: GridSearch, row: MatrixRow, hasEnded: bool): void {
  readRow(changetype<GridSpace>(search), row, hasEnded);
}

@unmanaged
@final
class MeasuredGrid extends GridSpace {
  @inline measureStep(parent: i32, state: i32, isDuration: bool): f64 {
    const reversed = this.main.reversed;
    const step = this.path.step(0);
    writeMoveCost(this.filter, reversed ? state : parent, reversed ? parent : state, reversed, step);
    return isDuration ? step.duration : step.distance;
  }
}

export function measureGridRow(search: GridSearch, row: MatrixRow, isDuration: bool): void {
  measureRow(changetype<MeasuredGrid>(search), row, isDuration);
}

/** Without a filter, a step's cost is that of the cell that it enters, and its distance and duration are left out. */
export function copyGridTree(search: GridSearch, into: TreeBatch, count: i32): void {
  const filter = search.filter;
  const reversed = search.main.reversed;
  const step = search.path.step(0);
  copyClosedStates(changetype<GridSpace>(search), into, count);
  for (let i = 0; i < count; i++) {
    const state = into.states[i];
    const parent = into.parents[i];
    if (parent == NO_PARENT) continue;
    if (!filter.isActive) {
      into.stepCosts[i] = search.grid.costs[reversed ? parent : state];
      continue;
    }
    writeMoveCost(filter, reversed ? state : parent, reversed ? parent : state, reversed, step);
    into.stepCosts[i] = <f32>step.cost;
    into.stepDistances[i] = <f32>step.distance;
    into.stepDurations[i] = <f32>step.duration;
  }
}
