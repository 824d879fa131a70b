import { countLeading } from "../base/sorted.js";
import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { Options } from "./query.js";
import { emptyRoute, type EndOnEdge, type Geometry, NO_IDS, type Route, type RouteSummary, Waypoint } from "./route.js";
import { PIECE_STEPS, type Steps, type StepUnpacker } from "./steps.js";
import type { Reason, Snaps, Status } from "./types.js";

/** What all the packed routes of a queue share. */
export interface RouteStore {
  readonly unpacker: StepUnpacker;
  readonly geometry: Geometry;
  readonly hasEdges: boolean;
  readonly scratch: Steps;
}

export type RouteArrays = Pick<Route, "nodes" | "edges" | "stepCosts" | "waypoints">;

/** A route in a few bytes a step. Each read of an array unpacks it anew. */
export class PackedRoute implements Route {
  readonly status: Status;
  readonly reason: Reason | undefined;
  readonly partial: boolean;
  cost: number;
  distance: number;
  duration: number;
  readonly endCost: number;
  readonly expanded: number;
  readonly methods: number;
  readonly start: EndOnEdge | undefined;
  readonly end: EndOnEdge | undefined;
  readonly snaps: Snaps | undefined;
  readonly epoch: number;

  readonly store: RouteStore;
  readonly options: Options;
  /** -1 if there is no path. */
  stepCount: number;
  /** Whoever makes the route fills these in. A path of one node has one piece. */
  readonly pieces: string[];
  /** Whoever makes the route sets these too; -1 for none. */
  firstNode = -1;
  lastNode = -1;
  /** The first step of each piece, and then the count of all. Missing while all but the last have `PIECE_STEPS`. */
  #firstSteps: number[] | undefined;
  /** If set, these hold in place of the pieces. */
  unpacked: RouteArrays | undefined;

  constructor(store: RouteStore, summary: RouteSummary, stepCount: number, options: Options) {
    this.status = summary.status;
    this.reason = summary.reason;
    this.partial = summary.partial;
    this.cost = summary.cost;
    this.distance = summary.distance;
    this.duration = summary.duration;
    this.endCost = summary.endCost;
    this.expanded = summary.expanded;
    this.methods = summary.methods;
    this.start = summary.start;
    this.end = summary.end;
    this.snaps = summary.snaps;
    this.epoch = summary.epoch;
    this.store = store;
    this.options = options;
    this.stepCount = stepCount;
    this.pieces = new Array<string>(stepCount < 0 ? 0 : Math.ceil(stepCount / PIECE_STEPS) || 1);
  }

  get geometry(): Geometry {
    return this.store.geometry;
  }

  get uniformCost(): number {
    return 0;
  }

  get costRuns(): undefined {
    return undefined;
  }

  get nodeCount(): number {
    return this.stepCount + 1 - (this.start ? 1 : 0) - (this.end ? 1 : 0);
  }

  /** Says how many steps each piece has. */
  setLengths(lengths: readonly number[]): void {
    const firstSteps = [0];
    for (const length of lengths) firstSteps.push(firstSteps.at(-1)! + length);
    this.stepCount = firstSteps.at(-1)!;
    this.#firstSteps = lengths.slice(0, -1).every((length) => length === PIECE_STEPS) ? undefined : firstSteps;
  }

  firstStepOf(piece: number): number {
    return this.#firstSteps?.[piece] ?? Math.min(piece * PIECE_STEPS, this.stepCount);
  }

  /** The last piece, for the step after the last. */
  pieceOf(step: number): number {
    const count = this.#firstSteps ? countLeading(this.#firstSteps, (first) => first <= step) : step / PIECE_STEPS + 1;
    return Math.min(Math.floor(count), this.pieces.length) - 1;
  }

  /** Cuts the whole edges of a piece down to what the route takes of them. */
  trimEnds(piece: number, steps: Steps): Steps {
    const { start, end } = this;
    if (start && piece === 0) steps.scale(0, start.share);
    if (end && piece === this.pieces.length - 1 && !(start && this.stepCount === 1))
      steps.scale(steps.count - 1, end.share);
    return steps;
  }

  /** Good until the next call on any route of the store. */
  unpack(piece: number): Steps {
    const { unpacker, scratch } = this.store;
    unpacker.unpack(this.pieces[piece], this.options, scratch);
    return this.trimEnds(piece, scratch);
  }

  /** The pieces from `first` up to `end`, as a route without sums. It has step costs only if it is `withCosts`. */
  slice(first: number, end: number, withCosts = true): Route {
    const offset = this.firstStepOf(first);
    const stepCount = Math.max(this.firstStepOf(end) - offset, 0);
    const [costCount, edgeCount] = [withCosts ? stepCount * STEP_SLOTS : 0, this.store.hasEdges ? stepCount : 0];
    const buffer = new ArrayBuffer(8 * costCount + 4 * (edgeCount + stepCount + Math.min(end, 1)));
    const part = emptyRoute(this.status, 0, 0, this.geometry);
    const stepCosts = (part.stepCosts = new Float64Array(buffer, 0, costCount));
    const edges = (part.edges = new Int32Array(buffer, stepCosts.byteLength, edgeCount));
    const nodes = new Int32Array(buffer, stepCosts.byteLength + edges.byteLength);
    if (this.geometry.hasWaypoints) part.waypoints = new Float64Array(nodes.length * Waypoint.Slots);
    for (let piece = first; piece < end; piece++) {
      const steps = this.unpack(piece);
      const at = this.firstStepOf(piece) - offset;
      for (let i = 0; i <= steps.count; i++) nodes[at + i] = steps.nodes[i];
      for (let i = 0; i < steps.count && edgeCount > 0; i++) edges[at + i] = steps.edges[i];
      part.waypoints?.set(steps.waypoints!, at * Waypoint.Slots);
      if (withCosts) stepCosts.set(steps.stepCosts.subarray(0, steps.count * STEP_SLOTS), at * STEP_SLOTS);
    }
    part.cost = 0;
    part.epoch = this.epoch;
    part.start = first === 0 ? this.start : undefined;
    part.end = end === this.pieces.length ? this.end : undefined;
    part.nodes = nodes.subarray(part.start ? 1 : 0, part.end ? -1 : undefined);
    return part;
  }

  unpackAll(withCosts = true): RouteArrays {
    return this.unpacked ?? this.slice(0, this.pieces.length, withCosts);
  }

  get nodes(): Int32Array {
    return this.unpackAll(false).nodes;
  }

  get edges(): Int32Array {
    return this.store.hasEdges ? this.unpackAll(false).edges : NO_IDS;
  }

  get waypoints(): Float64Array | undefined {
    return this.geometry.hasWaypoints ? this.unpackAll(false).waypoints : undefined;
  }

  get stepCosts(): Float64Array | undefined {
    return this.unpackAll().stepCosts;
  }
}
