// Turns Relation:restriction into bans on the sides of a network.
import type { SetTurn } from "../../records/handover.js";
import type { Doubts } from "../streets/doubts.js";
import { rowOf, type Travel } from "../streets/tables.js";
import { CLIPPED, type Extract } from "./extract.js";
import type { Junctions } from "./junctions.js";
import { type Restriction, restrictionOf, waysOf } from "./relation.js";

/** With its `from` and `to`, a sequence may have 256 edges. */
const MAX_VIA_EDGES = 254;
const RULE = /^(no|only)_[a-z_]+$/;
/** The degrees to the right between which a turn is of each kind. */
const ANGLES = { left_turn: [-180, 0], straight_on: [-45, 45], right_turn: [0, 180] };

export class Restrictions {
  readonly #extract: Extract;
  readonly #junctions: Junctions;
  readonly #doubts: Doubts;
  readonly #all: Restriction[];
  /** For each way that a restriction names, both sides of each of its stretches. */
  readonly #sidesOfWay = new Map<number, number[]>();
  /** The walks over sides that are forbidden. */
  readonly #bans: number[][] = [];

  constructor(extract: Extract, junctions: Junctions, travel: Travel, doubts: Doubts) {
    this.#extract = extract;
    this.#junctions = junctions;
    this.#doubts = doubts;
    this.#all = Array.from(extract.relations.values(), (each) => restrictionOf(each, travel)).filter(
      ({ rules }) => rules.length > 0,
    );
    for (const id of this.#all.flatMap(waysOf)) this.#sidesOfWay.set(id, []);
    for (let side = 0; this.#all.length > 0 && side < 2 * junctions.network.stretches.length; side++)
      this.#sidesOfWay.get(this.#wayOf(side))?.push(side);
    const missing = extract.missingAmong([...this.#sidesOfWay.keys()].filter((id) => !this.#isKept(id)));
    for (const restriction of this.#all) this.#resolve(restriction, missing);
  }

  setAll(set: SetTurn): void {
    for (const walk of this.#bans) set(walk, Infinity);
  }

  #wayOf(side: number): number {
    return this.#junctions.network.stretches[side >> 1].way.properties["@id"] as number;
  }

  #isKept(way: number): boolean {
    return this.#sidesOfWay.get(way)!.length > 0;
  }

  #sidesAfter(side: number): number[] {
    return [...this.#junctions.sidesFrom(this.#junctions.headOf(side))];
  }

  #leaveOut({ name }: Restriction, problem: string, isClipped = false): void {
    const [code, remedy] = isClipped
      ? (["clipped", CLIPPED] as const)
      : (["ignored-value", { advice: "mend it" }] as const);
    this.#doubts.note(
      isClipped ? "relation" : "odd relation",
      code,
      name,
      `is a turn restriction ${problem}, so it is left out`,
      remedy,
    );
  }

  #resolve(restriction: Restriction, missing: ReadonlySet<number>): void {
    const { rules, from, to, viaNodes, viaWays } = restriction;
    if (waysOf(restriction).some((way) => missing.has(way)) || from.length === 0 || to.length === 0)
      return this.#leaveOut(restriction, "with members that the file lacks", true);
    // It cannot bind one who may not come that way.
    if (!from.some((way) => this.#isKept(way)) || !viaWays.every((way) => this.#isKept(way))) return;
    const unknown = rules.find((rule) => !RULE.test(rule));
    if (unknown !== undefined) return this.#leaveOut(restriction, `of the unknown kind ${JSON.stringify(unknown)}`);
    const walks = this.#walksOf(restriction);
    if (walks.length > 0) {
      for (const rule of rules) this.#ban(walks, rule, to);
    } else if (to.some((way) => this.#isKept(way))) {
      const { x } = this.#junctions.network.positions;
      const isClipped = viaNodes.some((node) => Number.isNaN(x[this.#extract.vertices.indexOf(node)]));
      this.#leaveOut(
        restriction,
        isClipped ? "with members that the file lacks" : "whose members do not join",
        isClipped,
      );
    }
  }

  /** The walks from a last side of `from` over all of `via`, to where `to` goes on. */
  #walksOf({ from, to, viaNodes, viaWays }: Restriction): number[][] {
    const { nodeOfVertex } = this.#junctions.network;
    const nodes = viaNodes.map((id) => nodeOfVertex[this.#extract.vertices.indexOf(id)]);
    const isClosed = !to.some((way) => this.#isKept(way));
    const isComplete = (walk: number[]): boolean => {
      const last = walk.at(-1)!;
      if (viaWays.length === 0 && nodes.length > 0 && !nodes.includes(this.#junctions.headOf(last))) return false;
      if (!viaWays.every((way) => walk.some((side, i) => i > 0 && this.#wayOf(side) === way))) return false;
      return isClosed
        ? viaWays.length === 0 && nodes.length > 0
        : this.#sidesAfter(last).some((side) => to.includes(this.#wayOf(side)));
    };
    const walks = from.flatMap((way) => this.#sidesOfWay.get(way)!).map((side) => [side]);
    // Breadth first, and no side twice after one start, so that ways which cross often cannot make very many.
    return walks.flatMap((start) => {
      const [queue, seen] = [[start], new Set(start)];
      for (const walk of queue) {
        if (isComplete(walk)) return [walk];
        for (const next of viaWays.length > 0 && walk.length <= MAX_VIA_EDGES ? this.#sidesAfter(walk.at(-1)!) : []) {
          if (seen.has(next) || seen.has(next ^ 1)) continue;
          if (!this.#junctions.isOpen(next) || !viaWays.includes(this.#wayOf(next))) continue;
          seen.add(next);
          queue.push([...walk, next]);
        }
      }
      return [];
    });
  }

  /** Whether a turn can be made, and goes left, straight on or right as a rule's name says. */
  #isOfKind(rule: string, last: number, next: number): boolean {
    const junctions = this.#junctions;
    const range = rowOf(ANGLES, rule.replace(/^(no|only)_/, ""));
    if (!range || !junctions.isOpen(last) || !junctions.isOpen(next)) return false;
    const angle = junctions.angleOf(last, next);
    return angle > range[0] && angle < range[1];
  }

  /**
   * Each walk that a rule binds, with the sides of `to` that it means. A way that runs through the node, and is not
   * split there, offers several turns. Then the rule's name says which are meant, or else all are.
   */
  #turnsOf(walks: number[][], rule: string, to: number[]): [walk: number[], meant: number[]][] {
    const turns = walks.map((walk) => {
      const last = walk.at(-1)!;
      const named = this.#sidesAfter(last).filter((side) => to.includes(this.#wayOf(side)));
      const mayTurnBack = named.length > 1 && named.includes(last ^ 1);
      const all = mayTurnBack ? named.filter((side) => (side === (last ^ 1)) === rule.endsWith("u_turn")) : named;
      return { walk, all, ofKind: walk.length === 1 ? all.filter((side) => this.#isOfKind(rule, last, side)) : [] };
    });
    const decided = new Set(turns.flatMap(({ walk, ofKind }) => (ofKind.length > 0 ? this.#wayOf(walk[0]) : [])));
    return turns.flatMap(({ walk, all, ofKind }): [number[], number[]][] => {
      if (!decided.has(this.#wayOf(walk[0]))) return [[walk, all]];
      return ofKind.length > 0 ? [[walk, to.length > 1 ? all : ofKind]] : [];
    });
  }

  #ban(walks: number[][], rule: string, to: number[]): void {
    for (const [walk, meant] of this.#turnsOf(walks, rule, to)) {
      if (rule.startsWith("no_")) {
        for (const side of meant) this.#bans.push([...walk, side]);
        continue;
      }
      for (let length = 1; length <= walk.length; length++) {
        const allowed = length < walk.length ? [walk[length]] : meant;
        for (const side of this.#sidesAfter(walk[length - 1]))
          if (!allowed.includes(side)) this.#bans.push([...walk.slice(0, length), side]);
      }
    }
  }
}
