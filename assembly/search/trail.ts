// A path as the kernel hands it back.
import { Values } from "../values";
import { Frontier } from "./frontier";
import { NO_PARENT } from "./state";

/** float64 slots for each step in `Trail.figures`: 1 forward or 0 backward, cost, distance, duration. */
@shared export const STEP_SLOTS = 4;

@shared
@unmanaged
@final
export class Trail {
  /** In the order of travel. */
  states: Values<i32>;
  /** Graphs: the edge of each step. */
  edges: Values<i32>;
  figures: Values<f64>;
  length: i32;
  room: i32;
  /** Sums over the steps, without the ends' own costs. */
  cost: f64;
  distance: f64;
  duration: f64;
  /** If not negative, every step costs this for each unit of length, and `figures` are not needed. */
  rate: f64;

  /** Appends `state` and its ancestors. Returns false if they do not fit. */
  appendChain(frontier: Frontier, state: i32): bool {
    let length = this.length;
    for (; state != NO_PARENT; state = frontier.state(state).parentId) {
      if (length == this.room) return false;
      this.states[length++] = state;
    }
    this.length = length;
    return true;
  }

  @inline resetSums(): void {
    this.cost = this.distance = this.duration = 0;
    this.rate = -1;
  }

  @inline setStep(step: i32, forward: bool, cost: f64, distance: f64, duration: f64): void {
    const figures = this.figures.from(step * STEP_SLOTS);
    figures[0] = <f64>forward;
    figures[1] = cost;
    figures[2] = distance;
    figures[3] = duration;
    this.cost += cost;
    this.distance += distance;
    this.duration += duration;
  }
}
