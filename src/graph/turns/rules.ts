// The turn rules that a user has set.
import { checkLimit, MAX_TURN_RULES } from "../../base/limits.js";

export interface TurnRule {
  /** Directed edges in a row: two for a turn, and more for a sequence. */
  readonly edges: readonly number[];
  /** Where the last turn is made. */
  readonly node: number;
  readonly delay: number;
}

const NONE: ReadonlySet<TurnRule> = /* @__PURE__ */ new Set();

/** Lists rules under numbers, and forgets a number that has none. */
class RuleIndex {
  readonly #lists = new Map<number, Set<TurnRule>>();

  at(key: number): ReadonlySet<TurnRule> {
    return this.#lists.get(key) ?? NONE;
  }

  add(key: number, rule: TurnRule): void {
    this.#lists.set(key, (this.#lists.get(key) ?? new Set<TurnRule>()).add(rule));
  }

  delete(key: number, rule: TurnRule): void {
    if (this.#lists.get(key)?.delete(rule) && this.at(key).size === 0) this.#lists.delete(key);
  }
}

/** Rules are listed in the order in which they were last set, which a save keeps. */
export class TurnRules {
  readonly sequences = new Set<TurnRule>();
  readonly turnsByNode = new RuleIndex();
  readonly byEdge = new RuleIndex();
  readonly #all = new Map<string, TurnRule>();

  get size(): number {
    return this.#all.size;
  }

  get all(): TurnRule[] {
    return [...this.#all.values()];
  }

  /** 0 if there is no such rule. */
  delayOf(edges: readonly number[]): number {
    return this.#all.get(edges.join())?.delay ?? 0;
  }

  checkRoom(count: number): void {
    checkLimit(this.size + count, MAX_TURN_RULES, "turn rules");
  }

  #list(rule: TurnRule, change: "add" | "delete"): void {
    if (rule.edges.length > 2) this.sequences[change](rule);
    else this.turnsByNode[change](rule.node, rule);
    for (const directed of rule.edges) this.byEdge[change](directed >> 1, rule);
  }

  /** A delay of 0 clears the rule. */
  set(rule: TurnRule): void {
    const key = rule.edges.join();
    const old = this.#all.get(key);
    if (old) this.#list(old, "delete");
    this.#all.delete(key);
    if (rule.delay === 0) return;
    this.#all.set(key, rule);
    this.#list(rule, "add");
  }
}
