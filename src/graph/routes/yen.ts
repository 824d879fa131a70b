// The cheapest loopless paths, by Yen (1971) with the rule of Lawler (1972). The paths that are yet to be listed are
// split into branches. A branch waits under a lower bound, so most are never searched.
import { endpointAt, sortEndpoints } from "../../search/endpoints.js";
import { withRounding } from "../../search/max-cost.js";
import type { PathQuery } from "../../search/query.js";
import { endsOf } from "../../search/roots.js";
import type { GraphCore } from "../core.js";
import { Heap } from "./heap.js";
import { costOfStep, joinLegs, type Leg } from "./legs.js";
import { SpurSearcher } from "./spur.js";
import { canPair, passesTerminal, type Terminal } from "./terminals.js";
import { ENDING, type StateRoutes } from "./under-turns.js";

/** The share by which rounding may have raised a bound. */
const BOUND_ROUNDING = 2 ** -16;
/** A search that is cut off from the targets would go over the whole graph. So it has a budget, which grows. */
const LEAST_BUDGET = 256;
const BUDGET_GROWTH = 4;

/** How a path goes on from a node: by an edge, or to its end. */
type Choice = number | Terminal;

/** All paths that have a start and the first `stepCount` steps of `base`, and then make no banned choice. */
interface Branch {
  start: Terminal;
  base: Leg;
  stepCount: number;
  banned: readonly Choice[];
  /** What those steps cost, with the start. */
  rootCost: number;
  /** No path of the branch costs less. */
  bound: number;
  budget: number;
  /** Its cheapest path, once that is known. The bound is then exact. */
  found: { spur: Leg; end: Terminal } | undefined;
}

const comesBefore = (a: Branch, b: Branch): boolean =>
  a.bound < b.bound || (a.bound === b.bound && a.found !== undefined && !b.found);

const isEdge = (choice: Choice): choice is number => typeof choice === "number";

export class PathLister {
  readonly #spurs: SpurSearcher;
  readonly #ends: Terminal[];
  readonly #sortedEnds: Terminal[];
  readonly #limit: number;
  /** Set if the graph is one of states. */
  readonly #states: StateRoutes | undefined;
  readonly #branches = new Heap(comesBefore);

  constructor(core: GraphCore, query: PathQuery, starts: readonly Terminal[], ends: Terminal[], states?: StateRoutes) {
    this.#states = states;
    this.#spurs = new SpurSearcher(core, { ...query, to: endsOf(ends, core.places.epoch) });
    this.#ends = ends;
    this.#sortedEnds = sortEndpoints(ends) as Terminal[];
    this.#limit = withRounding(query.options.maxCost, BOUND_ROUNDING);
    for (const start of starts) {
      const base = { nodes: Int32Array.of(start.node), edges: new Int32Array(0), stepCosts: new Float64Array(0) };
      const ownEdges = start.twins.map(({ edge }) => edge);
      this.#open(start, base, 0, ownEdges, start.cost, start.cost);
    }
  }

  get expanded(): number {
    return this.#spurs.expanded;
  }

  #quickBoundOf({ base: { nodes, edges }, stepCount, rootCost }: Branch): number {
    const previous = stepCount > 0 ? nodes[stepCount - 1] : -1;
    return rootCost + this.#spurs.boundAt(nodes[stepCount], previous, stepCount < edges.length ? edges[stepCount] : -1);
  }

  #enqueue(branch: Branch, bound: number): void {
    branch.bound = bound;
    if (bound < Infinity && bound <= this.#limit) this.#branches.push(branch);
  }

  #open(start: Terminal, base: Leg, stepCount: number, banned: Choice[], rootCost: number, bound: number): void {
    const budget = LEAST_BUDGET + 2 * (base.edges.length - stepCount);
    const branch = { start, base, stepCount, banned, rootCost, bound, budget, found: undefined };
    this.#enqueue(branch, Math.max(bound, this.#quickBoundOf(branch)));
  }

  #endsOf({ start, banned }: Branch): Terminal[] {
    if (!start.part && banned.every(isEdge)) return this.#sortedEnds;
    return sortEndpoints(this.#ends.filter((end) => !banned.includes(end) && canPair(start, end))) as Terminal[];
  }

  /** Raises the bound of a branch, or finds its cheapest path. */
  #refine(branch: Branch): void {
    const { base, stepCount, banned, rootCost, bound, budget } = branch;
    this.#spurs.growBeyond(bound - rootCost);
    const quickBound = this.#quickBoundOf(branch);
    if (quickBound > bound) return this.#enqueue(branch, quickBound);
    let [ends, root] = [this.#endsOf(branch), base.nodes.subarray(0, stepCount + 1)];
    if (this.#states) {
      const lost = this.#states.lostAfter(base, stepCount, (turn) =>
        turn === ENDING ? !banned.every(isEdge) : banned.includes(turn),
      );
      ends = ends.filter(({ node }) => !lost.targets.has(node));
      root = Int32Array.from([...lost.states.filter((state) => state !== root[stepCount]), ...root]);
    }
    const spur = this.#spurs.find(root, banned.filter(isEdge), ends, budget);
    if (typeof spur === "number") {
      branch.budget *= BUDGET_GROWTH;
      return this.#enqueue(branch, Math.max(bound, rootCost + spur));
    }
    const end = endpointAt(ends, spur.nodes[spur.edges.length]) as Terminal;
    let cost = rootCost;
    for (let step = 0; step < spur.edges.length; step++) cost += costOfStep(spur.stepCosts, step);
    branch.found = { spur, end };
    this.#enqueue(branch, cost + end.cost);
  }

  /**
   * Splits what is left of a branch without its cheapest path, by where they leave that path. None keeps to it
   * for `nodeCount` nodes.
   */
  #split({ start, stepCount, banned, rootCost, bound }: Branch, leg: Leg, end: Terminal, nodeCount: number): void {
    for (let step = stepCount; step <= leg.edges.length && step + 1 < nodeCount; step++) {
      const choice = step < leg.edges.length ? leg.edges[step] : end;
      this.#open(start, leg, step, step === stepCount ? [...banned, choice] : [choice], rootCost, bound);
      if (isEdge(choice)) rootCost += costOfStep(leg.stepCosts, step);
    }
  }

  /**
   * The paths that pass a node, cheapest first. `spoiledAfter` rules a path out, and all that share so many of its
   * nodes, unless that is Infinity.
   */
  *paths(spoiledAfter: (leg: Leg) => number): Generator<[start: Terminal, leg: Leg, end: Terminal], void> {
    for (let branch = this.#branches.pop(); branch; branch = this.#branches.pop()) {
      if (!branch.found) {
        this.#refine(branch);
        continue;
      }
      const { spur, end } = branch.found;
      const leg = joinLegs(branch.base, spur, branch.stepCount);
      // A path that runs past its end and turns back has a cheaper twin that stops there, so few are dropped here.
      const nodeCount = spoiledAfter(leg);
      if (nodeCount === Infinity && !passesTerminal(branch.start, leg.edges, end)) yield [branch.start, leg, end];
      this.#split(branch, leg, end, nodeCount);
    }
  }
}
