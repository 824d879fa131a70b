// A path as the kernel hands it back.
import { Frontier } from "./frontier";
import { NO_PARENT } from "./state";
import { Values } from "./values";

@unmanaged
@final
export class StepCosts {
  /** 1, or 0 for an edge that is travelled from its `to` end. */
  forward: f64;
  cost: f64;
  distance: f64;
  duration: f64;

  @inline set(forward: bool, cost: f64, distance: f64, duration: f64): void {
    this.forward = <f64>forward;
    this.cost = cost;
    this.distance = distance;
    this.duration = duration;
  }
}

/** float64 slots for each step in `PathBuffer.stepCosts`. */
@shared export const STEP_SLOTS = 4;

@shared
@unmanaged
@final
export class PathBuffer {
  /** In the order of travel. They are states until the space has turned them into nodes. */
  nodes: Values<i32>;
  /** The edge of each step, on a map that has edges. */
  edges: Values<i32>;
  stepCosts: Values<f64>;
  /** The number of nodes, and how many there is room for. */
  length: i32;
  capacity: i32;
  /** Sums over the steps, without the ends' own costs. */
  cost: f64;
  distance: f64;
  duration: f64;
  /**
   * Unless it is -1, `stepCosts` holds so many runs of steps instead, as pairs: the index of the first step, and what
   * the steps from there on cost for each unit of length.
   */
  runCount: i32;

  @inline step(index: i32): StepCosts {
    return this.stepCosts.record<StepCosts>(index);
  }

  @inline startRun(step: i32, cost: f64): void {
    const run = this.stepCosts.from(this.runCount++ << 1);
    run[0] = <f64>step;
    run[1] = cost;
  }

  /** Returns false if there is no room. */
  @inline append(node: i32): bool {
    if (this.length == this.capacity) return false;
    this.nodes[this.length++] = node;
    return true;
  }

  /** Appends `state` and its ancestors. Returns false if they do not fit. */
  appendAncestors(frontier: Frontier, state: i32): bool {
    let length = this.length;
    for (; state != NO_PARENT; state = frontier.state(state).parentId) {
      if (length == this.capacity) return false;
      this.nodes[length++] = state;
    }
    this.length = length;
    return true;
  }

  /** Holds the states from a source to `state`. Returns false if they do not fit. */
  followParents(frontier: Frontier, state: i32): bool {
    this.length = 0;
    if (!this.appendAncestors(frontier, state)) return false;
    this.nodes.reverse(0, this.length);
    return true;
  }

  /** Sets the sums from the step costs. */
  sumSteps(): void {
    let cost: f64 = 0;
    let distance: f64 = 0;
    let duration: f64 = 0;
    for (let index = 0, count = this.length - 1; index < count; index++) {
      const step = this.step(index);
      cost += step.cost;
      distance += step.distance;
      duration += step.duration;
    }
    this.cost = cost;
    this.distance = distance;
    this.duration = duration;
    this.runCount = -1;
  }
}
