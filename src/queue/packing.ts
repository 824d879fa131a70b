import { Effect } from "../search/edit.js";
import type { Options } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { PIECE_STEPS, type Steps, StepSlot } from "../search/steps.js";
import type { Budget } from "./budget.js";
import { HeldRoute, type HeldRoutes } from "./held-route.js";

/** Pieces between two looks at the clock. */
const SLICE = 8;

/** A piece as it is after edits. */
interface Updated {
  isLegal: boolean;
  cost: number;
  distance: number;
  duration: number;
  /** The elements whose steps cost more than they did. */
  raised: number[];
}

function sumsOf(steps: Steps, isLegal = true, raised: number[] = []): Updated {
  const [cost, distance, duration] = [
    steps.sum(StepSlot.Cost),
    steps.sum(StepSlot.Distance),
    steps.sum(StepSlot.Duration),
  ];
  return { isLegal, cost, distance, duration, raised };
}

const costsBefore = /* @__PURE__ */ new Float64Array(PIECE_STEPS);

/** Turns a route that a search has found into a held one with the costs that it has now, a piece at a time. */
export class Packing {
  readonly found: Route;
  readonly route: HeldRoute;
  /** The positions in the history that `found` is true of, and that the packed pieces are. */
  readonly foundAt: number;
  #packedAt: number;
  readonly #routes: HeldRoutes;
  #packedCount = 0;
  /** By piece, for those that were packed after an edit. */
  #updated: Updated[] | undefined;

  constructor(routes: HeldRoutes, found: Route, foundAt: number, options: Options) {
    this.found = found;
    this.route = new HeldRoute(routes.shared, found, stepCountOf(found), options);
    this.foundAt = foundAt;
    this.#routes = routes;
    this.#packedAt = routes.history.position;
  }

  /** Whether the route is no longer legal. */
  get isCut(): boolean {
    return this.#updated?.some(({ isLegal }) => !isLegal) ?? false;
  }

  /** What the route costs now; Infinity if it is cut. */
  get cost(): number {
    return this.isCut ? Infinity : this.route.cost;
  }

  get raised(): number[] {
    return this.#updated?.flatMap(({ raised }) => raised) ?? [];
  }

  #update(piece: number, steps: Steps): Updated {
    const { packer, shared } = this.#routes;
    for (let step = 0; step < steps.count; step++) costsBefore[step] = steps.get(step, StepSlot.Cost);
    const isLegal = packer.updateCosts(steps, 0, this.route.options);
    this.route.trimEnds(piece, steps);
    const raised: number[] = [];
    for (let step = 0; step < steps.count && isLegal; step++) {
      if (steps.get(step, StepSlot.Cost) > costsBefore[step])
        raised.push(shared.hasEdges ? steps.edges[step] : steps.nodes[step + 1]);
    }
    return sumsOf(steps, isLegal, raised);
  }

  #pack(piece: number): Steps {
    const { packer, shared, history } = this.#routes;
    const { pieces } = this.route;
    const steps = shared.scratch.load(this.found, piece);
    if (history.position !== this.foundAt) (this.#updated ??= [])[piece] = this.#update(piece, steps);
    const old = pieces[piece];
    pieces[piece] = packer.pack(steps);
    if (old !== undefined) packer.release?.(old);
    return steps;
  }

  /** Packs the pieces again that edits have come near since. */
  #repack(): void {
    const { route } = this;
    const { history, index } = this.#routes;
    const blocks = history.blocksSince(this.#packedAt, Effect.Any);
    const pieces: number[] = blocks ? [] : [...route.pieces.keys()];
    index.visit(blocks ?? [], route.options.unitSize, (other, piece) => void (other === route && pieces.push(piece)));
    for (const piece of pieces) this.#pack(piece);
    this.#packedAt = history.position;
  }

  #addUp(): void {
    const { route } = this;
    const updated = (this.#updated ??= []);
    route.cost = route.distance = route.duration = 0;
    for (let piece = 0; piece < route.pieces.length; piece++) {
      const { cost, distance, duration } = (updated[piece] ??= sumsOf(route.unpack(piece)));
      route.cost += cost;
      route.distance += distance;
      route.duration += duration;
    }
    route.cost += route.endCost;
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
    if (this.#packedAt !== history.position) this.#repack();
    if (isEdited) this.#addUp();
    return true;
  }

  discard(): void {
    this.#routes.release(this.route, false);
  }
}
