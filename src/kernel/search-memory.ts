// Gives a search its arrays.
import {
  type FrontierStruct,
  GOAL_BOX_SLOTS,
  HEAP_PADDING,
  type PathBufferStruct,
  type SearchStruct,
  STATE_BYTES,
  STEP_SLOTS,
} from "./generated/bindings.js";

export const UNUSED_KEY = 2n ** 64n - 1n;
const FIRST_CAPACITY = 32;

/** Makes room for `capacity` queued states, and keeps those that are there. */
function fitHeap(frontier: FrontierStruct, capacity: number): void {
  if (capacity <= frontier.capacity) return;
  frontier.heap.reserve(capacity + HEAP_PADDING, UNUSED_KEY);
  frontier.ties.reserve(capacity);
  frontier.capacity = capacity;
}

function fitFrontier(frontier: FrontierStruct, stateCount: number, capacity: number): void {
  fitHeap(frontier, capacity);
  if (stateCount <= frontier.stateCount && frontier.states.exists) return;
  frontier.heuristic.boxes.reserve(GOAL_BOX_SLOTS);
  // A graph that gains nodes one at a time must not pay for a new array each time.
  const count = Math.max(stateCount, Math.ceil(frontier.stateCount * 1.25));
  frontier.stateCount = frontier.touchedCount = frontier.clearedCount = 0;
  frontier.states.release();
  frontier.touched.release();
  frontier.touched.resize(count + 1);
  frontier.states.resize(count * STATE_BYTES);
  // They all count as touched, so they are cleared like any others: in slices, or when a search begins.
  frontier.stateCount = frontier.touchedCount = count;
}

/** Makes a search ready to start over `stateCount` states, with up to `seedCount` of them open on each side. */
export function fitFrontiers(search: SearchStruct, stateCount: number, seedCount: number): void {
  const capacity = Math.max(search.main.capacity, seedCount + search.fanOut + FIRST_CAPACITY);
  fitFrontier(search.main, stateCount, capacity);
  if (search.isBidirectional) fitFrontier(search.opposite, stateCount, capacity);
}

/** Doubles the heaps of a search that is under way. The kernel goes by the main one's capacity, so that comes last. */
export function widenFrontiers(search: SearchStruct): void {
  const capacity = 2 * search.main.capacity;
  if (search.isBidirectional) fitHeap(search.opposite, capacity);
  fitHeap(search.main, capacity);
}

/** Makes room for a path of `length` nodes. */
export function fitPath(path: PathBufferStruct, length: number): void {
  if (length <= path.capacity) return;
  const capacity = Math.max(length, 2 * path.capacity, FIRST_CAPACITY);
  path.nodes.reserve(capacity);
  // Only the nodes are kept, so the rest need not be copied.
  path.capacity = 0;
  for (const array of [path.edges, path.stepCosts]) array.release();
  path.edges.reserve(capacity);
  path.stepCosts.reserve(capacity * STEP_SLOTS);
  path.capacity = capacity;
}
