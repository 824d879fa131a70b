// One row of a matrix, read from a one-to-all search.
import { Search } from "./search";
import { CLOSED, NO_PARENT } from "./state";
import { Values } from "./values";

@shared
@unmanaged
@final
export class MatrixRow {
  nodes: Values<i32>;
  costs: Values<f32>;
  /** The state that has each finite cost, until `measureRow` puts the distance or duration of its path there. */
  measures: Values<f32>;
  count: i32;
  /** How many of the costs are known. */
  knownCount: i32;
}

/** The cheapest state in which the search has closed a node; -1 if there is none. */
function closedState<S extends Search>(space: S, node: i32): i32 {
  let best = -1;
  let least: f64 = Infinity;
  for (let id = space.firstStateOf(node); id < space.firstStateOf(node + 1); id++) {
    const state = space.main.state(id);
    if (!(state.marks & CLOSED) || state.cost >= least) continue;
    least = state.cost;
    best = id;
  }
  return best;
}

/** Writes costs in order, up to the first node that the search may yet reach. Once it `hasEnded` there is none. */
export function readRow<S extends Search>(space: S, row: MatrixRow, hasEnded: bool): void {
  for (; row.knownCount < row.count; row.knownCount++) {
    const node = row.nodes[row.knownCount];
    const id = closedState(space, node);
    if (id < 0 && !hasEnded && space.canReach(node)) break;
    row.costs[row.knownCount] = id < 0 ? Infinity : <f32>space.main.state(id).cost;
    changetype<Values<i32>>(row.measures)[row.knownCount] = id;
  }
}

/**
 * The sum of the steps between a state and its root. Each state on the way becomes a root whose cost is its own sum, so
 * no step is measured twice.
 */
function measureState<S extends Search>(space: S, id: i32, isDuration: bool): f64 {
  const side = space.main;
  // On the way up each parent is turned into the child, to find the way down again.
  let child = NO_PARENT;
  for (let parent = side.state(id).parentId; parent != NO_PARENT; parent = side.state(id).parentId) {
    side.state(id).parentId = child;
    child = id;
    id = parent;
  }
  let sum = <f64>side.state(id).gCost;
  while (child != NO_PARENT) {
    const state = side.state(child);
    sum += space.measureStep(id, child, isDuration);
    id = child;
    child = state.parentId;
    state.parentId = NO_PARENT;
    state.gCost = <f32>sum;
  }
  return sum;
}

/**
 * Writes the measures of a row whose costs are all known, and spoils the search, whose root must cost nothing. The
 * space needs a `measureStep(parent, state, isDuration)`.
 */
export function measureRow<S extends Search>(space: S, row: MatrixRow, isDuration: bool): void {
  const states = changetype<Values<i32>>(row.measures);
  for (let i = 0; i < row.count; i++)
    row.measures[i] = row.costs[i] == Infinity ? Infinity : <f32>measureState(space, states[i], isDuration);
}
