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
import { type Anchor, type Attempt, MapCore, type Method, type Reach } from "../search/core.js";
import type { Route } from "../search/path.js";
import type { Block } from "../search/edit.js";
import type { End, Options, Question, Spot } from "../search/question.js";
import type { FieldLine, Point } from "../search/types.js";
import { checkCoordinate, GraphAtlas } from "./atlas.js";
import { Columns } from "./columns.js";
import { GraphEstimate } from "./estimate.js";
import { linesOf } from "./lines.js";
import { choose, configure } from "./plan.js";
import { GraphPreparation } from "./prepared.js";
import { checkServes } from "./rules.js";
import { Snapper } from "./snap.js";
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
  #snapper: Snapper | undefined;

  constructor(arena: Arena) {
    super(arena);
    this.graph = new GraphStruct(arena);
    this.components = this.graph.components;
    this.columns = new Columns(this.graph);
    this.estimate = new GraphEstimate(this.graph, this.columns);
  }

  get snapper(): Snapper {
    return (this.#snapper ??= new Snapper(this));
  }

  #checkPoint(place: unknown, where: string): Point {
    if (typeof place !== "object" || place === null) throw invalid(where, "a node id, a key or { x, y }", place);
    const { positions, geographic } = this.checkLive().graph;
    if (!positions.exists) throw invalid(where, "a node id or a key, as this graph has no coordinates", place);
    const { x, y } = place as Point;
    return { x: checkCoordinate(x, "x", geographic, where), y: checkCoordinate(y, "y", geographic, where) };
  }

  spotOf(place: unknown, where: string): Spot {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "string") return this.#checkPoint(place, where);
    const node = this.atlas.keys.nodeOf(place);
    if (node === undefined)
      throw new WayfareError("invalid-input", `${where} is ${show(place)}, which is no node's key`);
    return node;
  }

  /** A point to avoid stands for the node or the edges that it snaps to now. */
  adapt(options: Options, avoid: readonly Spot[]): Options {
    checkServes(options, this.columns, this.edgeCount, this.graph.positions.exists);
    if (avoid.length === 0) return options;
    const snaps = avoid.flatMap((spot) => (typeof spot === "number" ? spot : this.snapper.snap(spot, options)));
    const edges = snaps.flatMap((snap) => (typeof snap === "number" ? [] : snap.edge)).concat(options.avoidEdges);
    return {
      ...options,
      avoid: snaps.filter((snap) => typeof snap === "number"),
      avoidEdges: edges.sort((a, b) => a - b),
    };
  }

  nodeAt(spot: Spot): number {
    const node = typeof spot === "number" ? spot : this.snapper.nodeNear(spot);
    if (node === undefined) throw new WayfareError("invalid-input", "The point has no open edge to snap to");
    return node;
  }

  linesOf(reach: Reach): FieldLine[] {
    return linesOf(this.checkLive(), reach);
  }

  pointOf(node: number): Point | undefined {
    return this.atlas.pointOf(node);
  }

  /** The ways that leave a node, closed ones too: twice the edge, plus 1 if they leave its `to` end. */
  waysOf(node: number, reversed = false): number[] {
    const { ranges, ways } = reversed && this.graph.directed ? this.graph.incoming : this.graph.outgoing;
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

  anchor(ends: readonly End[], options: Options, areTargets: boolean): Anchor[] {
    const anchors: Anchor[] = [];
    for (const end of ends) {
      if (typeof end.at === "number") anchors.push({ node: end.at, cost: end.cost, endCost: end.cost });
      else for (const anchor of this.snapper.anchorsOf(end, options, areTargets)) anchors.push(anchor);
    }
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

  protected costOfSteps({ nodes, edges, figures, lead, tail }: Route, options: Options): number {
    const search = this.searcher.adopt(options);
    const [from, to] = [this.graph.from.view, this.graph.to.view];
    const first = lead ? 1 : 0;
    const isWhole = edges.length === first + nodes.length - (tail ? 0 : 1);
    let sum = isWhole && (nodes.length === 0 || (nodes[0] >= 0 && nodes[0] < this.nodeCount)) ? 0 : Infinity;
    for (let step = 0; step < edges.length && sum < Infinity; step++) {
      const edge = edges[step];
      const forward = figures![step * STEP_SLOTS] === 1;
      const [start, end] = [(forward ? from : to)[edge], (forward ? to : from)[edge]];
      const joins = (nodes[step - first] ?? start) === start && (nodes[step - first + 1] ?? end) === end;
      const isLegal = joins && edge >= 0 && edge < this.edgeCount && (forward || !this.graph.directed);
      const cost = isLegal ? kernel.costOfEdge(search, edge) : Infinity;
      const share =
        (step === 0 ? lead?.share : undefined) ?? (step === edges.length - 1 ? tail?.share : undefined) ?? 1;
      sum += cost === Infinity ? cost : share * cost;
    }
    return sum;
  }

  aimAt(search: SearchStruct, targets: readonly End[], within: number | undefined): void {
    search.aims.reserve(4 * targets.length);
    targets.forEach(({ at, cost }, index) => {
      if (typeof at === "number") return kernel.setAim(search, index, at, cost);
      const position = this.snapper.surface.positionAt(at);
      search.aims.view.set([...position, cost], 4 * index);
    });
    search.aimCount = targets.length;
    if (within !== undefined) search.within = kernel.spanOfDistance(this.graph, within);
  }
}
