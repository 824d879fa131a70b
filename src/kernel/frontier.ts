// Gives a search's frontier its arrays.
import {
  type FrontierStruct,
  GOAL_SLOTS,
  HEAP_PADDING,
  LANDMARK_COUNT,
  resetStates,
  STATE_BYTES,
} from "./generated/bindings.js";

export const UNUSED_KEY = 2n ** 64n - 1n;

/** Makes room for `room` queued nodes, and keeps those that are there. */
export function widenFrontier(frontier: FrontierStruct, room: number): void {
  if (room <= frontier.room) return;
  frontier.heap.reserve(room + HEAP_PADDING, UNUSED_KEY);
  frontier.ties.reserve(room);
  frontier.room = room;
}

/** Makes a frontier ready for a new search over `stateCount` states. */
export function fitFrontier(frontier: FrontierStruct, stateCount: number, room: number): void {
  widenFrontier(frontier, room);
  if (stateCount <= frontier.stateCount && frontier.states.exists) return;
  frontier.estimate.goals.reserve(GOAL_SLOTS);
  frontier.estimate.limits.reserve(2 * LANDMARK_COUNT);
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
