// On a grid, a group shares one field to its goal. So each still gets a cheapest path.
import type { GridCore } from "../../grid/core.js";
import type { Budget } from "../../queue/budget.js";
import type { Answer } from "../../queue/reply.js";
import { IndexedTree } from "../../search/indexed-tree.js";
import type { End, PathQuery } from "../../search/query.js";
import type { Route } from "../../search/route.js";
import type { ShortestPathTree } from "../../search/tree.js";
import type { Sharing } from "../motion.js";
import type { Roster } from "../roster.js";

/** A field grows with the square of the distance, and a search about in step. It pays from an agent for so many cells. */
const CELLS_PER_AGENT = 8;
const [LEAST_GROUP, MAX_GROUP] = [4, 2048];
/** A route out of a field counts as an expansion, and one more for so many steps. */
const STEPS_PER_EXPANSION = 32;

export class FieldSharing implements Sharing {
  readonly #core: GridCore;
  readonly #roster: Roster;
  readonly #cellOf: (id: number) => number;
  readonly #indexed = new WeakMap<ShortestPathTree, IndexedTree>();

  constructor(core: GridCore, roster: Roster, cellOf: (id: number) => number) {
    this.#core = core;
    this.#roster = roster;
    this.#cellOf = cellOf;
  }

  gather(first: number, others: ReadonlySet<number>, to: readonly End[]): number[] {
    const { within, heading, maxExpanded } = this.#roster.optionsOf(first);
    if (within !== undefined || heading || maxExpanded < Infinity) return [first];
    const cell = this.#cellOf(first);
    const distance = to.reduce(
      (least, { at }) => Math.min(least, this.#core.store.stepsBetween(cell, at as number)),
      Infinity,
    );
    if (others.size < Math.max(distance / CELLS_PER_AGENT, LEAST_GROUP)) return [first];
    const members = [first];
    for (const id of others) if (id !== first && members.push(id) === MAX_GROUP) break;
    return members;
  }

  searchFor({ to, options }: PathQuery, starts: readonly (readonly End[])[]): ReturnType<Sharing["searchFor"]> {
    return {
      query: { from: [], to, options: { ...options, algorithm: "auto", closest: false, heuristicWeight: 1 } },
      fieldKind: { reversed: true, until: starts.map(([{ at }]) => at) },
    };
  }

  routeFrom({ tree }: Answer, { from, options }: PathQuery, budget: Budget): Route | undefined {
    const { places, geometry } = this.#core;
    if (!tree) return undefined;
    if (!this.#indexed.has(tree)) this.#indexed.set(tree, new IndexedTree(tree, places.nodeCount, geometry));
    const route = this.#indexed.get(tree)!.routeTo(from[0].at as number);
    budget.spend(Math.min(1 + Math.floor(route.nodes.length / STEPS_PER_EXPANSION), budget.expansions));
    return route.status === "found" || !options.closest ? route : undefined;
  }
}
