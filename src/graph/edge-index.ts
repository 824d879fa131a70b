import * as kernel from "../kernel/generated/bindings.js";
import {
  EdgeTreeStruct,
  type GraphFilterStruct,
  type GraphStruct,
  NearestEdgesStruct,
  type PositionStruct,
} from "../kernel/generated/bindings.js";
import { Arena } from "../kernel/memory.js";

/** A tree of the edges with ids from `first` up to, but without, `end`. */
interface Tree {
  first: number;
  end: number;
  struct: EdgeTreeStruct;
}

function buildTree(graph: GraphStruct, first: number, end: number): Tree {
  return Arena.build(graph.arena, (arena) => {
    const struct = new EdgeTreeStruct(arena);
    struct.edges.resize(end - first);
    kernel.listEdges(struct, graph, first, end);
    let leafCount = 1;
    while (leafCount * kernel.LEAF_EDGES < struct.edgeCount) leafCount *= 2;
    struct.balls.resize(2 * leafCount * kernel.BALL_SLOTS);
    struct.keys.resize(struct.edgeCount);
    if (struct.edgeCount > 0) kernel.buildEdgeTree(struct, graph);
    struct.keys.release();
    return { first, end, struct };
  });
}

/**
 * Finds edges by position. A tree cannot grow, so edges that were added later get trees of their own, which are merged
 * whenever one nears the size of the one before it. A tree leaves out the edges that were removed before it was built.
 */
export class EdgeIndex {
  readonly #graph: GraphStruct;
  readonly #nearest: NearestEdgesStruct;
  readonly #trees: Tree[] = [];
  /** The edges removed since the first tree was built. */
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

  #catchUp(): void {
    const trees = this.#trees;
    const { edgeCount } = this.#graph;
    const isOutdated = trees.length > 0 && 2 * this.#removedCount > trees[0].struct.edgeCount + kernel.LEAF_EDGES;
    let first = isOutdated ? 0 : (trees.at(-1)?.end ?? 0);
    if (first === edgeCount) return;
    let kept = isOutdated ? 0 : trees.length;
    while (kept > 0 && first - trees[kept - 1].first <= 2 * (edgeCount - first)) first = trees[--kept].first;
    for (const { struct } of trees.splice(kept)) struct.arena.dispose();
    trees.push(buildTree(this.#graph, first, edgeCount));
    if (kept === 0) this.#removedCount = 0;
  }

  /** All the edges that tie for nearest, among those that a filter allows within a distance, in order of id. */
  nearestEdges(filter: GraphFilterStruct, distance: number): number[] {
    this.#catchUp();
    const nearest = this.#nearest;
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
    return found.sort((a, b) => a - b);
  }
}
