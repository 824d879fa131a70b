import type { Options } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { PIECE_STEPS, type Steps, StepSlot } from "../search/steps.js";
import type { Budget } from "./budget.js";
import { HeldRoute, type HeldRoutes } from "./held-route.js";
import { Mending } from "./mending.js";
import { addUp, type PieceSums, sumsOf } from "./piece-sums.js";

/** Pieces between two looks at the clock. */
const SLICE = 8;
/** A route with no more steps than this is packed without a pause, unless there have been edits. */
export const STEPS_AT_ONCE = (SLICE - 1) * PIECE_STEPS;

let scratch: Float64Array | undefined;

/** Turns a route that a search has found into a held one with the costs that it has now, a piece at a time. */
export class Packing {
  readonly found: Route;
  readonly route: HeldRoute;
  /** The positions in the history that `found` is true of, and that the packed pieces are. */
  readonly foundAt: number;
  #packedAt: number;
  readonly #routes: HeldRoutes;
  #packedCount = 0;
  /** By piece, once there have been edits. */
  sums: PieceSums[] | undefined;
  /** In the same way, the elements whose steps cost more than they did. */
  #raised: number[][] | undefined;

  constructor(routes: HeldRoutes, found: Route, foundAt: number, options: Options) {
    this.found = found;
    this.route = new HeldRoute(routes.shared, found, stepCountOf(found), options);
    this.foundAt = foundAt;
    this.#routes = routes;
    this.#packedAt = routes.history.position;
  }

  /** Whether the route is no longer legal. */
  get isCut(): boolean {
    return this.sums?.some(({ isLegal }) => !isLegal) ?? false;
  }

  /** What the route costs now; Infinity if it is cut. */
  get cost(): number {
    return this.isCut ? Infinity : this.route.cost;
  }

  get raised(): number[] {
    return this.#raised?.flat() ?? [];
  }

  #update(piece: number, steps: Steps): void {
    const { packer, shared } = this.#routes;
    const costsBefore = (scratch ??= new Float64Array(PIECE_STEPS));
    for (let step = 0; step < steps.count; step++) costsBefore[step] = steps.get(step, StepSlot.Cost);
    const isLegal = packer.updateCosts(steps, 0, this.route.options, this.found, piece);
    this.route.trimEnds(piece, steps);
    const raised: number[] = [];
    for (let step = 0; step < steps.count && isLegal; step++) {
      if (steps.get(step, StepSlot.Cost) > costsBefore[step])
        raised.push(shared.hasEdges ? steps.edges[step] : steps.nodes[step + 1]);
    }
    (this.#raised ??= [])[piece] = raised;
    (this.sums ??= [])[piece] = sumsOf(steps, isLegal);
  }

  #pack(piece: number): Steps {
    const { packer, shared, history } = this.#routes;
    const { pieces } = this.route;
    const steps = shared.scratch.load(this.found, piece);
    if (history.position !== this.foundAt) this.#update(piece, steps);
    const old = pieces[piece];
    pieces[piece] = packer.pack(steps, this.found, piece);
    if (old !== undefined) packer.release?.(old);
    return steps;
  }

  /** Returns true once the route is whole, and true of the map as it is now. Without a budget it does all at once. */
  run(budget?: Budget): boolean {
    const { route } = this;
    const { packer, history } = this.#routes;
    const isEdited = history.position !== this.foundAt && route.stepCount >= 0;
    if (isEdited && budget?.isTimed && !budget.repeat(() => packer.catchUp?.(route.options) ?? true)) return false;
    while (this.#packedCount < route.pieces.length) {
      const piece = this.#packedCount++;
      this.#routes.enter(route, piece, this.#pack(piece));
      if (this.#packedCount % SLICE === 0 && budget?.isTimed && !budget.hasTime()) return false;
    }
    if (!isEdited) return true;
    for (const piece of this.#routes.piecesNear(route, this.#packedAt) ?? route.pieces.keys()) this.#pack(piece);
    this.#packedAt = history.position;
    const sums = (this.sums ??= []);
    for (const piece of route.pieces.keys()) sums[piece] ??= sumsOf(route.unpack(piece), true);
    addUp(route, sums);
    return true;
  }

  /** Hands over the route, which must be up to date and cut. */
  toMending(): Mending {
    const mending = new Mending(this.#routes, this.route, this.foundAt, this.sums);
    mending.findCut();
    return mending;
  }

  discard(): void {
    this.#routes.release(this.route, false);
  }
}
