import { checkWhole } from "../base/checks.js";
import { invalid, show, unsupported, WayfareError } from "../base/errors.js";
import * as kernel from "../kernel/generated/bindings.js";
import {
  type ComponentsStruct,
  GraphStruct,
  Metric,
  type SearchStruct,
  Space,
  STEP_SLOTS,
} from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { PathMethod } from "../records/flags.js";
import type { ByteWriter } from "../saves/bytes.js";
import { crc32 } from "../saves/crc.js";
import { weightOf, whyNoSkipping } from "../search/choice.js";
import { type Anchor, type Attempt, MapCore, type Method } from "../search/core.js";
import type { Route } from "../search/path.js";
import type { Block } from "../search/edit.js";
import type { End, Options, Question, Spot } from "../search/question.js";
import type { Point } from "../search/types.js";
import { GraphAtlas } from "./atlas.js";
import { Columns } from "./columns.js";
import { GraphEstimate } from "./estimate.js";
import { checkServes, writeProfile } from "./rules.js";
import { writeGraph } from "./write.js";

/** A bidirectional search may overestimate by this share of the straight line between its ends, and then mend it. */
const SLACK_SHARE = 1 / 200;

export class GraphCore extends MapCore {
  readonly kind = "graph";
  readonly graph: GraphStruct;
  readonly atlas = new GraphAtlas();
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

  choose({ options }: Question, watched: boolean): Method {
    const { algorithm } = options;
    if (algorithm === "dijkstra" || algorithm === "astar") return algorithm;
    if (algorithm === "jps") throw unsupported('"jps" is for grids, and this map is a graph');
    const obstacle = watched ? "a Search shows one record a node, and this keeps two" : whyNoSkipping(options);
    if (algorithm === "auto") {
      const hurries = weightOf(options) > 1 && this.graph.positions.exists;
      return obstacle || hurries ? "astar" : "bidirectional";
    }
    if (obstacle) throw unsupported(`"${algorithm}" cannot serve: ${obstacle}`);
    if (algorithm === "hierarchy") throw unsupported('"hierarchy" cannot serve: the graph is not prepared');
    return algorithm;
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

  configure(search: SearchStruct, { method, options, sources, targets }: Attempt): number {
    const { profile, avoid, avoidEdges } = options;
    const ruled = profile !== undefined || avoid.length > 0 || avoidEdges.length > 0;
    search.space = ruled ? Space.RuledGraph : Space.PlainGraph;
    if (ruled) {
      const { rules } = search;
      writeProfile(rules.profile, profile, this.columns);
      rules.avoided.assign(avoid as number[]);
      rules.avoidedCount = avoid.length;
      rules.avoidedEdges.assign(avoidEdges);
      rules.avoidedEdgeCount = avoidEdges.length;
    }
    const meets = method === "bidirectional";
    search.meets = meets;
    search.fanOut = this.graph.maxDegree;
    search.scale = search.slack = 0;
    if (method === "dijkstra") return PathMethod.Dijkstra;

    const hasPair = meets && this.graph.positions.exists && sources.length > 0 && targets.length > 0;
    const allowance = hasPair ? SLACK_SHARE * kernel.spanBetween(this.graph, sources[0].node, targets[0].node) : 0;
    const { scale, slack } = this.estimate.scaleOf(profile, allowance);
    search.scale = scale;
    search.slack = slack;
    if (!meets) return PathMethod.AStar;
    return PathMethod.Bidirectional | (scale > 0 ? PathMethod.AStar : PathMethod.Dijkstra);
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
