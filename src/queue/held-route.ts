import type { MapCore } from "../search/core.js";
import { PackedRoute, type RouteStore } from "../search/packed-route.js";
import { StepSlot, PIECE_STEPS, type StepPacker, Steps } from "../search/steps.js";
import { EditHistory } from "./history.js";
import { NO_SERIAL, PathIndex } from "./path-index.js";

/** A route that a queue holds, and how far along it the agent is. */
export class HeldRoute extends PackedRoute {
  lastSerial = NO_SERIAL;
  /** The id of its request while edits are checked against it; else 0. */
  watchedFor = 0;
  stepsBehind = 0;

  /** The first piece that is not all behind the agent. */
  get currentPiece(): number {
    return Math.min(Math.floor(this.stepsBehind / PIECE_STEPS), this.pieces.length - 1);
  }

  /** The first step of a piece that is not behind the agent. */
  firstAhead(piece: number): number {
    return Math.max(this.stepsBehind - piece * PIECE_STEPS, 0);
  }

  /** What the steps of a piece that lie ahead cost when the route was found. */
  costAheadThen(piece: number): number {
    return this.unpack(piece).sum(StepSlot.Cost, this.firstAhead(piece));
  }
}

/** A queue's routes, and what they are checked against. A route itself keeps neither the others nor the map alive. */
export class HeldRoutes {
  readonly packer: StepPacker;
  readonly shared: RouteStore;
  readonly history = new EditHistory();
  readonly index: PathIndex<HeldRoute>;

  constructor(core: MapCore) {
    const { geometry, elements } = core;
    this.packer = core.createPacker();
    this.shared = { unpacker: this.packer.unpacker, geometry, hasEdges: elements.areEdges, scratch: new Steps() };
    this.index = new PathIndex(elements);
  }

  /** Puts a piece that has just been packed in the index. */
  enter(route: HeldRoute, piece: number, steps: Steps): void {
    this.index.add(route, piece, steps);
    if (route.nodeCount === 0) return;
    if (piece === 0) route.firstNode = steps.nodes[route.start ? 1 : 0];
    if (piece === route.pieces.length - 1) route.lastNode = steps.nodes[steps.count - (route.end ? 1 : 0)];
  }

  /** What the steps of a piece that lie ahead cost now; Infinity if they are no longer legal. */
  costAheadNow(route: HeldRoute, piece: number): number {
    if (piece < route.currentPiece) return 0;
    const { scratch } = this.shared;
    const first = route.firstAhead(piece);
    if (!this.packer.unpackCostsNow(route.pieces[piece], first, route.options, scratch)) return Infinity;
    return route.trimEnds(piece, scratch).sum(StepSlot.Cost, first);
  }

  isLegalAhead(route: HeldRoute): boolean {
    return route.pieces.every((_, piece) => this.costAheadNow(route, piece) < Infinity);
  }

  unwatch(route: HeldRoute): void {
    route.watchedFor = 0;
    this.index.remove(route);
  }

  /** Frees what a route shares with others. Only if it `staysReadable` may its arrays be read afterwards. */
  release(route: HeldRoute, staysReadable: boolean): void {
    const { packer } = this;
    this.unwatch(route);
    if (!packer.release) return;
    if (staysReadable) route.unpacked ??= route.unpackAll();
    route.pieces.forEach((packed) => packer.release!(packed));
    route.pieces.length = 0;
  }
}
