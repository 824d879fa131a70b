import { Accuracy, componentOf, type ComponentsStruct, nodeOfLargest } from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";

/** Coarse components are found anew once the searches that they failed to spare have cost this share of doing so. */
const WASTE_SHARE = 1 / 64;
/** On maps up to this size they are found anew at once. */
const SMALL_MAP = 4096;

/** Decides when a map's connected components are worth finding. The kernel keeps them true under edits. */
export class Components {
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

  /** Notes an edit that may have split a component. */
  coarsen(): void {
    if (this.struct.accuracy === Accuracy.Exact) this.struct.accuracy = Accuracy.Coarse;
  }

  /** Notes a search that failed after visiting `work` nodes. */
  noteFailure(work: number): void {
    if (this.struct.accuracy === Accuracy.Coarse) this.#wastedWork += work;
  }

  of(node: number): number {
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
