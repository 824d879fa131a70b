// The agents that wait for a search to begin.
import { KernelArray } from "../kernel/memory.js";
import { MAX_AGENTS } from "../base/limits.js";
import { columnOf, type Roster } from "./roster.js";

const END = -1;
const NOT_IN_LINE = -2;

/**
 * First come, first served. An agent keeps its place until that comes up, whatever becomes of it meanwhile. So one that
 * is sent somewhere else in every frame still gets its turn.
 */
export class Line {
  length = 0;
  /** How many at its front have been sorted. */
  sortedCount = 0;
  readonly #roster: Roster;
  readonly #nexts: KernelArray<Int32Array>;
  /** Where searches are shared: those who wait, by goal and kind. */
  readonly #groups: Map<number, Set<number>> | undefined;
  #first = END;
  #last = END;

  constructor(roster: Roster, hasGroups: boolean) {
    this.#roster = roster;
    this.#nexts = new KernelArray(roster.agents.arena, Int32Array);
    this.#groups = hasGroups ? new Map() : undefined;
    roster.workColumns.push(columnOf(this.#nexts, 1, NOT_IN_LINE));
  }

  #keyOf(id: number): number {
    const { goals, kinds } = this.#roster.agents;
    return goals.view[id] * 2 * MAX_AGENTS + kinds.view[id];
  }

  has(id: number): boolean {
    return this.#nexts.view[id] !== NOT_IN_LINE;
  }

  /** Gives an agent a place, if it has none. */
  push(id: number): void {
    if (this.has(id)) return;
    const nexts = this.#nexts.view;
    nexts[id] = END;
    if (this.#first === END) this.#first = id;
    else nexts[this.#last] = id;
    this.#last = id;
    this.length++;
  }

  /** -1 if the line is empty. */
  shift(): number {
    const id = this.#first;
    if (id === END) return id;
    const nexts = this.#nexts.view;
    this.#first = nexts[id];
    nexts[id] = NOT_IN_LINE;
    this.length--;
    if (this.sortedCount > 0) this.sortedCount--;
    return id;
  }

  /** Gives the first so many another order. */
  sortFront(count: number, sort: (ids: Int32Array) => Int32Array): void {
    const ids = sort(new Int32Array(count).map(() => this.shift()));
    const nexts = this.#nexts.view;
    if (this.#first === END) this.#last = ids[count - 1];
    for (const id of ids.reverse()) {
      nexts[id] = this.#first;
      this.#first = id;
    }
    this.length += count;
    this.sortedCount = count;
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let id = this.#first; id !== END; id = this.#nexts.view[id]) yield id;
  }

  /** The members of all groups, each in the order in which they joined. */
  get grouped(): number[] {
    return [...(this.#groups?.values() ?? [])].flatMap((group) => [...group]);
  }

  joinGroup(id: number): void {
    const key = this.#keyOf(id);
    if (this.#groups && !this.#groups.get(key)?.add(id)) this.#groups.set(key, new Set([id]));
  }

  /** Comes before the agent's goal changes. */
  leaveGroup(id: number): void {
    const group = this.groupOf(id);
    if (group?.delete(id) && group.size === 0) this.#groups!.delete(this.#keyOf(id));
  }

  groupOf(id: number): Set<number> | undefined {
    return this.#groups?.get(this.#keyOf(id));
  }
}
