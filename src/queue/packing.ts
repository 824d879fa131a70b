import { STEP_SLOTS } from "../kernel/generated/bindings.js";
import { Effect } from "../search/edit.js";
import type { Options } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { Figure, PIECE_STEPS, type Steps } from "../search/steps.js";
import type { Budget } from "./budget.js";
import { HeldRoute, type HeldRoutes } from "./held-route.js";

/** Pieces between two looks at the clock. */
const SLICE = 8;

/** What edits have made of a piece. */
interface Change {
  isLegal: boolean;
  /** The elements whose steps cost more, and by how much. */
  raised: [element: number, by: number][];
}

type Sums = [cost: number, distance: number, duration: number];

const sumsOf = (steps: Steps): Sums => [steps.sum(Figure.Cost), steps.sum(Figure.Distance), steps.sum(Figure.Duration)];

/** Turns a route that a search has found into a held one with current figures, a piece at a time. */
export class Packing {
  readonly found: Route;
  readonly route: HeldRoute;
  /** The positions in the history that `found` is true of, and that the packed pieces are. */
  readonly foundAt: number;
  #packedAt: number;
  readonly #store: HeldRoutes;
  #packedCount = 0;
  /** By piece; both only once there have been edits. */
  #changes: Map<number, Change> | undefined;
  #sums: Sums[] | undefined;

  constructor(store: HeldRoutes, found: Route, foundAt: number, options: Options) {
    this.found = found;
    this.route = new HeldRoute(store.shared, found, stepCountOf(found), options);
    this.foundAt = foundAt;
    this.#store = store;
    this.#packedAt = store.history.position;
  }

  get #illegalPieces(): number[] {
    return [...(this.#changes ?? [])].flatMap(([piece, { isLegal }]) => (isLegal ? [] : piece));
  }

  get isCut(): boolean {
    return this.#illegalPieces.length > 0;
  }

  /** The index of a node next to an illegal step, if it `isCut`. */
  findCut(): number {
    const { packer, shared } = this.#store;
    const piece = Math.min(...this.#illegalPieces);
    const steps = shared.scratch.load(this.found, piece);
    let step = steps.count;
    while (step > 0 && packer.refigure(steps, step, this.route.options)) step--;
    return Math.min(piece * PIECE_STEPS + step, this.found.nodes.length - 1);
  }

  /** What the route costs now; Infinity if it is no longer legal. */
  get cost(): number {
    return this.isCut ? Infinity : this.route.cost;
  }

  get raised(): Change["raised"] {
    return [...(this.#changes?.values() ?? [])].flatMap(({ raised }) => raised);
  }

  /** Gives a piece the figures that it has now, and notes how they differ. */
  #refigure(piece: number, steps: Steps): void {
    const [store, { options }] = [this.#store, this.route];
    const before = steps.stepCosts.slice(0, steps.count * STEP_SLOTS);
    const change: Change = { isLegal: store.packer.refigure(steps, 0, options), raised: [] };
    this.route.trimEnds(piece, steps);
    let differs = !change.isLegal;
    for (let slot = 0; slot < before.length && change.isLegal; slot++) {
      const rise = steps.stepCosts[slot] - before[slot];
      differs ||= rise !== 0;
      if (!(rise > 0) || slot % STEP_SLOTS !== Figure.Cost) continue;
      const step = Math.floor(slot / STEP_SLOTS);
      change.raised.push([store.shared.hasEdges ? steps.edges[step] : steps.nodes[step + 1], rise]);
    }
    (this.#sums ??= [])[piece] = sumsOf(steps);
    if (differs) (this.#changes ??= new Map()).set(piece, change);
    else this.#changes?.delete(piece);
  }

  #pack(piece: number): Steps {
    const [store, { pieces }] = [this.#store, this.route];
    const steps = store.shared.scratch.load(this.found, piece);
    if (store.history.position !== this.foundAt) this.#refigure(piece, steps);
    const old = pieces[piece];
    pieces[piece] = store.packer.pack(steps);
    if (old !== undefined) store.packer.release?.(old);
    return steps;
  }

  /** Packs the pieces again that edits have come near since. */
  #repack(): void {
    const { route } = this;
    const { history, index } = this.#store;
    const blocks = history.blocksSince(this.#packedAt, Effect.Any);
    if (blocks) index.visit(blocks, route.options.unitSize, (other, piece) => other === route && this.#pack(piece));
    else route.pieces.forEach((_, piece) => this.#pack(piece));
    this.#packedAt = history.position;
  }

  #addUp(): void {
    const { route, found } = this;
    const totals: Sums = this.#changes?.size ? [0, 0, 0] : [found.cost, found.distance, found.duration];
    for (let piece = 0; this.#changes?.size && piece < route.pieces.length; piece++) {
      (this.#sums![piece] ?? sumsOf(route.unpack(piece))).forEach((sum, i) => (totals[i] += sum));
    }
    [route.cost, route.distance, route.duration] = totals;
    if (this.#changes?.size) route.cost += route.endCost;
  }

  /** Returns true once the route is whole, and true of the map as it is now. Without a budget it does all at once. */
  advance(budget?: Budget): boolean {
    const { route } = this;
    const { packer, history } = this.#store;
    const needsMap = history.position !== this.foundAt;
    if (needsMap && budget?.isTimed && !budget.repeat(() => packer.catchUp?.(route.options) ?? true)) return false;
    while (this.#packedCount < route.pieces.length) {
      const piece = this.#packedCount++;
      this.#store.enter(route, piece, this.#pack(piece));
      if (this.#packedCount % SLICE === 0 && budget?.isTimed && !budget.hasTime()) return false;
    }
    if (this.#packedAt !== history.position) this.#repack();
    if (needsMap) this.#addUp();
    return true;
  }

  discard(): void {
    this.#store.release(this.route, false);
  }
}
