// What searches need of a map. `GraphCore` and `GridCore` fill it in; the public classes are thin shells around them.
import { WayfareError } from "../base/errors.js";
import {
  componentOf,
  type ComponentsStruct,
  Labels,
  nodeOfLargest,
  type SearchStruct,
} from "../kernel/generated/bindings.js";
import { Arena, KernelArray } from "../kernel/memory.js";
import type { Preparation } from "../prepare/preparation.js";
import type { ByteWriter } from "../saves/bytes.js";
import { seal } from "../saves/envelope.js";
import type { Block, Edit, Watcher } from "./edit.js";
import type { EdgePart } from "./parts.js";
import type { Atlas, Route } from "./path.js";
import type { Checker, End, Options, Question, Spot } from "./question.js";
import { Searcher } from "./searcher.js";
import type { Algorithm, FieldLine, Point } from "./types.js";

/** An algorithm that can run: what `"auto"` resolves to. */
export type Method = Exclude<Algorithm, "auto">;

/** A node at which a search starts or ends. */
export interface Anchor {
  node: number;
  /** All that it costs to start or end here. */
  cost: number;
  /** The part of that which the user gave. */
  endCost: number;
  /** For a snapped point: the part of an edge between it and the node. */
  part?: EdgePart;
}

/** What a field has reached. */
export interface Reach {
  nodes: Int32Array;
  costAt(node: number): number;
  next(node: number): number;
  roots: readonly Anchor[];
  reversed: boolean;
  options: Options;
}

/** One run of the kernel. */
export interface Attempt {
  method: Method;
  options: Options;
  /** Both in order of node, with none twice. */
  sources: Anchor[];
  targets: Anchor[];
  /** Whether what `prepare` built may be used for bounds. */
  mayBeGuided: boolean;
}

/** Coarse labels are renewed once the searches that they failed to spare have cost this share of the renewal. */
const RELABEL_SHARE = 1 / 64;
/** On maps up to this size they are renewed at once. */
const SMALL_MAP = 4096;

export abstract class MapCore implements Checker {
  readonly arena: Arena;
  revision = 0;
  abstract readonly kind: "graph" | "grid";
  abstract readonly atlas: Atlas;
  abstract readonly prepared: Preparation;
  abstract readonly nodeCount: number;
  /** How many places a path can be said to cross: cells on a grid, edges on a graph. */
  abstract readonly placeCount: number;
  protected abstract readonly components: ComponentsStruct;
  #searcher: Searcher | undefined;
  #wastedWork = 0;
  #watchers: WeakRef<Watcher>[] = [];

  constructor(arena: Arena) {
    this.arena = arena;
  }

  abstract spotOf(place: unknown, where: string): Spot;
  abstract adapt(options: Options, avoid: readonly Spot[]): Options;
  /** The node that a spot stands for where one node is called for. */
  abstract nodeAt(spot: Spot): number;
  abstract pointOf(node: number): Point | undefined;
  abstract neighborsOf(node: number): number[];

  /** The method that `options.algorithm` comes to. Throws "unsupported" if it cannot serve. */
  abstract choose(question: Question, watched: boolean): Method;
  /** Leaves out the ends that no path can use, or gives them the cost Infinity. */
  abstract anchor(ends: readonly End[], options: Options, areTargets: boolean): Anchor[];
  /** Points a new search at this map. */
  abstract attach(search: SearchStruct): void;
  /** Writes the space, the rules and the estimate. Returns the `PathMethod` bits of what will run. */
  abstract configure(search: SearchStruct, attempt: Attempt): number;
  /** Writes what `within` and `closest` measure against. */
  abstract aimAt(search: SearchStruct, targets: readonly End[], within: number | undefined): void;
  /** What the steps of a route cost now; Infinity if they are no longer legal. */
  protected abstract costOfSteps(route: Route, options: Options): number;
  /** Writes the map's contents, but for what `prepare` built. */
  abstract write(writer: ByteWriter, withProperties: boolean): void;
  /** A checksum of what no edit changes about the first `placeCount` places. */
  abstract fingerprint(placeCount: number): number;
  /** Visits each place that a path must cross to be affected by an edit of `block`, for units up to `unitSize`. */
  abstract visitPlacesNear(block: Block, unitSize: number, visit: (place: number) => void): void;
  abstract linesOf(reach: Reach): FieldLine[];
  protected abstract label(): void;

  /** Tells a watcher of every edit, for as long as something else keeps it alive. */
  watch(watcher: Watcher): void {
    this.#watchers.push(new WeakRef(watcher));
  }

  unwatch(watcher: Watcher | undefined): void {
    this.#watchers = this.#watchers.filter((held) => held.deref() !== watcher);
  }

  get isWatched(): boolean {
    return this.#watchers.length > 0;
  }

  /** Notes an edit that has been made. `describe` is called only if somebody is watching. */
  edited(describe: () => Edit): void {
    this.revision++;
    this.announce(describe);
  }

  announce(describe: () => Edit): void {
    if (!this.isWatched) return;
    const edit = describe();
    for (const held of this.#watchers) {
      const watcher = held.deref();
      if (watcher) watcher.notice?.(edit);
      else this.unwatch(undefined);
    }
  }

  /** The length of a step between neighbours, where it follows from them alone. */
  lengthOfStep(_from: number, _to: number): number {
    return 1;
  }

  toBytes(withProperties: boolean): Uint8Array {
    return seal(this.kind, (writer) => {
      this.write(writer, withProperties);
      this.prepared.write(writer);
    });
  }

  /** Serves every question that is answered within its call. */
  get searcher(): Searcher {
    return (this.#searcher ??= new Searcher(this));
  }

  costOf(route: Route, options: Options): number {
    return route.cost === Infinity ? Infinity : this.costOfSteps(route, options) + route.endCost;
  }

  dispose(): void {
    if (this.arena.disposed) return;
    this.arena.dispose();
    for (const held of this.#watchers) held.deref()?.noticeDisposal?.();
  }

  checkLive(): this {
    if (this.arena.disposed) throw new WayfareError("disposed", "This map has been disposed");
    return this;
  }

  /** Makes sure that there are component labels, and exact ones if they are asked for or have become worth it. */
  refreshLabels(exact = false): void {
    const { components } = this;
    if (components.labels === Labels.Exact) return;
    const worthIt = (this.nodeCount - SMALL_MAP) * RELABEL_SHARE <= this.#wastedWork;
    if (components.labels === Labels.Coarse && !exact && !worthIt) return;
    components.parents.reserve(this.nodeCount, -1);
    this.label();
    this.#wastedWork = 0;
  }

  /** Notes a search that failed after visiting `work` nodes. */
  noteFailure(work: number): void {
    if (this.components.labels === Labels.Coarse) this.#wastedWork += work;
  }

  nodeOfLargestComponent(): number {
    this.refreshLabels(true);
    return Arena.scoped((arena) => {
      return nodeOfLargest(
        this.components,
        this.nodeCount,
        new KernelArray(arena, Int32Array).resize(this.nodeCount, 0),
      );
    });
  }

  /** The costs between all pairs of nodes, row by row; `undefined` if no hierarchy can give them. */
  matrixByHierarchy(
    _sources: readonly number[],
    _targets: readonly number[],
    _options: Options,
  ): Float32Array | undefined {
    return undefined;
  }

  componentOf(node: number): number {
    this.refreshLabels(true);
    return componentOf(this.components, node);
  }
}
