// Copies the shortest-path tree out of a one-to-all search, so that a field can outlive both the search and edits.
import { Search } from "./search";
import { lesser, Values } from "./values";

/** The tree is copied after each batch of expansions, while all that they touched is still in the cache. */
@shared export const TREE_BATCH = 1024;
const CLOSED_IDS = memory.data(TREE_BATCH << 2);

/**
 * Notes which state an expansion closed. Only a tree needs that, but a store costs other searches less than a branch.
 */
@inline export function noteClosed(expansion: i32, id: i32): void {
  changetype<Values<i32>>(CLOSED_IDS)[expansion & (TREE_BATCH - 1)] = id;
}

/** One entry for each state that a batch closed, in order. A map fills only the arrays that the facade has allocated. */
@shared
@unmanaged
@final
export class TreeBatch {
  states: Values<i32>;
  /** Missing if every state is a node. */
  nodes: Values<i32>;
  costs: Values<f32>;
  parents: Values<i32>;
  /** The step between the state and its parent. Without `stepDistances`, its cost is for each unit of length. */
  stepCosts: Values<f32>;
  stepDistances: Values<f32>;
  stepDurations: Values<f32>;
  directedEdges: Values<i32>;
}

/** Rounds what the heap saw of a cost to float32, so that costs come out in the order in which they were closed. */
@inline function rounded(cost: f64): f64 {
  return reinterpret<f64>((reinterpret<u64>(cost) + (1 << 28)) & ~(((<u64>1) << 29) - 1));
}

/** Fills all but the steps, for the batch of `count` expansions that has just run. */
export function copyClosedStates<S extends Search>(space: S, into: TreeBatch, count: i32): void {
  memory.copy(into.states.addressOf(0), CLOSED_IDS, count << 2);
  for (let i = 0; i < count; i++) {
    const state = space.main.state(into.states[i]);
    into.costs[i] = lesser(<f32>rounded(state.cost), f32.MAX_VALUE);
    into.parents[i] = state.parentId;
  }
  for (let i = 0; i < count && into.nodes.exists; i++) into.nodes[i] = space.nodeOf(into.states[i]);
}
