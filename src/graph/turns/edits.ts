// Setting turns, and making them follow a split.
import { checkAmount, checkFields, checkList, checkWhole } from "../../base/checks.js";
import { invalid, WayfareError } from "../../base/errors.js";
import { isUTurn } from "../../kernel/generated/bindings.js";
import { directedEdge, edgeOf, isBackward } from "../../search/directed-edge.js";
import { blockOf, Effect, effectOf } from "../../search/edit.js";
import type { GraphCore } from "../core.js";
import type { GraphStore } from "../store.js";
import type { TurnOptions } from "../types.js";

/** The most edges in a sequence that a user gives. */
const MAX_SEQUENCE = 256;
/** Undirected loops can be taken either way, so edges may form several walks. */
const MAX_WALKS = 16;

const refusal = (message: string): WayfareError => new WayfareError("invalid-input", message);

/** All the ways to take some edges in a row, as directed edges. Throws if there is none. */
function walksOver(store: GraphStore, edges: readonly number[]): number[][] {
  const waysOf = (edge: number): number[] =>
    (store.graph.directed ? [false] : [false, true]).map((backward) => directedEdge(edge, backward));
  let walks = waysOf(edges[0]).map((directed) => [directed]);
  for (let i = 1; i < edges.length; i++) {
    const goOn = (walk: number[]): number[][] =>
      waysOf(edges[i]).flatMap((next) =>
        store.headOf(walk[i - 1]) === store.headOf(next ^ 1) ? [[...walk, next]] : [],
      );
    walks = walks.flatMap(goOn);
    if (walks.length === 0) throw refusal(`Edge ${edges[i]} does not start where edge ${edges[i - 1]} ends`);
    if (walks.length > MAX_WALKS) throw refusal("These edges have too many loops to tell which way they are taken");
  }
  return walks;
}

/** The directed turns that a user means, and their node. */
function checkTurn({ store, places }: GraphCore, from: number, to: number, options: TurnOptions): [number[][], number] {
  const { at } = checkFields(options, ["at"], "The turn");
  const last = store.edgeCount - 1;
  const walks = walksOver(store, [checkWhole(from, 0, last, "fromEdge"), checkWhole(to, 0, last, "toEdge")]);
  const nodes = [...new Set(walks.map(([first]) => store.headOf(first)))];
  if (typeof at === "object") throw invalid("at", "a node id or a key", at);
  if (at === undefined && nodes.length > 1)
    throw refusal(`Edges ${from} and ${to} meet at nodes ${nodes.join(" and ")}, so say which with { at }`);
  const node = at === undefined ? nodes[0] : (places.locate(at, "at") as number);
  if (!nodes.includes(node)) throw refusal(`Edge ${from} does not lead into edge ${to} at node ${node}`);
  return [walks.filter(([first]) => store.headOf(first) === node), node];
}

/** The delay of a rule. That of a turn that has none is `uTurnCost` or 0. */
function delayOf({ graph, turns }: GraphStore, walk: readonly number[]): number {
  return turns.rules.delayOf(walk) || (walk.length === 2 && isUTurn(graph, walk[0], walk[1]) ? turns.uTurnCost : 0);
}

function setRules(core: GraphCore, walks: number[][], delay: number, call: string, args: unknown[]): void {
  const { store } = core;
  if (checkAmount(delay, "delay") > 0) store.turns.rules.checkRoom(walks.length);
  let effect = Effect.None;
  for (const walk of walks) {
    const before = delayOf(store, walk);
    store.turns.set(walk, delay);
    effect |= effectOf(before, delayOf(store, walk));
  }
  // Only a path that takes the last edge can be affected.
  const edge = edgeOf(walks[0].at(-1)!);
  core.preparation.noteTurn(walks[0].length > 2 ? undefined : edge);
  core.edited(() => ({ call, args, effect, block: blockOf(edge) }));
}

export function setTurn(core: GraphCore, from: number, to: number, delay: number, options: TurnOptions): void {
  const [walks, at] = checkTurn(core, from, to, options);
  setRules(core, walks, delay, "setTurn", [from, to, delay, { at }]);
}

export function getTurn(core: GraphCore, from: number, to: number, options: TurnOptions): number {
  return delayOf(core.store, checkTurn(core, from, to, options)[0][0]);
}

export function setTurnSequence(core: GraphCore, given: ArrayLike<number>, delay: number): void {
  checkWhole(checkList(given, "edges").length, 3, MAX_SEQUENCE, "The count of edges in a sequence");
  const edges = Array.from(given, (edge, i) => checkWhole(edge, 0, core.store.edgeCount - 1, `edges[${i}]`));
  setRules(core, walksOver(core.store, edges), delay, "setTurnSequence", [edges, delay]);
}

/** The turns between a one-way edge and its twins that are U-turns only until it is split, and have no rule. */
function uTurnsOf(store: GraphStore, edge: number): number[][] {
  const directed = directedEdge(edge, false);
  if (!store.graph.directed || store.turns.uTurnCost === 0) return [];
  return store
    .directedEdgesOf(store.headOf(directed))
    .filter((twin) => isUTurn(store.graph, directed, twin))
    .flatMap((twin) => [
      [directed, twin],
      [twin, directed],
    ])
    .filter((walk) => store.turns.rules.delayOf(walk) === 0);
}

/** Comes before a split. The function that it returns follows the split, and makes the edge's rules hold for its parts. */
export function stageTurnSplit(store: GraphStore, edge: number, rest: number): () => void {
  const { turns } = store;
  const own = turns.rules.of(edge, [store.headOf(2 * edge), store.headOf(2 * edge + 1)]);
  const uTurns = uTurnsOf(store, edge).map((edges) => ({ edges, delay: turns.uTurnCost }));
  turns.rules.checkRoom(uTurns.length);
  const partsOf = (directed: number): number[] => {
    if (edgeOf(directed) !== edge) return [directed];
    return isBackward(directed) ? [directedEdge(rest, true), directed] : [directed, directedEdge(rest, false)];
  };
  return () => {
    for (const { edges, node } of own) turns.clear(edges, node);
    for (const { edges, delay } of [...own, ...uTurns]) {
      const [first, last] = [partsOf(edges[0]).at(-1)!, partsOf(edges.at(-1)!)[0]];
      turns.set([first, ...edges.slice(1, -1).flatMap(partsOf), last], delay);
    }
  };
}
