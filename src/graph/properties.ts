import { LargeMap } from "../base/large-map.js";
import type { Handover } from "../records/handover.js";

export type Properties = Record<string, unknown>;

/** The user's object for each edge that has one. */
export class EdgeProperties {
  readonly #given: (Properties | undefined)[] = [];
  #make: Handover["propertiesOf"];
  #madeCount = 0;
  /** What was made for the user, who may change it. */
  readonly #handedOut = new LargeMap<number, Properties>();

  /** The first `edgeCount` edges get theirs from `make`. */
  makeOnDemand(edgeCount: number, make: Handover["propertiesOf"]): void {
    this.#make = make;
    this.#madeCount = make ? edgeCount : 0;
  }

  set(edge: number, properties: Properties | undefined): void {
    this.#given[edge] = properties;
  }

  get isEmpty(): boolean {
    return this.#madeCount === 0 && !this.#given.some((own) => own !== undefined);
  }

  /** The same object at each call. */
  at(edge: number): Properties | undefined {
    const properties = this.peek(edge);
    if (properties && edge < this.#madeCount) this.#handedOut.set(edge, properties);
    return properties;
  }

  /** For reading only, since an object that is made here is not kept. */
  peek(edge: number): Properties | undefined {
    return edge < this.#madeCount ? (this.#handedOut.get(edge) ?? this.#make!(edge)) : this.#given[edge];
  }
}
