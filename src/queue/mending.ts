// Mends a long path that edits have cut, by a short search around each cut. Only the pieces near a cut are packed
// again, so that mending keeps ahead of the edits however long the path is.
import type { MapCore } from "../search/core.js";
import type { End, PathQuery } from "../search/query.js";
import { type Route, stepCountOf } from "../search/route.js";
import { PIECE_STEPS } from "../search/steps.js";
import { withDetour } from "./detour.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import { addUp, type PieceSums, sumsOf } from "./piece-sums.js";

/** A detour may start so many nodes before the cut, and end so many after it. The nearest may have been closed too. */
const MARGINS = [8, 32, 128];
/** It replaces a part of the piece that is cut, and of so many pieces on each side. */
const PIECES_AROUND = 2;

/** Whether a detour is shorter than the route. One on a mesh has no nodes that a detour could join. */
export const isLong = (route: Route): boolean => !route.geometry.hasWaypoints && stepCountOf(route) > 2 * PIECE_STEPS;

/**
 * The pieces around a cut, from `first` up to `end`, as a route. `cut` is the index of a node next to an illegal step.
 */
interface Stretch {
  first: number;
  end: number;
  route: Route;
  cut: number;
}

export class Mending {
  readonly route: HeldRoute;
  /** The position in the history at which the route was first found. */
  readonly foundAt: number;
  /** The piece and the step that the next search is to find a detour around. */
  cut: [piece: number, step: number] = [0, 0];
  readonly #routes: HeldRoutes;
  /** Each piece as it was at `#updatedAt`. Missing after a load. */
  #sums: PieceSums[] | undefined;
  #updatedAt: number;

  /** Takes over a route whose pieces are in the index, and whose `sums` are current. */
  constructor(routes: HeldRoutes, route: HeldRoute, foundAt: number, sums?: PieceSums[]) {
    this.#routes = routes;
    this.route = route;
    this.foundAt = foundAt;
    this.#sums = sums;
    this.#updatedAt = routes.history.position;
  }

  #stretch(): Stretch {
    const { route } = this;
    const [piece, step] = this.cut;
    const [first, end] = [Math.max(piece - PIECES_AROUND, 0), Math.min(piece + PIECES_AROUND + 1, route.pieces.length)];
    const part = route.slice(first, end);
    const cut = Math.min(route.firstStepOf(piece) - route.firstStepOf(first) + step, part.nodes.length - 1);
    return { first, end, route: part, cut };
  }

  /** For a detour around the cut. */
  get query(): PathQuery {
    const { route, cut } = this.#stretch();
    const nodeAt = (index: number): number => route.nodes[Math.max(Math.min(index, route.nodes.length - 1), 0)];
    const endsAt = (side: number): End[] => MARGINS.map((margin) => ({ at: nodeAt(cut + side * margin), cost: 0 }));
    const unlimited = { maxCost: Infinity, maxExpanded: Infinity, closest: false, within: undefined, footprint: false };
    const options = { ...this.route.options, ...unlimited, heading: undefined, algorithm: "auto" } as const;
    return { from: endsAt(-1), to: endsAt(1), options };
  }

  /** Takes the answer to `query`. Returns false if it does not mend the cut. */
  take(detour: Route, core: MapCore): boolean {
    const { first, end, route: part, cut } = this.#stretch();
    // A detour is spliced in at two nodes, whatever the turns there.
    const fits = detour.epoch === part.epoch && !core.elements.haveTurns;
    const mended = fits && withDetour(part, cut, detour, this.route.options, core);
    if (!mended) return false;
    const count = this.#routes.replace(this.route, first, end, mended);
    this.#sums?.splice(first, end - first, ...new Array<PieceSums>(count));
    return true;
  }

  /** Gives a piece the costs that it has now. */
  #update(piece: number): PieceSums {
    const { packer, shared } = this.#routes;
    const { route } = this;
    const old = route.pieces[piece];
    shared.unpacker.unpack(old, route.options, shared.scratch);
    const isLegal = packer.updateCosts(shared.scratch, 0, route.options);
    route.pieces[piece] = packer.pack(shared.scratch);
    packer.release?.(old);
    return sumsOf(route.trimEnds(piece, shared.scratch), isLegal);
  }

  /** Brings the route up to date, and finds a cut in the first piece that has one. Returns false if it is legal. */
  findCut(): boolean {
    const routes = this.#routes;
    const { route } = this;
    const stale = this.#sums && routes.piecesNear(route, this.#updatedAt);
    const sums = (this.#sums = Array.from(route.pieces.keys(), (piece) =>
      stale && !stale.has(piece) && this.#sums![piece] ? this.#sums![piece] : this.#update(piece),
    ));
    this.#updatedAt = routes.history.position;
    addUp(route, sums);
    const piece = sums.findIndex(({ isLegal }) => !isLegal);
    if (piece < 0) return false;
    const steps = route.unpack(piece);
    let step = steps.count;
    while (step > 0 && routes.packer.updateCosts(steps, step, route.options)) step--;
    this.cut = [piece, step];
    return true;
  }

  discard(): void {
    this.#routes.release(this.route, false);
  }
}
