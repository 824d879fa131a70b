import { checkWhole, isWhole } from "../base/checks.js";
import { invalid, unsupported } from "../base/errors.js";
import * as kernel from "../kernel/generated/bindings.js";
import { type ComponentsStruct, GridStruct, Layout, MAX_SWEEP, Metric } from "../kernel/generated/bindings.js";
import { Guide, type SearchStruct, Space } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { PathMethod } from "../records/flags.js";
import type { ByteWriter } from "../saves/bytes.js";
import { crc32 } from "../saves/crc.js";
import { whyNoSkipping } from "../search/choice.js";
import { type Anchor, type Attempt, MapCore, type Method, type Reach } from "../search/core.js";
import type { Route } from "../search/path.js";
import type { End, Options, Question, Spot } from "../search/question.js";
import type { Block, Edit } from "../search/edit.js";
import type { FieldLine, Point, Profile } from "../search/types.js";
import { GridAtlas } from "./atlas.js";
import { Links } from "./links.js";
import { GridPreparation } from "./prepared.js";
import { checkServes, ownRuleOf, writeRules } from "./rules.js";
import { MOVES, type Shape } from "./shape.js";
import { writeGrid } from "./write.js";

export class GridCore extends MapCore {
  readonly kind = "grid";
  readonly grid: GridStruct;
  readonly shape: Shape;
  readonly nodeCount: number;
  readonly atlas: GridAtlas;
  readonly prepared: GridPreparation = new GridPreparation(this);
  readonly links: Links;
  readonly components: ComponentsStruct;
  /** How many cells have each terrain that some cell has. */
  readonly countOfTerrain = new Map<number, number>();
  /** How many steps are barred. */
  barredCount = 0;

  constructor(arena: Arena, shape: Shape) {
    super(arena);
    this.grid = new GridStruct(arena);
    this.shape = shape;
    this.nodeCount = shape.width * shape.height;
    this.atlas = new GridAtlas(shape.width);
    this.links = new Links(this.grid.links, this.nodeCount);
    this.components = this.grid.components;
  }

  cellAt(x: unknown, y: unknown, owner = ""): number {
    const { width, height } = this.shape;
    if (isWhole(x, 0, width - 1) && isWhole(y, 0, height - 1)) return y * width + x + 0;
    return checkWhole(x, 0, width - 1, `${owner}x`) + checkWhole(y, 0, height - 1, `${owner}y`);
  }

  spotOf(place: unknown, where: string): number {
    if (typeof place === "number") return checkWhole(place, 0, this.nodeCount - 1, where);
    if (typeof place !== "object" || place === null) throw invalid(where, "a cell's id or { x, y }", place);
    return this.cellAt((place as Point).x, (place as Point).y, `${where}.`);
  }

  checkServes(options: Options): void {
    checkServes(options, this.grid.layout);
  }

  nodeAt(spot: Spot): number {
    return spot as number;
  }

  pointOf(cell: number): Point {
    return this.atlas.pointOf(cell);
  }

  isOpen(cell: number): boolean {
    return this.grid.costs.view[cell] < Infinity;
  }

  override lengthOfStep(from: number, to: number): number {
    const [a, b] = [this.pointOf(from), this.pointOf(to)];
    return this.shape.moves === 8 && a.x !== b.x && a.y !== b.y ? Math.SQRT2 : 1;
  }

  neighborsOf(cell: number): number[] {
    const { moves, barred, offsets } = this.grid;
    if (!this.isOpen(cell)) return [];
    const ring = moves.view[cell] & ~(barred.exists ? barred.view[cell] : 0);
    const stepped = Array.from(offsets.view, (offset) => cell + offset).filter(
      (_, direction) => (ring >> direction) & 1,
    );
    return [...stepped, ...this.links.targetsFrom(cell).filter((target) => this.isOpen(target))];
  }

  get placeCount(): number {
    return this.nodeCount;
  }

  fingerprint(): number {
    const { width, height, moves } = this.shape;
    return crc32(Int32Array.of(width, height, MOVES.indexOf(moves)));
  }

  /** A path is affected by the cells under its unit, and by those beside its diagonals. */
  visitPlacesNear({ first, width, height }: Block, unitSize: number, visit: (cell: number) => void): void {
    const { x: left, y: top } = this.pointOf(first);
    const margin = this.shape.moves === 8 ? 1 : 0;
    const right = Math.min(left + width + margin, this.shape.width);
    const bottom = Math.min(top + height + margin, this.shape.height);
    for (let y = Math.max(top + 1 - unitSize - margin, 0); y < bottom; y++) {
      for (let x = Math.max(left + 1 - unitSize - margin, 0); x < right; x++) visit(y * this.shape.width + x);
    }
  }

  write(writer: ByteWriter): void {
    writeGrid(writer, this);
  }

  protected label(): void {
    kernel.labelGrid(this.grid);
  }

  /** A wall is a component of its own. */
  override componentOf(cell: number): number {
    return this.isOpen(cell) ? super.componentOf(cell) : ~cell;
  }

  /** Whether walls alone say which ways there are. */
  get isPlain(): boolean {
    return this.links.openCount === 0 && this.barredCount === 0;
  }

  /** The first thing about the map or the traveller that the plain search loop does not know. */
  #ruleOf(options: Options): string | undefined {
    return this.links.openCount > 0 ? "links" : this.barredCount > 0 ? "barred steps" : ownRuleOf(options);
  }

  #whyNoJumps({ to, options }: Question): string | undefined {
    const { layout, leastCost, greatestCost } = this.grid;
    if (layout >= Layout.HexRows) return "it needs square cells, not hexes";
    if (leastCost < Infinity && leastCost !== greatestCost) return "it needs open cells that all cost the same";
    if (leastCost === 0) return "it needs cells that cost more than 0";
    if (to.length > 1) return "it needs a single target";
    const rule = this.#ruleOf(options);
    return rule ? `it cannot take ${rule} into account` : whyNoSkipping(options);
  }

  choose(question: Question, watched: boolean): Method {
    const { algorithm, turnCost, closest } = question.options;
    if (watched && turnCost > 0)
      throw unsupported("A Search shows one record a cell, and turnCost needs one a heading");
    if (algorithm === "dijkstra" || algorithm === "astar") return algorithm;
    if (algorithm === "auto") return watched || this.#whyNoJumps(question) ? "astar" : "jps";
    if (algorithm !== "jps") throw unsupported(`"${algorithm}" is for graphs, and this map is a grid`);
    const obstacle = watched && closest ? "closest would take a second search" : this.#whyNoJumps(question);
    if (obstacle) throw unsupported(`"jps" cannot serve: ${obstacle}`);
    return algorithm;
  }

  anchor(ends: readonly End[]): Anchor[] {
    const anchors: Anchor[] = [];
    for (const { at, cost } of ends) {
      if (cost < Infinity && this.isOpen(at as number)) anchors.push({ node: at as number, cost, endCost: cost });
    }
    return anchors;
  }

  attach(search: SearchStruct): void {
    const { layout } = this.grid;
    search.grid = this.grid;
    search.components = this.components;
    search.metric = layout === Layout.Four ? Metric.Manhattan : layout === Layout.Eight ? Metric.Octile : Metric.Hex;
  }

  /** The least factor that a profile puts on a terrain of this grid. */
  leastFactor(profile: Profile | undefined): number {
    const factors = profile?.terrain;
    return factors ? Math.min(...Array.from(this.countOfTerrain.keys(), (id) => factors[id] ?? 1)) : 1;
  }

  override edited(describe: () => Edit): void {
    this.prepared.drop();
    super.edited(describe);
  }

  configure(search: SearchStruct, { method, options, mayBeGuided }: Attempt): number {
    const ruled = this.#ruleOf(options) !== undefined;
    if (ruled) writeRules(search.rules, options);
    search.stateShift = options.turnCost > 0 ? 3 : 0;
    const leastRate = this.grid.leastCost * this.leastFactor(options.profile);
    search.scale = method !== "dijkstra" && leastRate < Infinity ? leastRate : 0;
    const guide = mayBeGuided && method !== "dijkstra" ? this.prepared.guideFor(options.profile) : undefined;
    search.guide = guide ? Guide.Landmarks : Guide.None;
    if (guide) {
      search.landmarks = guide.landmarks;
      search.guideScale = guide.scale;
    }
    const guided = guide ? PathMethod.Landmarks : 0;
    if (method === "jps") {
      search.space = Space.Jumps;
      search.fanOut = 8 * Math.min(MAX_SWEEP, Math.max(this.shape.width, this.shape.height)) + 12;
      return guided | PathMethod.JumpPoint;
    }
    search.space = ruled ? Space.RuledGrid : Space.PlainGrid;
    search.fanOut = 8 + this.links.openCount;
    return method === "dijkstra" ? PathMethod.Dijkstra : guided | PathMethod.AStar;
  }

  protected costOfSteps({ nodes, edges }: Route, options: Options): number {
    if (edges.length > 0 || nodes.length === 0 || nodes.some((cell) => cell < 0 || cell >= this.nodeCount))
      return Infinity;
    const { searcher } = this;
    const search = searcher.adopt(options);
    searcher.fitTrail(nodes.length);
    search.trail.states.assign(nodes);
    search.trail.length = nodes.length;
    return kernel.costOfCells(search);
  }

  linesOf({ nodes, costAt, next }: Reach): FieldLine[] {
    return Array.from(
      nodes.filter((cell) => next(cell) >= 0),
      (cell) => {
        const before = next(cell);
        return {
          edge: -1,
          from: this.pointOf(before),
          to: this.pointOf(cell),
          fromCost: costAt(before),
          toCost: costAt(cell),
        };
      },
    );
  }

  aimAt(search: SearchStruct, targets: readonly End[], within: number | undefined): void {
    search.aims.reserve(4 * targets.length);
    targets.forEach(({ at, cost }, index) => kernel.setAim(search, index, at as number, cost));
    search.aimCount = targets.length;
    search.within = within ?? -1;
  }
}
