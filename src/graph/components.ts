import { Accuracy, componentOf, type ComponentsStruct, nodeOfLargest } from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";
import type { AtNode, Connectivity } from "../search/space.js";

/** Coarse components are found anew once the searches that they failed to spare have cost this share of doing so. */
const WASTE_SHARE = 1 / 64;
/** On maps up to this size they are found anew at once. */
const SMALL_MAP = 4096;

/** Decides when a graph's connected components are worth finding. The kernel keeps them true under edits. */
export class Components implements Connectivity {
  readonly struct: ComponentsStruct;
  readonly #map: { readonly nodeCount: number };
  readonly #find: () => void;
  #wastedWork = 0;

  /** `find` makes them exact. */
  constructor(struct: ComponentsStruct, map: { readonly nodeCount: number }, find: () => void) {
    this.struct = struct;
    this.#map = map;
    this.#find = find;
  }

  /** Makes sure that there are components, and exact ones if they are asked for or have become worth it. */
  refresh(exact = false): void {
    const { accuracy, parents } = this.struct;
    if (accuracy === Accuracy.Exact) return;
    const { nodeCount } = this.#map;
    if (accuracy === Accuracy.Coarse && !exact && (nodeCount - SMALL_MAP) * WASTE_SHARE > this.#wastedWork) return;
    parents.reserve(nodeCount, -1);
    this.#find();
    this.#wastedWork = 0;
  }

  mayJoin(sources: readonly AtNode[], targets: readonly AtNode[]): boolean {
    this.refresh();
    const of = ({ node }: AtNode): number => componentOf(this.struct, node);
    if (sources.length === 1 && targets.length === 1) return of(sources[0]) === of(targets[0]);
    const components = new Set(sources.map(of));
    return targets.some((target) => components.has(of(target)));
  }

  catchUp(): boolean {
    return true;
  }

  /** They ignore direction. */
  isExactFor(): boolean {
    return false;
  }

  noteFailure(work: number): void {
    if (this.struct.accuracy === Accuracy.Coarse) this.#wastedWork += work;
  }

  componentOf(node: number): number {
    this.refresh(true);
    return componentOf(this.struct, node);
  }

  nodeOfLargest(): number {
    const { nodeCount } = this.#map;
    this.refresh(true);
    return Arena.scoped((arena) =>
      nodeOfLargest(this.struct, nodeCount, new KernelArray(arena, Int32Array).resize(nodeCount, 0)),
    );
  }
}
