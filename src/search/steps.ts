// Routes a piece at a time. A queue packs and checks them so, since a whole one may take longer than a frame.
import { countLeading } from "../base/sorted.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { ByteReader, ByteWriter } from "../records/bytes.js";
import type { Options } from "./query.js";
import { type Route, stepCountOf, Waypoint } from "./route.js";

/** The most steps in a piece. */
export const PIECE_STEPS = 128;

/** A step's slots in `stepCosts`. */
export const enum StepSlot {
  Forward,
  Cost,
  Distance,
  Duration,
}

/** Where the run that a step belongs to lies in `costRuns`. */
function runAt(costRuns: Float64Array, step: number): number {
  return 2 * (countLeading(costRuns, (start) => start <= step, 2) - 1);
}

/** One piece, unpacked. An edge that a route enters or leaves halfway has both of its nodes here. */
export class Steps {
  count = 0;
  /** That of its route. */
  epoch = 0;
  /** What the turn into the last step adds to each of its slots. */
  readonly lastTurn = new Float64Array(STEP_SLOTS);
  readonly nodes = new Int32Array(PIECE_STEPS + 1);
  readonly edges = new Int32Array(PIECE_STEPS);
  readonly stepCosts = new Float64Array(PIECE_STEPS * STEP_SLOTS);
  /** On a mesh: a view of those of its nodes. */
  waypoints: Float64Array | undefined;

  get(step: number, slot: StepSlot): number {
    return this.stepCosts[step * STEP_SLOTS + slot];
  }

  set(step: number, forward: number, cost: number, distance: number, duration: number): void {
    const { stepCosts } = this;
    const slot = step * STEP_SLOTS;
    stepCosts[slot] = forward;
    stepCosts[slot + StepSlot.Cost] = cost;
    stepCosts[slot + StepSlot.Distance] = distance;
    stepCosts[slot + StepSlot.Duration] = duration;
  }

  sum(slot: StepSlot, first = 0): number {
    let sum = 0;
    for (let step = first; step < this.count; step++) sum += this.get(step, slot);
    return sum;
  }

  /** Adds the turn into a step. */
  addTurn(step: number, cost: number, delay: number): void {
    this.stepCosts[step * STEP_SLOTS + StepSlot.Cost] += cost;
    this.stepCosts[step * STEP_SLOTS + StepSlot.Duration] += delay;
    if (step < this.count - 1 || delay === Infinity) return;
    this.lastTurn[StepSlot.Cost] = cost;
    this.lastTurn[StepSlot.Duration] = delay;
  }

  /** Leaves only a share of the first or the last step, and all of the turn into it. */
  scale(step: number, share: number): void {
    for (let slot = StepSlot.Cost; slot < STEP_SLOTS; slot++) {
      const turn = step === this.count - 1 ? this.lastTurn[slot] : 0;
      this.stepCosts[step * STEP_SLOTS + slot] = (this.get(step, slot) - turn) * share + turn;
    }
  }

  /** Takes a piece of a route. The outer node of an edge that the route takes only a part of is left out. */
  load(route: Route, piece: number): this {
    const { nodes, edges, stepCosts, costRuns, geometry } = route;
    const first = piece * PIECE_STEPS;
    this.epoch = route.epoch;
    const count = (this.count = Math.min(stepCountOf(route) - first, PIECE_STEPS));
    const firstNode = route.start ? first - 1 : first;
    const last = Math.min(count, nodes.length - 1 - firstNode);
    for (let i = firstNode < 0 ? 1 : 0; i <= last; i++) this.nodes[i] = nodes[firstNode + i];
    for (let i = 0; i < count && edges.length > 0; i++) this.edges[i] = edges[first + i];
    this.waypoints = route.waypoints?.subarray(first * Waypoint.Slots, (first + count + 1) * Waypoint.Slots);
    if (stepCosts) {
      this.stepCosts.set(stepCosts.subarray(first * STEP_SLOTS, (first + count) * STEP_SLOTS));
      return this;
    }
    let run = costRuns ? runAt(costRuns, first) : 0;
    for (let i = 0, rate = route.uniformCost; i < count; i++) {
      if (costRuns && run < costRuns.length && costRuns[run] <= first + i) rate = costRuns[(run += 2) - 1];
      const distance = geometry.lengthOfStep!(this.nodes[i], this.nodes[i + 1]);
      this.set(i, 1, distance * rate, distance, distance * rate);
    }
    return this;
  }
}

/** It needs no map, and keeps none alive. */
export interface StepUnpacker {
  unpack(packed: string, options: Options, into: Steps): void;
}

/** The route that a piece is taken from, or all its packed pieces. */
export type Earlier = Route | readonly string[];

/**
 * Packs pieces into strings, for one queue on one map. Edges count as whole. What a turn costs may depend on the steps
 * before, so some methods take the piece's route and its index.
 */
export interface StepPacker {
  readonly unpacker: StepUnpacker;
  /** A slice of the work that `updateCosts` would begin with. Returns true once none is left. */
  catchUp?(options: Options): boolean;
  /** Gives the steps from `first` on the costs that they have now. Returns false if they are no longer legal. */
  updateCosts(steps: Steps, first: number, options: Options, route?: Earlier, piece?: number): boolean;
  /** The costs must be those that the steps have now. */
  pack(steps: Steps, route?: Earlier, piece?: number): string;
  /** Unpacks, and then does as `updateCosts`, for the costs alone. */
  unpackCostsNow(
    packed: string,
    first: number,
    options: Options,
    into: Steps,
    route?: Earlier,
    piece?: number,
  ): boolean;
  /** Where a bucket is one element: whether a path may cross it; `undefined` if that depends on the path. */
  allowsBucket?(bucket: number, options: Options): boolean | undefined;
  /** Frees what a string refers to. A packer that lacks this packs any costs, and shares nothing between strings. */
  release?(packed: string): void;
  /** For one save. Later pieces may refer to earlier ones. */
  createWriter(writer: ByteWriter): (packed: string) => void;
  /** Refuses what is no piece of a route on this map. */
  createReader(reader: ByteReader): () => string;
}
