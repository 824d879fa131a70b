import { GraphStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import { Components } from "./components.js";
import { edgeOf, isBackward } from "../search/directed-edge.js";
import type { SnapRule } from "../search/types.js";
import { Columns } from "./columns.js";
import { GraphFilter } from "./filter.js";
import { NodeTable } from "./node-table.js";
import { Turns } from "./turns/turns.js";

/** Snapshots that are more edits behind than this copy the whole graph. */
const LOG_LENGTH = 1024;

/** A graph's data, which all its parts share. */
export class GraphStore {
  readonly arena: Arena;
  readonly graph: GraphStruct;
  readonly nodes = new NodeTable();
  readonly columns: Columns;
  readonly components: Components;
  readonly turns: Turns;
  // The struct has these too, but they outlast it here.
  nodeCount = 0;
  edgeCount = 0;
  /** Rises with each `noteEdit`. */
  editCount = 0;
  /** Rises when a node or an edge comes or goes, which may move arcs. */
  layoutCount = 0;
  /** How points snap unless a query says otherwise. */
  snap: SnapRule = "nearest";
  /** The edges of the latest edits, in a ring. It is missing until a snapshot asks for it. */
  #editedEdges: Int32Array | undefined;
  #filter: GraphFilter | undefined;

  constructor(arena: Arena) {
    this.arena = arena;
    this.graph = new GraphStruct(arena);
    this.columns = new Columns(this.graph);
    this.components = new Components(this.graph);
    this.turns = new Turns(this.graph);
  }

  /** A filter for work that does not pause. */
  get filter(): GraphFilter {
    return (this.#filter ??= this.createFilter(this.arena));
  }

  /** Notes that an edge has changed, come or gone; without one, that all may have. */
  noteEdit(edge?: number): void {
    if (edge === undefined || !this.#editedEdges) this.editCount += LOG_LENGTH + 1;
    else this.#editedEdges[this.editCount++ % LOG_LENGTH] = edge;
  }

  /** The edges that were edited since `editCount` had some value; `undefined` if any may have been. */
  edgesEditedSince(editCount: number): Set<number> | undefined {
    const log = (this.#editedEdges ??= new Int32Array(LOG_LENGTH));
    if (this.editCount - editCount > LOG_LENGTH) return undefined;
    const edges = new Set<number>();
    for (let edit = editCount; edit < this.editCount; edit++) edges.add(log[edit % LOG_LENGTH]);
    return edges;
  }

  createFilter(arena: Arena): GraphFilter {
    return new GraphFilter(arena, this.graph, this.columns);
  }

  /** The directed edges that leave a node, or if `reversed` lead back from it. Some may be closed or removed. */
  directedEdgesOf(node: number, reversed = false): number[] {
    const { ranges, directedEdges } = reversed && this.graph.directed ? this.graph.incoming : this.graph.outgoing;
    const [all, list] = [directedEdges.view, [] as number[]];
    for (let arc = ranges.view[2 * node], end = ranges.view[2 * node + 1]; arc < end; arc++) list.push(all[arc]);
    return list;
  }

  /** The `to` of each edge, as it was when the graph had so many. Good until the next allocation. */
  headsThen(edgeCount: number): Int32Array {
    const heads = this.graph.to.view.subarray(0, edgeCount);
    return edgeCount < this.nodes.splits.epoch ? this.nodes.splits.restore(heads.slice(), edgeCount) : heads;
  }

  /** Where a directed edge leads now, or led at some epoch. */
  headOf(directed: number, epoch = Infinity): number {
    const split = isBackward(directed) ? undefined : this.nodes.splits.firstSince(edgeOf(directed), epoch);
    return split?.to ?? (isBackward(directed) ? this.graph.from : this.graph.to).view[edgeOf(directed)];
  }
}
