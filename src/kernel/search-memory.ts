// Gives a search its arrays.
import {
  type FrontierStruct,
  GOAL_BOX_SLOTS,
  HEAP_PADDING,
  type PathBufferStruct,
  resetStates,
  type SearchStruct,
  STATE_BYTES,
  STEP_SLOTS,
} from "./generated/bindings.js";

export const UNUSED_KEY = 2n ** 64n - 1n;
const FIRST_ROOM = 32;

/** Makes room for `room` queued states, and keeps those that are there. */
function fitHeap(frontier: FrontierStruct, room: number): void {
  if (room <= frontier.room) return;
  frontier.heap.reserve(room + HEAP_PADDING, UNUSED_KEY);
  frontier.ties.reserve(room);
  frontier.room = room;
}

function fitFrontier(frontier: FrontierStruct, stateCount: number, room: number): void {
  fitHeap(frontier, room);
  if (stateCount <= frontier.stateCount && frontier.states.exists) return;
  frontier.heuristic.boxes.reserve(GOAL_BOX_SLOTS);
  // A graph that gains nodes one at a time must not pay for a new array each time.
  const count = Math.max(stateCount, Math.ceil(frontier.stateCount * 1.25));
  frontier.stateCount = frontier.touchedCount = 0;
  frontier.states.release();
  frontier.touched.release();
  frontier.touched.resize(count + 1);
  frontier.states.resize(count * STATE_BYTES);
  frontier.stateCount = count;
  resetStates(frontier);
}

/** Makes a search ready to start over `stateCount` states, with up to `seedCount` of them open on each side. */
export function fitFrontiers(search: SearchStruct, stateCount: number, seedCount: number): void {
  const room = Math.max(search.main.room, seedCount + search.fanOut + FIRST_ROOM);
  fitFrontier(search.main, stateCount, room);
  if (search.isBidirectional) fitFrontier(search.opposite, stateCount, room);
}

/** Doubles the heaps of a search that is under way. The kernel goes by the main one's room, so that comes last. */
export function widenFrontiers(search: SearchStruct): void {
  const room = 2 * search.main.room;
  if (search.isBidirectional) fitHeap(search.opposite, room);
  fitHeap(search.main, room);
}

/** Makes room for a path of `length` nodes. */
export function fitPath(path: PathBufferStruct, length: number): void {
  if (length <= path.room) return;
  const room = Math.max(length, 2 * path.room, FIRST_ROOM);
  path.nodes.reserve(room);
  path.edges.reserve(room);
  path.stepCosts.reserve(room * STEP_SLOTS);
  path.room = room;
}
