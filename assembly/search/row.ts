// One row of a matrix, read from a flood.
import { canEndAt } from "../grid/goals";
import { lesser, Values } from "../values";
import { Search, Space } from "./search";
import { AVOIDED, CLOSED } from "./state";

/** The least cost at which a flood has closed a node. */
function closedCost(search: Search, node: i32): f64 {
  let least: f64 = Infinity;
  for (let id = node << search.stateShift; id < (node + 1) << search.stateShift; id++) {
    const state = search.main.state(id);
    if (state.marks & CLOSED) least = lesser(least, state.cost);
  }
  return least;
}

function mayReach(search: Search, root: i32, node: i32): bool {
  if (search.components.rootOf(node) != search.components.rootOf(root)) return false;
  if (search.space >= Space.PlainGrid) return canEndAt(search, node, search.main.reversed);
  return node == root || !(search.main.state(node).marks & search.main.barrier & AVOIDED);
}

/**
 * Writes the costs of `nodes`, from `first` on, and returns the index of the first that the flood from `root` may yet
 * reach. If it has `ended` that is none.
 */
export function readRow(
  search: Search,
  root: i32,
  nodes: Values<i32>,
  first: i32,
  count: i32,
  ended: bool,
  row: Values<f32>,
): i32 {
  for (; first < count; first++) {
    const cost = closedCost(search, nodes[first]);
    if (cost == Infinity && !ended && mayReach(search, root, nodes[first])) break;
    row[first] = <f32>cost;
  }
  return first;
}
