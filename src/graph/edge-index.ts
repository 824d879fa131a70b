import { MAX_INT32 } from "../base/limits.js";
import { MAX_RESTARTS } from "../base/work.js";
import * as kernel from "../kernel/generated/bindings.js";
import {
  EdgeTreeStruct,
  type GraphFilterStruct,
  type GraphStruct,
  NearestEdgesStruct,
  type PositionStruct,
} from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";
import type { StrongComponents } from "./strong-components.js";

/** The visits to an edge in one slice. */
const SLICE = 4096;

/** A tree of the edges with ids from `first` up to, but without, `end`. */
class Tree {
  readonly first: number;
  readonly end: number;
  readonly struct: EdgeTreeStruct;
  isBuilt = false;
  /** The edges before this one have been listed. */
  #nextEdge: number;

  constructor(arena: Arena, first: number, end: number) {
    this.first = this.#nextEdge = first;
    this.end = end;
    this.struct = new EdgeTreeStruct(arena);
    this.struct.edges.resize(end - first);
  }

  /** Goes on for about `work` visits to an edge. Edits may come between two calls, as no edge ever moves. */
  build(graph: GraphStruct, work: number): void {
    const { struct } = this;
    const listed = Math.min(this.end - this.#nextEdge, work);
    kernel.listEdges(struct, graph, this.#nextEdge, (this.#nextEdge += listed));
    if (this.#nextEdge < this.end) return;
    let leafCount = 1;
    while (leafCount * kernel.LEAF_EDGES < struct.edgeCount) leafCount *= 2;
    struct.balls.reserve(2 * leafCount * kernel.BALL_SLOTS);
    struct.keys.reserve(struct.edgeCount);
    this.isBuilt = kernel.buildEdgeTree(struct, graph, work - listed);
    if (this.isBuilt) struct.keys.release();
  }
}

/**
 * Finds edges by position. A tree cannot grow, so edges that were added later get trees of their own, which are merged
 * whenever one nears the size of the one before it. A tree leaves out the edges that were removed before it was built.
 */
export class EdgeIndex {
  readonly #graph: GraphStruct;
  readonly #nearest: NearestEdgesStruct;
  /** Only the last may be unfinished. */
  readonly #trees: Tree[] = [];
  /** The trees that were begun since the index was last up to date. New edges could call for one after another. */
  #treesInARow = 0;
  /** The edges removed since the first tree was begun. */
  #removedCount = 0;

  constructor(graph: GraphStruct) {
    this.#graph = graph;
    this.#nearest = new NearestEdgesStruct(graph.arena);
  }

  /** Where `nearestEdges` looks. */
  get target(): PositionStruct {
    return this.#nearest.target;
  }

  noteRemoval(): void {
    this.#removedCount++;
  }

  /** The tree that must be built before the index is up to date. It begins one, if need be. */
  #unfinishedTree(): Tree | undefined {
    const trees = this.#trees;
    const last = trees.at(-1);
    if (last && !last.isBuilt) return last;
    const { edgeCount } = this.#graph;
    const isOutdated = last && 2 * this.#removedCount > trees[0].struct.edgeCount + kernel.LEAF_EDGES;
    const first = isOutdated ? 0 : (last?.end ?? 0);
    if (first < edgeCount) return this.#beginTree(first, edgeCount);
    this.#treesInARow = 0;
    return undefined;
  }

  /** It takes the place of the trees from `first` on, and of those before that are not much larger. */
  #beginTree(first: number, end: number): Tree {
    const trees = this.#trees;
    let kept = first === 0 ? 0 : trees.length;
    while (kept > 0 && first - trees[kept - 1].first <= 2 * (end - first)) first = trees[--kept].first;
    for (const { struct } of trees.splice(kept)) struct.arena.dispose();
    trees.push(Arena.build(this.#graph.arena, (arena) => new Tree(arena, first, end)));
    if (kept === 0) this.#removedCount = 0;
    this.#treesInARow++;
    return trees[kept];
  }

  #finish(): void {
    for (let tree; (tree = this.#unfinishedTree());) tree.build(this.#graph, MAX_INT32);
  }

  /** A slice of building and merging the trees. Returns true once none is left. */
  catchUp(): boolean {
    const tree = this.#unfinishedTree();
    if (!tree) return true;
    if (this.#treesInARow > MAX_RESTARTS) this.#finish();
    else tree.build(this.#graph, SLICE);
    return !this.#unfinishedTree();
  }

  /**
   * All the edges that tie for nearest, among those that a filter allows within a distance, in order of id.
   * With `among`, only the edges of its large components count.
   */
  nearestEdges(filter: GraphFilterStruct, distance: number, among?: StrongComponents): number[] {
    this.#finish();
    const nearest = this.#nearest;
    if (among) nearest.strong = among.struct;
    nearest.leastSize = among?.leastLargeSize ?? 0;
    nearest.reach = kernel.chordOf(this.#graph, distance);
    for (let capacity = Math.max(nearest.capacity, 64); ; capacity = 2 * nearest.count) {
      nearest.edges.reserve(capacity);
      nearest.chords.reserve(capacity);
      nearest.capacity = capacity;
      nearest.count = 0;
      for (const { struct } of this.#trees) if (struct.edgeCount > 0) kernel.findNearestEdges(struct, filter, nearest);
      if (nearest.count <= capacity) break;
    }
    const { count, reach } = nearest;
    const [edges, chords] = [nearest.edges.view, nearest.chords.view];
    const found: number[] = [];
    for (let i = 0; i < count; i++) if (chords[i] <= reach) found.push(edges[i]);
    // Mostly they are one edge, or twins.
    return found.length > 2 ? found.sort((a, b) => a - b) : found[0] > found[1] ? found.reverse() : found;
  }
}
