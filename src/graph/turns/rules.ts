// The turn rules that have been set. A map of streets has several turns for each junction, so those are kept as numbers.
import { checkLimit, MAX_TURN_RULES } from "../../base/limits.js";
import { countLeading } from "../../base/sorted.js";
import { edgeOf } from "../../search/directed-edge.js";

export interface TurnRule {
  /** Directed edges in a row: two for a turn, and more for a sequence. */
  readonly edges: readonly number[];
  /** Where the last turn is made. */
  readonly node: number;
  readonly delay: number;
}

/** Where an item is, or belongs, in a rising list whose items are every `stride`-th number. */
const placeIn = (list: readonly number[], item: number, stride: number): number =>
  stride * countLeading(list, (other) => other < item, stride);

export class TurnRules {
  size = 0;
  /** How many turns are forbidden, and a number that rises when those change. Sequences do not count. */
  banCount = 0;
  banRevision = 0;
  /** In the order in which they were last set, which a save keeps. */
  readonly sequences = new Map<string, TurnRule>();
  readonly #sequencesOfEdge = new Map<number, Set<TurnRule>>();
  /** For a directed edge, each next one and its delay in turn, in order of id. */
  readonly #turnsAfter = new Map<number, number[]>();
  /** For a node, the directed edges into it that have turns, in order of id. */
  readonly #arrivalsAt = new Map<number, number[]>();

  /** 0 if there is no such rule. */
  delayOf(edges: readonly number[]): number {
    if (edges.length > 2) return this.sequences.get(edges.join())?.delay ?? 0;
    const turns = this.turnsAfter(edges[0]);
    const at = placeIn(turns, edges[1], 2);
    return turns[at] === edges[1] ? turns[at + 1] : 0;
  }

  turnsAfter(directed: number): readonly number[] {
    return this.#turnsAfter.get(directed) ?? [];
  }

  /** In order of their edges. */
  turnsAt(node: number): TurnRule[] {
    const rules: TurnRule[] = [];
    for (const last of this.#arrivalsAt.get(node) ?? []) {
      const turns = this.turnsAfter(last);
      for (let i = 0; i < turns.length; i += 2) rules.push({ edges: [last, turns[i]], node, delay: turns[i + 1] });
    }
    return rules;
  }

  /** All that take an edge between two nodes. */
  of(edge: number, ends: readonly number[]): TurnRule[] {
    const turns = [...new Set(ends)].flatMap((node) => this.turnsAt(node));
    return [
      ...turns.filter(({ edges }) => edges.map(edgeOf).includes(edge)),
      ...(this.#sequencesOfEdge.get(edge) ?? []),
    ];
  }

  checkRoom(count: number): void {
    checkLimit(this.size + count, MAX_TURN_RULES, "turn rules");
  }

  /** A delay of 0 clears the rule. */
  set(edges: readonly number[], node: number, delay: number): void {
    const before =
      edges.length > 2 ? this.#setSequence({ edges, node, delay }) : this.#setTurn(edges[0], edges[1], node, delay);
    this.size += Number(delay > 0) - Number(before > 0);
    if (edges.length > 2 || (delay === Infinity) === (before === Infinity)) return;
    this.banCount += delay === Infinity ? 1 : -1;
    this.banRevision++;
  }

  /** Returns the delay that it had, as does the next. */
  #setTurn(last: number, next: number, node: number, delay: number): number {
    const turns = this.#turnsAfter.get(last);
    if (!turns) {
      if (delay > 0) this.#addArrival(last, node, [next, delay]);
      return 0;
    }
    const at = placeIn(turns, next, 2);
    const before = turns[at] === next ? turns[at + 1] : 0;
    if (delay === 0) turns.splice(at, before > 0 ? 2 : 0);
    else if (at === turns.length) turns.push(next, delay);
    else turns.splice(at, before > 0 ? 2 : 0, next, delay);
    if (turns.length === 0) this.#dropArrival(last, node);
    return before;
  }

  #addArrival(last: number, node: number, turns: number[]): void {
    this.#turnsAfter.set(last, turns);
    const arrivals = this.#arrivalsAt.get(node);
    if (!arrivals) this.#arrivalsAt.set(node, [last]);
    else if (last > arrivals[arrivals.length - 1]) arrivals.push(last);
    else arrivals.splice(placeIn(arrivals, last, 1), 0, last);
  }

  #dropArrival(last: number, node: number): void {
    this.#turnsAfter.delete(last);
    const arrivals = this.#arrivalsAt.get(node)!;
    arrivals.splice(placeIn(arrivals, last, 1), 1);
    if (arrivals.length === 0) this.#arrivalsAt.delete(node);
  }

  #setSequence(rule: TurnRule): number {
    const key = rule.edges.join();
    const old = this.sequences.get(key);
    this.sequences.delete(key);
    if (rule.delay > 0) this.sequences.set(key, rule);
    for (const edge of rule.edges.map(edgeOf)) {
      const own = this.#sequencesOfEdge.get(edge) ?? new Set();
      own.delete(old!);
      if (rule.delay > 0) own.add(rule);
      if (own.size > 0) this.#sequencesOfEdge.set(edge, own);
      else this.#sequencesOfEdge.delete(edge);
    }
    return old?.delay ?? 0;
  }
}
