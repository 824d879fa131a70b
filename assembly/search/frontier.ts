// One direction of a search: its state array and its queue of open states.
import { keyOf, removeRoot, ROOT, siftUp } from "./heap";
import { DistanceHeuristic } from "./heuristic";
import { State, stateAt } from "./state";
import { Values } from "./values";

/** Heap slots beyond `Frontier.capacity`: those before the root, and the rest of the last family. */
@shared export const HEAP_PADDING = 8;

@shared
@unmanaged
@final
export class Frontier {
  states: Values<u8>;
  stateCount: i32;
  /** The states that have changed, so that only those need clearing. It has one slot more than `stateCount`. */
  touched: Values<i32>;
  touchedCount: i32;
  /** How far the clearing of all states has come. */
  clearedCount: i32;
  /**
   * How many touched states a space has prefetched for, and a sum that keeps the compiler from dropping those loads.
   */
  prefetchedCount: i32;
  prefetchSum: i32;

  heap: Values<u64>;
  heapSize: i32;
  /** Open states that tie with the last one popped. They bypass the heap, newest first, which runs toward the goal. */
  ties: Values<i32>;
  tieCount: i32;
  /** The least key above all that tie with the last one popped from the heap; 0 sends every state to the heap. */
  tieThreshold: u64;
  /** How many entries `heap` and `ties` each have room for. */
  capacity: i32;

  /** Whether edges are followed against their direction. */
  reversed: bool;
  /** Whether a gain of less than a float32 step counts. Missed ones could add up to hide a path within `maxCost`. */
  seesSmallGains: bool;
  /** The marks that keep a state from being opened. */
  barrier: u32;
  heuristic: DistanceHeuristic;

  @inline state(id: i32): State {
    return stateAt(changetype<usize>(this.states), id);
  }

  /** Notes a state whose marks are about to change from `marks`. */
  @inline touch(id: i32, marks: u32): void {
    const count = this.touchedCount;
    this.touched[count] = id;
    this.touchedCount = count + <i32>(marks == 0);
  }

  mark(id: i32, flags: u32): void {
    const state = this.state(id);
    this.touch(id, state.marks);
    state.marks |= flags;
  }

  @inline improves(state: State, cost: f64): bool {
    return cost < <f64>state.gCost || (this.seesSmallGains && cost < state.comparedCost);
  }

  /** Records the path from `parentId` if it is cheaper than the known one. The caller then pushes the state. */
  @inline relax(id: i32, parentId: i32, cost: f64): bool {
    const state = this.state(id);
    if (!this.improves(state, cost) || state.marks & this.barrier) return false;
    this.open(state, id, parentId, cost);
    return true;
  }

  /** Records a path that is cheaper than the known one, and allowed. */
  @inline open(state: State, id: i32, parentId: i32, cost: f64): void {
    const marks = state.marks;
    this.touch(id, marks);
    state.open(parentId, cost, marks);
  }

  @inline push(id: i32, priority: f64): void {
    siftUp(this.heap, ROOT + this.heapSize++, keyOf(priority, id));
  }

  @inline pushOrTie(id: i32, priority: f64): void {
    if (reinterpret<u64>(priority) < this.tieThreshold) this.ties[this.tieCount++] = id;
    else this.push(id, priority);
  }

  /** The least key in the heap; its priority is NaN if there is none. */
  @inline get top(): u64 {
    return this.heap[ROOT];
  }

  @inline pop(): void {
    removeRoot(this.heap, ROOT + --this.heapSize);
  }

  clear(): void {
    while (!clearSome(this));
    for (let slot = ROOT + this.heapSize - 1; slot >= ROOT; slot--) this.heap[slot] = u64.MAX_VALUE;
    this.heap[ROOT - 1] = 0;
    this.heapSize = this.tieCount = this.prefetchedCount = 0;
    this.tieThreshold = 0;
  }
}

function resetRange(frontier: Frontier, first: i32, end: i32): void {
  const states = changetype<usize>(frontier.states);
  for (let id = first; id < end; id++) stateAt(states, id).reset();
}

/** Resets some of the touched records, in about the time of a hundred expansions. Returns true once all are reset. */
export function clearSome(frontier: Frontier): bool {
  const count = frontier.touchedCount;
  const touched = frontier.touched;
  const states = changetype<usize>(frontier.states);
  if (count > frontier.stateCount >> 3) {
    // With this many, going through all in order is faster.
    const first = frontier.clearedCount;
    const end = min(first + 16384, frontier.stateCount);
    resetRange(frontier, first, end);
    frontier.clearedCount = end;
    if (end == frontier.stateCount) frontier.touchedCount = frontier.clearedCount = 0;
  } else {
    frontier.touchedCount = max(count - 1024, 0);
    for (let i = frontier.touchedCount; i < count; i++) stateAt(states, touched[i]).reset();
  }
  return frontier.touchedCount == 0;
}
