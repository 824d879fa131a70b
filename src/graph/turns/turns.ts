// A graph's turn rules, and the kernel's tables of them, which catch up with edits when they are next needed.
import * as kernel from "../../kernel/generated/bindings.js";
import type { GraphStruct } from "../../kernel/generated/bindings.js";
import { edgeOf, isBackward } from "../../search/directed-edge.js";
import { type Entry, Prefixes } from "./prefixes.js";
import { TurnRules } from "./rules.js";

/** The tables that one slice writes. */
const SLICE = 64;
/** Slot 0 stands for no table. */
const FIRST_SLOT = 1;

export class Turns {
  readonly rules = new TurnRules();
  /** Rises whenever the kernel's tables change. */
  revision = 0;
  /** At least the most prefixes that end at one node. */
  mostPrefixes = 0;
  readonly #graph: GraphStruct;
  #uTurnCost = 0;
  #prefixes: Prefixes | undefined;
  #arePrefixesStale = true;
  /** The nodes whose tables are out of date. */
  readonly #stale = new Set<number>();
  /** The slots of each table. A new table goes after all others, which leaves the slots of the old one unused. */
  readonly #sizes = new Map<number, number>();
  #usedSlots = 0;
  #endSlot = FIRST_SLOT;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
  }

  /** If not, a search has one state for each node. */
  get exist(): boolean {
    return this.#uTurnCost > 0 || this.rules.size > 0;
  }

  get uTurnCost(): number {
    return this.#uTurnCost;
  }

  set uTurnCost(delay: number) {
    this.#uTurnCost = Math.fround(delay);
  }

  headOf(directed: number): number {
    return (isBackward(directed) ? this.#graph.from : this.#graph.to).view[edgeOf(directed)];
  }

  /** Sets or clears a rule over edges that join. */
  set(edges: readonly number[], delay: number): void {
    this.#put(edges, this.headOf(edges[edges.length - 2]), Math.fround(delay));
  }

  /** For a rule whose edges may no longer join. */
  clear(edges: readonly number[], node: number): void {
    this.#put(edges, node, 0);
  }

  #put(edges: readonly number[], node: number, delay: number): void {
    this.rules.set(edges, node, delay);
    if (edges.length > 2) this.#arePrefixesStale = true;
    else this.#stale.add(node);
  }

  /** Sets a rule of a graph that is being made. */
  add(edges: readonly number[], delay: number): void {
    this.rules.checkRoom(1);
    this.set(edges, delay);
  }

  #findPrefixes(): void {
    const { turns } = this.#graph;
    const prefixes = new Prefixes(this.rules.sequences.values(), (directed) => this.headOf(directed));
    turns.lastEdges.assign(prefixes.lastEdges);
    turns.prefixCount = prefixes.lastEdges.length;
    turns.uTurnCost = this.#uTurnCost;
    for (const each of [this.#prefixes, prefixes])
      for (const node of each?.junctions.keys() ?? []) this.#stale.add(node);
    this.#prefixes = prefixes;
    this.#arePrefixesStale = false;
  }

  #entriesAt(node: number): Entry[] {
    const entries: Entry[] = [];
    for (const { edges, delay } of this.rules.turnsAt(node)) entries.push([edges[0], edges[1], edges[1], delay]);
    const ofSequences = this.#prefixes!.junctions.get(node)?.entries;
    if (!ofSequences) return entries;
    // A turn with which a sequence begins has that one's entry, with its own delay.
    const merged = new Map(entries.map((entry) => [`${entry[0]} ${entry[1]}`, entry]));
    for (const [last, next, arrival, delay] of ofSequences)
      merged.set(`${last} ${next}`, [last, next, arrival, merged.get(`${last} ${next}`)?.[3] ?? delay]);
    return [...merged.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  }

  #writeTable(node: number): void {
    const { tables, starts } = this.#graph.turns;
    const [prefixes, entries] = [this.prefixesAt(node), this.#entriesAt(node)];
    const size = entries.length === 0 ? 0 : 2 + prefixes.length + kernel.TURN_ENTRY_SLOTS * entries.length;
    const start = this.#endSlot;
    const ints = tables.reserve(start + size).view;
    const floats = new Float32Array(ints.buffer, ints.byteOffset, ints.length);
    if (size > 0) ints.set([prefixes.length, entries.length, ...prefixes], start);
    entries.forEach((entry, i) => {
      const slot = start + 2 + prefixes.length + kernel.TURN_ENTRY_SLOTS * i;
      ints.set(entry, slot);
      floats[slot + 3] = entry[3];
    });
    starts.view[node] = size > 0 ? start : 0;
    this.#endSlot += size;
    this.#usedSlots += size - (this.#sizes.get(node) ?? 0);
    if (size > 0) this.#sizes.set(node, size);
    else this.#sizes.delete(node);
    this.mostPrefixes = Math.max(this.mostPrefixes, prefixes.length);
  }

  /** Moves the tables together. They keep their order, so none is overwritten before it has moved. */
  #compact(): void {
    const [tables, starts] = [this.#graph.turns.tables.view, this.#graph.turns.starts.view];
    this.#endSlot = FIRST_SLOT;
    for (const [node, size] of [...this.#sizes].sort(([a], [b]) => starts[a] - starts[b])) {
      tables.copyWithin(this.#endSlot, starts[node], starts[node] + size);
      starts[node] = this.#endSlot;
      this.#endSlot += size;
    }
  }

  /** A slice of the work that `refresh` would do. Returns true once none is left. */
  catchUp(): boolean {
    const graph = this.#graph;
    if (!this.exist) return true;
    const isCurrent = !this.#arePrefixesStale && this.#stale.size === 0 && graph.turns.starts.length >= graph.nodeCount;
    if (isCurrent) return true;
    this.revision++;
    graph.turns.starts.reserve(graph.nodeCount, 0);
    if (this.#arePrefixesStale) this.#findPrefixes();
    if (this.#endSlot > 2 * this.#usedSlots + 4096) this.#compact();
    let count = 0;
    for (const node of this.#stale) {
      if (count++ === SLICE) return false;
      this.#writeTable(node);
      this.#stale.delete(node);
    }
    return true;
  }

  /** Must come before the kernel reads the tables, and before the members below. Returns whether there are rules. */
  refresh(): boolean {
    while (!this.catchUp());
    return this.exist;
  }

  /** As arrivals. */
  prefixesAt(node: number): readonly number[] {
    return this.#prefixes!.junctions.get(node)?.prefixes ?? [];
  }

  /** How many edges before a turn may decide its delay. */
  get memory(): number {
    return this.#prefixes!.longest - 1;
  }
}
