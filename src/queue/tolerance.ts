// Finds the held paths whose costs have risen too far. That takes a look at whole paths, so it is spread over updates.
import { PIECE_STEPS } from "../search/steps.js";
import type { Budget } from "./budget.js";
import type { HeldRoute, HeldRoutes } from "./held-route.js";
import type { Request } from "./request.js";
import { SUM_ERROR } from "./trial.js";

/** Every update looks at so many pieces, whatever its budget, and at one more for so many of its expansions. */
const FREE_PIECES = 64;
const EXPANSIONS_PER_PIECE = PIECE_STEPS / 8;
/** Pieces between two looks at the clock. */
const SLICE = 8;

/** A path that is being looked at, and the sums of its pieces before `piece`. */
interface Check {
  route: HeldRoute;
  piece: number;
  now: number;
  /** Only once the agent has advanced. Until then it is the route's own cost. */
  then: number | undefined;
}

function checkOf(route: HeldRoute): Check {
  const { currentPiece, endCost, stepsBehind } = route;
  return { route, piece: currentPiece, now: endCost, then: stepsBehind > 0 ? endCost : undefined };
}

export class ToleranceCheck {
  /** By how much a cost may rise. */
  readonly share: number;
  /** The ids of the requests near an edit, in the order in which they are looked at. */
  readonly suspects = new Set<number>();
  /** After an edit of the whole map: how many more passes over all requests, and the last id of the current one. */
  passesLeft = 0;
  passedId = 0;
  readonly #routes: HeldRoutes;
  readonly #requests: ReadonlyMap<number, Request>;
  #pass: Iterator<Request, undefined> | undefined;
  #check: Check | undefined;

  constructor(routes: HeldRoutes, requests: ReadonlyMap<number, Request>, share: number) {
    this.#routes = routes;
    this.#requests = requests;
    this.share = share;
  }

  suspect(ids: number[]): void {
    for (const id of ids.sort((a, b) => a - b)) this.suspects.add(id);
  }

  /** A pass that is under way goes on first, so that the last requests get their turn however often this is called. */
  suspectAll(): void {
    this.passesLeft = this.passedId > 0 ? 2 : 1;
  }

  /** The id of the request that is half checked, or 0. */
  get checking(): number {
    return this.#check?.route.watchedFor ?? 0;
  }

  /** 0 at the end of a pass, and `undefined` if nothing is left to look at. */
  #nextId(): number | undefined {
    for (const id of this.suspects) if (this.suspects.delete(id)) return id;
    if (this.passesLeft === 0) return undefined;
    this.#pass ??= this.#requests.values();
    let request: Request | undefined;
    do request = this.#pass.next().value;
    while (request && request.id <= this.passedId);
    if (!request) [this.#pass, this.passesLeft] = [undefined, this.passesLeft - 1];
    return (this.passedId = request?.id ?? 0);
  }

  /** Looks at one piece. Returns the route if that was its last, and it has risen too far. */
  #checkPiece(check: Check): HeldRoute | undefined {
    const { route } = check;
    if (check.then === undefined && route.stepsBehind > 0) return void (this.#check = checkOf(route));
    if (check.then !== undefined) check.then += route.costAheadThen(check.piece);
    check.now += this.#routes.costAheadNow(route, check.piece);
    if (++check.piece < route.pieces.length) return undefined;
    this.#check = undefined;
    // A path that is illegal is found at once, elsewhere.
    const hasRisen = check.now > (check.then ?? route.cost) * (1 + this.share) * SUM_ERROR && check.now < Infinity;
    return hasRisen ? route : undefined;
  }

  /** Looks at `count` pieces, and then at more for as long as `mayGoOn`, which is asked once in a `stride`. */
  #run(count: number, stride: number, mayGoOn: () => boolean, found: (request: Request) => boolean): void {
    for (let done = 0; done < count || done % stride > 0 || mayGoOn(); done++) {
      if (!this.#check?.route.watchedFor) {
        const id = this.#nextId();
        if (id === undefined) return void (this.#check = undefined);
        const route = this.#requests.get(id)?.route;
        this.#check = route?.watchedFor ? checkOf(route) : undefined;
      }
      const risen = this.#check && this.#checkPiece(this.#check);
      if (risen && !found(this.#requests.get(risen.watchedFor)!)) return;
    }
  }

  /** The part that comes before an update's searches. It stops if `found` returns false. */
  runFirst(budget: Budget, standsBack: boolean, found: (request: Request) => boolean): void {
    if (this.share === Infinity) return;
    const endAt = standsBack || !budget.remains ? 0 : budget.halfTime;
    if (budget.isTimed) return this.#run(FREE_PIECES, SLICE, () => performance.now() < endAt, found);
    // Without a clock, a check is finished, since a save holds none that is half done.
    this.#run(FREE_PIECES + budget.expansions / EXPANSIONS_PER_PIECE, 1, () => this.checking > 0, found);
  }

  /** Uses the time that the searches have left. */
  runLast(budget: Budget, found: (request: Request) => boolean): void {
    if (this.share < Infinity && budget.isTimed) this.#run(0, SLICE, () => budget.remains && budget.hasTime(), found);
  }
}
