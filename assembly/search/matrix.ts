// One row of a matrix, read from a one-to-all search.
import { Search } from "./search";
import { CLOSED } from "./state";
import { lesser, Values } from "./values";

@shared
@unmanaged
@final
export class MatrixRow {
  nodes: Values<i32>;
  costs: Values<f32>;
  count: i32;
  /** How many of the costs are known. */
  knownCount: i32;
}

/** The least cost at which the search has closed a node. */
function closedCost<S extends Search>(space: S, node: i32): f64 {
  let least: f64 = Infinity;
  for (let id = space.firstStateOf(node); id < space.firstStateOf(node + 1); id++) {
    const state = space.main.state(id);
    if (state.marks & CLOSED) least = lesser(least, state.cost);
  }
  return least;
}

/** Writes costs in order, up to the first node that the search may yet reach. Once it `hasEnded` there is none. */
export function readRow<S extends Search>(space: S, row: MatrixRow, hasEnded: bool): void {
  for (; row.knownCount < row.count; row.knownCount++) {
    const node = row.nodes[row.knownCount];
    const cost = closedCost(space, node);
    if (cost == Infinity && !hasEnded && space.canReach(node)) break;
    row.costs[row.knownCount] = <f32>cost;
  }
}
