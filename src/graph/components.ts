import { MAX_INT32 } from "../base/limits.js";
import {
  Accuracy,
  componentOf,
  type ComponentsStruct,
  findGraphComponents,
  type GraphStruct,
  nodeOfLargest,
} from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";
import type { AtNode, Connectivity } from "../search/space.js";

/** Coarse components are found anew once failed searches have cost this share of that work. */
const WASTE_SHARE = 1 / 64;
/** On maps up to this size they are found anew at once. */
const SMALL_MAP = 4096;
/** The nodes and arcs of one slice. */
const SLICE = 8192;

/** Decides when a graph's connected components are worth finding. The kernel keeps them true under edits. */
export class Components implements Connectivity {
  readonly struct: ComponentsStruct;
  readonly #graph: GraphStruct;
  /**
   * Infinity once finding them anew pays. Only a reader resets it, so that what a query sees after the next edit does
   * not depend on whether `catchUp` came before that edit.
   */
  #wastedWork = Infinity;

  constructor(graph: GraphStruct) {
    this.struct = graph.components;
    this.#graph = graph;
  }

  /** The expansions of failed searches after which finding them anew pays. */
  get priceOfExactness(): number {
    return (this.#graph.nodeCount - SMALL_MAP) * WASTE_SHARE;
  }

  get #areDue(): boolean {
    const { accuracy } = this.struct;
    return accuracy === Accuracy.Coarse ? this.#wastedWork >= this.priceOfExactness : accuracy !== Accuracy.Exact;
  }

  /** Returns true once they are exact. */
  #find(work: number): boolean {
    this.struct.parents.reserve(this.#graph.nodeCount);
    findGraphComponents(this.#graph, work);
    return this.struct.accuracy === Accuracy.Exact;
  }

  /** Makes sure that there are components, and exact ones if they are asked for or have become worth it. */
  refresh(exact = false): void {
    if (this.struct.accuracy !== Accuracy.Exact) {
      if (!exact && !this.#areDue) return;
      while (!this.#find(MAX_INT32));
    }
    this.#wastedWork = 0;
  }

  mayJoin(sources: readonly AtNode[], targets: readonly AtNode[]): boolean {
    this.refresh();
    const of = ({ node }: AtNode): number => componentOf(this.struct, node);
    if (sources.length === 1 && targets.length === 1) return of(sources[0]) === of(targets[0]);
    const components = new Set(sources.map(of));
    return targets.some((target) => components.has(of(target)));
  }

  /** An edit that closes an edge makes it start over. */
  catchUp(): boolean {
    return !this.#areDue || this.#find(SLICE);
  }

  /** They ignore direction. */
  isExactFor(): boolean {
    return false;
  }

  noteFailure(work: number): void {
    if (this.struct.accuracy !== Accuracy.Coarse) return;
    this.#wastedWork += work;
    if (this.#areDue) this.#wastedWork = Infinity;
  }

  componentOf(node: number): number {
    this.refresh(true);
    return componentOf(this.struct, node);
  }

  nodeOfLargest(): number {
    const { nodeCount } = this.#graph;
    this.refresh(true);
    return Arena.scoped((arena) =>
      nodeOfLargest(this.struct, nodeCount, new KernelArray(arena, Int32Array).resize(nodeCount, 0)),
    );
  }
}
