import { LargeMap } from "../base/large-map.js";
import type { Work } from "../base/work.js";
import { fitsAt, type LayerStruct, TerrainKind } from "../kernel/generated/bindings.js";
import { HALF_TURN, hasDirection } from "./directions.js";
import type { GridStore } from "./store.js";

/** Links and steps between two yields. */
const SLICE = 256;

type Adjacency = LargeMap<number, number[]>;

/** One side of a breadth-first search. Its queue holds all that it has reached. */
class Side {
  readonly reached = new LargeMap<number, boolean>();
  readonly #queue: number[] = [];
  readonly #adjacency: Adjacency;
  #head = 0;
  /** How many arcs it has looked at. */
  #work = 0;

  constructor(adjacency: Adjacency, starts: readonly number[]) {
    this.#adjacency = adjacency;
    for (const region of starts) this.add(region);
  }

  get isDone(): boolean {
    return this.#head === this.#queue.length;
  }

  get workAfterNext(): number {
    return this.#work + (this.#adjacency.get(this.#queue[this.#head])?.length ?? 0);
  }

  add(region: number): void {
    if (this.reached.has(region)) return;
    this.reached.set(region, true);
    this.#queue.push(region);
  }

  /** Takes the next region off the queue, and returns its neighbours. */
  next(): readonly number[] {
    this.#work = this.workAfterNext + 1;
    return this.#adjacency.get(this.#queue[this.#head++]) ?? [];
  }
}

function append(adjacency: Adjacency, from: number, to: number): void {
  const list = adjacency.get(from);
  if (!list) adjacency.set(from, [to]);
  else if (list.at(-1) !== to) list.push(to);
}

/** The regions of a layer, by their labels, and the links and one-way steps that lead from one to another. */
export class RegionGraph {
  readonly #successors: Adjacency = new LargeMap();
  readonly #predecessors: Adjacency = new LargeMap();
  readonly #componentOfRegion = new LargeMap<number, number>();

  add(from: number, to: number): void {
    if (from === to) return;
    append(this.#successors, from, to);
    append(this.#predecessors, to, from);
  }

  leadsOutOf(region: number): boolean {
    return this.#successors.has(region);
  }

  /** Whether a source leads to a target that is no source itself. The side that has done less work goes next. */
  joins(sources: readonly number[], targets: readonly number[]): boolean {
    let [side, other] = [new Side(this.#successors, sources), new Side(this.#predecessors, targets)];
    while (!side.isDone && !other.isDone) {
      if (other.workAfterNext < side.workAfterNext) [side, other] = [other, side];
      for (const region of side.next()) {
        if (other.reached.has(region)) return true;
        side.add(region);
      }
    }
    return false;
  }

  /** A region that stands for all that are joined to this one, ignoring direction. */
  componentOf(region: number): number {
    const known = this.#componentOfRegion;
    if (!this.#successors.has(region) && !this.#predecessors.has(region)) return region;
    for (const stack = [region]; stack.length > 0;) {
      const next = stack.pop()!;
      if (known.has(next)) continue;
      known.set(next, region);
      for (const arcs of [this.#successors, this.#predecessors])
        for (const far of arcs.get(next) ?? []) stack.push(far);
    }
    return known.get(region)!;
  }
}

/** The links, the one-way steps and the regions at their ends must not change meanwhile. */
export function* buildRegionGraph({ links, barred, grid, shape }: GridStore, layer: LayerStruct): Work<RegionGraph> {
  const { moves, barred: barredUnder, kinds, unitSize, regions } = layer;
  const graph = new RegionGraph();
  const add = (from: number, to: number): void => graph.add(regions.labels.view[from], regions.labels.view[to]);
  let work = 0;
  for (let index = 0; index < links.openCount; index++) {
    if (++work % SLICE === 0) yield 0;
    const { from, to, terrain } = links.at(grid.links.open.view[index]);
    const isClosed = terrain !== undefined && kinds.exists && kinds.view[terrain] === TerrainKind.Wall;
    if (!isClosed && fitsAt(layer, from) && fitsAt(layer, to)) add(from, to);
  }
  for (const [covered, direction] of barred.oneWaySteps()) {
    if (++work % SLICE === 0) yield 0;
    for (let row = covered, rows = 0; row >= 0 && rows < unitSize; row -= shape.width, rows++) {
      for (let cell = row - Math.min(unitSize - 1, row % shape.width); cell <= row; cell++) {
        const next = cell + grid.offsets.view[direction];
        if (!hasDirection(moves.view[cell], direction)) continue;
        if (!hasDirection(barredUnder.view[cell], direction)) add(cell, next);
        if (!hasDirection(barredUnder.view[next], direction + HALF_TURN)) add(next, cell);
      }
    }
  }
  return graph;
}
