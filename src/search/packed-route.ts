import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import type { Options } from "./query.js";
import { type EndOnEdge, type Geometry, NO_IDS, type Route, type RouteSummary } from "./route.js";
import { PIECE_STEPS, type Steps, type StepUnpacker } from "./steps.js";
import type { Reason, Status } from "./types.js";

/** What all the packed routes of a queue share. */
export interface RouteStore {
  readonly unpacker: StepUnpacker;
  readonly geometry: Geometry;
  readonly hasEdges: boolean;
  readonly scratch: Steps;
}

export type RouteArrays = Pick<Route, "nodes" | "edges" | "stepCosts">;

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

  readonly store: RouteStore;
  readonly options: Options;
  /** -1 if there is no path. */
  readonly stepCount: number;
  /** Whoever makes the route fills these in. A path of one node has one piece. */
  readonly pieces: string[];
  /** Whoever makes the route sets these too; -1 for none. */
  firstNode = -1;
  lastNode = -1;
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

  /** Leaves the step costs out, unless it is `withCosts`. */
  unpackAll(withCosts = true): RouteArrays {
    if (this.unpacked) return this.unpacked;
    const stepCount = Math.max(this.stepCount, 0);
    const [costCount, edgeCount] = [withCosts ? stepCount * STEP_SLOTS : 0, this.store.hasEdges ? stepCount : 0];
    const buffer = new ArrayBuffer(8 * costCount + 4 * (edgeCount + this.stepCount + 1));
    const stepCosts = new Float64Array(buffer, 0, costCount);
    const edges = new Int32Array(buffer, stepCosts.byteLength, edgeCount);
    const nodes = new Int32Array(buffer, stepCosts.byteLength + edges.byteLength);
    this.pieces.forEach((_, piece) => {
      const steps = this.unpack(piece);
      const first = piece * PIECE_STEPS;
      for (let i = 0; i <= steps.count; i++) nodes[first + i] = steps.nodes[i];
      for (let i = 0; i < steps.count && edgeCount > 0; i++) edges[first + i] = steps.edges[i];
      if (withCosts) stepCosts.set(steps.stepCosts.subarray(0, steps.count * STEP_SLOTS), first * STEP_SLOTS);
    });
    return { nodes: nodes.subarray(this.start ? 1 : 0, this.end ? -1 : undefined), edges, stepCosts };
  }

  get nodes(): Int32Array {
    return this.unpackAll(false).nodes;
  }

  get edges(): Int32Array {
    return this.store.hasEdges ? this.unpackAll(false).edges : NO_IDS;
  }

  get stepCosts(): Float64Array | undefined {
    return this.unpackAll().stepCosts;
  }
}
