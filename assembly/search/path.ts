// A path as the kernel hands it back, and the stages in which it is extracted.
import { Frontier } from "./frontier";
import { Stages } from "./stages";
import { NO_PARENT } from "./state";
import { Values } from "./values";

/** In order. A space skips those that it does not need. */
export enum Stage {
  ClosestState,
  LastState,
  Parents,
  Reversal,
  OppositeParents,
  Edges,
  CostRuns,
  StepCosts,
  LastVisits,
  Cycles,
  FinalStepCosts,
}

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

/** When it is full, only `nodes` holds anything that must be kept. */
@shared
@unmanaged
@final
export class PathBuffer extends Stages {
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

  /** While jumps are filled in: the diagonal steps so far, or -1 if the path is more than one run. */
  diagonalCount: i32;
  /** While cycles are cut out: the cost of the cheapest step, and how many nodes have been kept. */
  leastStepCost: f64;
  keptCount: i32;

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

  /** Lets the stages from `stage` on run again, without a pause. */
  @inline runAtOnce(stage: Stage): void {
    this.startAt(stage);
    this.workLeft = i32.MAX_VALUE;
  }

  /** Starts the path at its end, unless it has been started. Returns whether it did. */
  @inline startFrom(state: i32): bool {
    if (this.stage > Stage.LastState) return false;
    this.nodes[0] = state;
    this.length = 1;
    this.startAt(Stage.Parents);
    return true;
  }

  /** Appends the ancestors of the last state. */
  appendAncestors(frontier: Frontier, stage: Stage): bool {
    if (this.stage > stage) return true;
    const nodes = this.nodes;
    let length = this.length;
    const end = length + min(this.capacity - length, this.workLeft);
    let state = frontier.state(nodes[length - 1]).parentId;
    for (; state != NO_PARENT && length < end; state = frontier.state(state).parentId) nodes[length++] = state;
    this.workLeft -= length - this.length;
    this.length = length;
    if (state == NO_PARENT) this.startAt(stage + 1);
    return state == NO_PARENT;
  }

  /** Puts the nodes, which were found from the last to the first, in the order of travel. */
  reverse(): bool {
    if (this.stage > Stage.Reversal) return true;
    const nodes = this.nodes;
    const length = this.length;
    const end = this.sliceEnd(length >> 1);
    let index = this.doneCount;
    for (; index + 4 <= end; index += 4) {
      const front = nodes.vector(index);
      const back = nodes.vector(length - 4 - index);
      nodes.setVector(index, i32x4.shuffle(back, back, 3, 2, 1, 0));
      nodes.setVector(length - 4 - index, i32x4.shuffle(front, front, 3, 2, 1, 0));
    }
    for (; index < end; index++) nodes.swap(index, length - 1 - index);
    return this.endSlice(Stage.Reversal, end, length >> 1);
  }

  /** Writes the states from a source to `state`. */
  followParents(frontier: Frontier, state: i32): bool {
    this.startFrom(state);
    return this.appendAncestors(frontier, Stage.Parents) && this.reverse();
  }

  /** Adds the steps from `first` up to `end` to the sums, which start anew with step 0. */
  sumSteps(first: i32, end: i32): void {
    let cost = first ? this.cost : 0;
    let distance = first ? this.distance : 0;
    let duration = first ? this.duration : 0;
    for (let index = first; index < end; index++) {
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
