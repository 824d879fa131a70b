import { checkWhole, isWhole } from "../base/checks.js";
import { invalid } from "../base/errors.js";
import * as kernel from "../kernel/generated/bindings.js";
import { type ComponentsStruct, GridStruct, Layout, Metric, type SearchStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { ByteWriter } from "../saves/bytes.js";
import { crc32 } from "../saves/crc.js";
import { type Anchor, type Attempt, MapCore, type Method, type Reach } from "../search/core.js";
import type { Route } from "../search/path.js";
import type { End, Options, Question, Spot } from "../search/question.js";
import type { Block, Edit } from "../search/edit.js";
import type { FieldLine, Point, Profile } from "../search/types.js";
import { GridAtlas } from "./atlas.js";
import { Links } from "./links.js";
import { choose, configure } from "./plan.js";
import { GridPreparation } from "./prepared.js";
import { checkServes } from "./rules.js";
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

  adapt(options: Options, avoid: readonly Spot[]): Options {
    checkServes(options, this.grid.layout);
    options.avoid = avoid as readonly number[];
    return options;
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

  choose(question: Question, watched: boolean): Method {
    return choose(this, question, watched);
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

  configure(search: SearchStruct, attempt: Attempt): number {
    return configure(this, search, attempt);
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
