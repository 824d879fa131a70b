// Matches sequences while a search goes on, as Aho and Corasick (1975) match words in a text. A state of the matcher is
// a prefix: two or more directed edges with which some sequence begins.
import type { TurnRule } from "./rules.js";

/** A row of a junction's table. The kernel's `TurnEntry` says what it holds. */
export type Entry = [arrival: number, directedEdge: number, next: number, delay: number];

/** The delay of an entry for a turn that has none of its own. */
const UNSET = -1;

/** What sequences add to the table of one junction. */
export interface Junction {
  /** The prefixes that end here, as arrivals. */
  prefixes: number[];
  entries: Entry[];
}

/** A node of the trie of all sequences. */
class Branch {
  readonly children = new Map<number, Branch>();
  /** That of its last edge alone, unless it is a prefix. */
  arrival: number;
  /** The delays of all sequences that end with it. */
  delay = 0;
  /** The longest shorter branch that it ends with. */
  suffix: Branch | undefined;
  readonly edge: number;

  constructor(edge: number) {
    this.arrival = this.edge = edge;
  }
}

export class Prefixes {
  /** Of each prefix. */
  readonly lastEdges: number[] = [];
  readonly junctions = new Map<number, Junction>();
  /** The most edges in a sequence; at least a turn's. */
  readonly longest: number = 2;
  readonly #headOf: (directed: number) => number;

  constructor(sequences: Iterable<TurnRule>, headOf: (directed: number) => number) {
    this.#headOf = headOf;
    const root = new Branch(-1);
    for (const { edges, delay } of sequences) {
      let branch = root;
      for (const edge of edges)
        branch = branch.children.get(edge) ?? branch.children.set(edge, new Branch(edge)).get(edge)!;
      branch.delay = delay;
      this.longest = Math.max(this.longest, edges.length);
    }
    // Shorter branches come first, so a suffix is complete before anything takes from it.
    const branches = [...root.children.values()];
    for (const branch of branches) {
      for (const child of branch.children.values()) {
        this.#complete(child, branch.suffix ?? root, root);
        branches.push(child);
      }
    }
    for (const branch of branches) if (branch.children.size > 0) this.#addEntries(branch);
  }

  #junctionAfter({ edge }: Branch): Junction {
    const node = this.#headOf(edge);
    if (!this.junctions.has(node)) this.junctions.set(node, { prefixes: [], entries: [] });
    return this.junctions.get(node)!;
  }

  #complete(branch: Branch, suffixOfParent: Branch, root: Branch): void {
    let before = suffixOfParent;
    while (before !== root && !before.children.has(branch.edge)) before = before.suffix ?? root;
    const suffix = (branch.suffix = before.children.get(branch.edge));
    branch.delay += suffix?.delay ?? 0;
    if (branch.children.size === 0) branch.arrival = suffix?.arrival ?? branch.edge;
    else this.#junctionAfter(branch).prefixes.push((branch.arrival = ~(this.lastEdges.push(branch.edge) - 1)));
  }

  /** The longest match of each way on. */
  #addEntries(branch: Branch): void {
    const { entries } = this.#junctionAfter(branch);
    const listed = new Set<number>();
    for (let match: Branch | undefined = branch; match; match = match.suffix) {
      for (const { edge, arrival, delay } of match.children.values()) {
        if (!listed.has(edge)) entries.push([branch.arrival, edge, arrival, branch.arrival < 0 ? delay : UNSET]);
        listed.add(edge);
      }
    }
  }
}
