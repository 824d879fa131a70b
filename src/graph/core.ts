import { checkWhole } from "../base/checks.js";
import { invalid, show, WayfareError } from "../base/errors.js";
import { matrixByHierarchy } from "../hierarchy/matrix.js";
import * as kernel from "../kernel/generated/bindings.js";
import {
  type ComponentsStruct,
  GraphStruct,
  Metric,
  type SearchStruct,
  STEP_SLOTS,
} from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../saves/bytes.js";
import { crc32 } from "../saves/crc.js";
import { type Anchor, type Attempt, MapCore, type Method } from "../search/core.js";
import type { Route } from "../search/path.js";
import type { Block } from "../search/edit.js";
import type { End, Options, Question, Spot } from "../search/question.js";
import type { Point } from "../search/types.js";
import { GraphAtlas } from "./atlas.js";
import { Columns } from "./columns.js";
import { GraphEstimate } from "./estimate.js";
import { choose, configure } from "./plan.js";
import { GraphPreparation } from "./prepared.js";
import { checkServes } from "./rules.js";
import { writeGraph } from "./write.js";

export class GraphCore extends MapCore {
  readonly kind = "graph";
  readonly graph: GraphStruct;
  readonly atlas = new GraphAtlas();
  readonly prepared: GraphPreparation = new GraphPreparation(this);
  readonly columns: Columns;
  readonly estimate: GraphEstimate;
  protected readonly components: ComponentsStruct;
  // The struct has these too, but they outlast it here.
  nodeCount = 0;
  edgeCount = 0;

  constructor(arena: Arena) {
    super(arena);
    this.graph = new GraphStruct(arena);
    this.components = this.graph.components;
    this.columns = new Columns(this.graph);
    this.estimate = new GraphEstimate(this.graph, this.columns);
  }

  spotOf(place: unknown, where: string): Spot {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "string") throw invalid(where, "a node id or a key", place);
    const node = this.atlas.keys.nodeOf(place);
    if (node === undefined)
      throw new WayfareError("invalid-input", `${where} is ${show(place)}, which is no node's key`);
    return node;
  }

  checkServes(options: Options): void {
    checkServes(options, this.columns, this.edgeCount, this.graph.positions.exists);
  }

  nodeAt(spot: Spot): number {
    return spot as number;
  }

  pointOf(node: number): Point | undefined {
    return this.atlas.pointOf(node);
  }

  /** The ways that leave a node, closed ones too: twice the edge, plus 1 if they leave its `to` end. */
  waysOf(node: number): number[] {
    const { ranges, ways } = this.graph.outgoing;
    return Array.from(ways.view.subarray(ranges.view[2 * node], ranges.view[2 * node + 1]));
  }

  neighborsOf(node: number): number[] {
    const { graph } = this;
    const open = this.waysOf(node).filter((way) => kernel.arcCostOf(graph, way >> 1) < Infinity);
    return open.map((way) => (way & 1 ? graph.from : graph.to).view[way >> 1]);
  }

  get placeCount(): number {
    return this.edgeCount;
  }

  fingerprint(edgeCount: number): number {
    const { from, to, directed } = this.graph;
    return crc32(to.view.subarray(0, edgeCount), crc32(from.view.subarray(0, edgeCount), Number(directed)));
  }

  visitPlacesNear({ first }: Block, _unitSize: number, visit: (edge: number) => void): void {
    visit(first);
  }

  write(writer: ByteWriter, withProperties: boolean): void {
    writeGraph(writer, this, withProperties);
  }

  protected label(): void {
    kernel.labelGraph(this.graph);
  }

  choose(question: Question, watched: boolean): Method {
    return choose(this, question, watched);
  }

  anchor(ends: readonly End[]): Anchor[] {
    const anchors: Anchor[] = [];
    for (const { at, cost } of ends) if (cost < Infinity) anchors.push({ node: at as number, cost, endCost: cost });
    return anchors;
  }

  attach(search: SearchStruct): void {
    search.graph = this.graph;
    search.components = this.components;
    search.metric = Metric.Straight;
  }

  configure(search: SearchStruct, attempt: Attempt): number {
    return configure(this, search, attempt);
  }

  override matrixByHierarchy(
    sources: readonly number[],
    targets: readonly number[],
    { profile }: Options,
  ): Float32Array | undefined {
    const { costs } = this.prepared.entryOf(profile) ?? {};
    return costs?.refresh() ? matrixByHierarchy(costs.struct, sources, targets) : undefined;
  }

  protected costOfSteps({ nodes, edges, figures }: Route, options: Options): number {
    const search = this.searcher.adopt(options);
    const [from, to] = [this.graph.from.view, this.graph.to.view];
    let sum = nodes[0] >= 0 && nodes[0] < this.nodeCount && edges.length === nodes.length - 1 ? 0 : Infinity;
    for (let step = 0; step < edges.length && sum < Infinity; step++) {
      const edge = edges[step];
      const forward = figures![step * STEP_SLOTS] === 1;
      const fits = (forward ? from : to)[edge] === nodes[step] && (forward ? to : from)[edge] === nodes[step + 1];
      sum +=
        fits && edge < this.edgeCount && (forward || !this.graph.directed) ? kernel.costOfEdge(search, edge) : Infinity;
    }
    return sum;
  }

  aimAt(search: SearchStruct, targets: readonly End[], within: number | undefined): void {
    search.aims.reserve(4 * targets.length);
    targets.forEach(({ at, cost }, index) => kernel.setAim(search, index, at as number, cost));
    search.aimCount = targets.length;
    if (within !== undefined) search.within = kernel.spanOfDistance(this.graph, within);
  }
}
