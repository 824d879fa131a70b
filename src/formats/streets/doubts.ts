// Gathers what a reader of streets leaves out or cannot interpret, and warns once of each kind.
import { show } from "../../base/errors.js";
import { andMore, type Remedy, type Warn, type WarningCode } from "../../base/warnings.js";
import type { OnUnknown } from "./access.js";
import type { Tags } from "./tags.js";

export const BY_ALLOW = { option: "allow", advice: "to decide yourself, pass an allow function" };
export const BY_EDGE = { option: "edge", advice: "to decide yourself, pass an edge function" };

interface Doubt {
  code: WarningCode;
  /** The first thing that it is about, and what is said of that. */
  name: string;
  problem: string;
  remedy: Remedy;
  count: number;
  lastName: string;
}

export class Doubts {
  readonly #warn: Warn;
  readonly #source: string;
  readonly #doubtOfKind = new Map<string, Doubt>();

  /** `source` is what messages call the file. */
  constructor(warn: Warn, source: string) {
    this.#warn = warn;
    this.#source = source;
  }

  /** What is noted of one thing twice in a row counts once. */
  note(kind: string, code: WarningCode, name: string, problem: string, remedy: Remedy): void {
    const doubt = this.#doubtOfKind.get(kind);
    if (!doubt) this.#doubtOfKind.set(kind, { code, name, problem, remedy, count: 1, lastName: name });
    else if (doubt.lastName !== name) [doubt.count, doubt.lastName] = [doubt.count + 1, name];
  }

  /** Notes the unknown values of a way's or a node's tags. */
  about(owner: "way" | "node", name: string, tags: Tags): OnUnknown {
    return (tag, outcome) => {
      const remedy = owner === "node" ? { advice: "retag it" } : outcome.includes("speed") ? BY_EDGE : BY_ALLOW;
      const problem = `has the unknown ${tag} ${show(tags(tag).join(";"))}, ${outcome}`;
      this.note(`${owner} ${tag}`, "ignored-value", name, problem, remedy);
    };
  }

  report(): void {
    for (const { code, name, problem, remedy, count } of this.#doubtOfKind.values()) {
      this.#warn(code, `In ${this.#source}, ${name}${andMore(count)} ${problem}`, remedy);
    }
  }
}
