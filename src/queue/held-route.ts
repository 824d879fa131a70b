import type { MapCore } from "../search/core.js";
import { Effect } from "../search/edit.js";
import { type Route, stepCountOf } from "../search/route.js";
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
    return this.stepsBehind === 0 ? 0 : this.pieceOf(this.stepsBehind);
  }

  /** The first step of a piece that is not behind the agent. */
  firstAhead(piece: number): number {
    return Math.max(this.stepsBehind - this.firstStepOf(piece), 0);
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

  /** Puts the steps of `part` in place of the pieces from `first` up to `end`. Returns how many pieces they take. */
  replace(route: HeldRoute, first: number, end: number, part: Route): number {
    const stepCount = stepCountOf(part);
    const count = Math.ceil(stepCount / PIECE_STEPS);
    const lengths = route.pieces.map((_, piece) => route.firstStepOf(piece + 1) - route.firstStepOf(piece));
    this.index.remove(route, first, end, count);
    for (const packed of route.pieces.splice(first, end - first)) this.packer.release?.(packed);
    lengths.splice(first, end - first);
    for (let piece = 0; piece < count; piece++) {
      const steps = this.shared.scratch.load(part, piece);
      route.pieces.splice(first + piece, 0, this.packer.pack(steps));
      lengths.splice(first + piece, 0, steps.count);
      this.index.add(route, first + piece, steps);
    }
    route.setLengths(lengths);
    return count;
  }

  /** The pieces of a route that edits since a position have come near; `undefined` if that may be all. */
  piecesNear(route: HeldRoute, position: number): Set<number> | undefined {
    const blocks = this.history.blocksSince(position, Effect.Any);
    const pieces = new Set<number>();
    this.index.visit(
      blocks ?? [],
      route.options.unitSize,
      (other, piece) => void (other === route && pieces.add(piece)),
    );
    return blocks && pieces;
  }

  /** What the steps of a piece that lie ahead cost now; Infinity if they are no longer legal. */
  costAheadNow(route: HeldRoute, piece: number): number {
    if (piece < route.currentPiece) return 0;
    const { scratch } = this.shared;
    const first = route.firstAhead(piece);
    if (!this.packer.unpackCostsNow(route.pieces[piece], first, route.options, scratch, route.pieces, piece))
      return Infinity;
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
