// A private copy of a graph, on which a paused search goes on while the graph is edited.
import { type AdjacencyStruct, GraphStruct } from "../kernel/generated/bindings.js";
import type { Arena } from "../kernel/memory.js";
import type { GraphStore } from "./store.js";

const OWN_COLUMNS = ["to", "flags", "cost", "length", "speed", "modes"] as const;

function copyColumns(into: GraphStruct, graph: GraphStruct, first: number, end: number): void {
  for (const name of OWN_COLUMNS) into[name].copyFrom(graph[name] as never, first, end);
  into.bendRanges.copyFrom(graph.bendRanges, 2 * first, 2 * end);
  into.extras.copyFrom(graph.extras, first * graph.extraCount, end * graph.extraCount);
}

function copySlots(into: AdjacencyStruct, adjacency: AdjacencyStruct, first: number, end: number): void {
  into.arcs.copyFrom(adjacency.arcs, 2 * first, 2 * end);
  into.directedEdges.copyFrom(adjacency.directedEdges, first, end);
}

function copyArcsOf(into: AdjacencyStruct, adjacency: AdjacencyStruct, node: number): void {
  into.ranges.copyFrom(adjacency.ranges, 2 * node, 2 * node + 2);
  copySlots(into, adjacency, adjacency.ranges.view[2 * node], adjacency.ranges.view[2 * node + 1]);
}

/**
 * A copy of all that a search reads of a graph. The unused slots between two nodes' arcs may be out of date. Only
 * prefetching reads those, and any node and edge will do for that.
 */
export class GraphSnapshot {
  readonly #store: GraphStore;
  readonly #copy: GraphStruct;
  /** The store's `editCount` at the last update. */
  #editCount = -Infinity;
  #bendCount = 0;
  #turnRevision = 0;

  constructor(arena: Arena, store: GraphStore) {
    this.#store = store;
    this.#copy = new GraphStruct(arena);
    this.#copy.directed = store.graph.directed;
    this.#copy.geographic = store.graph.geographic;
  }

  /** Makes it the same as the graph. If memory runs out, the next update does the rest. */
  update(): GraphStruct {
    const copy = this.#copy;
    const { graph, nodes, nodeCount, edgeCount, editCount } = this.#store;
    // Positions never change, and neither does where an edge starts.
    copy.positions.copyFrom(graph.positions, 3 * copy.nodeCount, 3 * nodeCount);
    copy.bends.copyFrom(graph.bends, 3 * this.#bendCount, 3 * nodes.shapes.pointCount);
    copy.from.copyFrom(graph.from, copy.edgeCount, edgeCount);

    // A new named column moves the values of the others.
    const edges = copy.extraCount === graph.extraCount ? this.#store.edgesEditedSince(this.#editCount) : undefined;
    if (!edges) copyColumns(copy, graph, 0, edgeCount);
    for (const side of graph.directed ? (["outgoing", "incoming"] as const) : (["outgoing"] as const)) {
      const [into, adjacency] = [copy[side], graph[side]];
      into.ranges.copyFrom(adjacency.ranges, edges ? 2 * copy.nodeCount : 0, 2 * nodeCount);
      copySlots(into, adjacency, edges ? into.slotCount : 0, adjacency.slotCount);
      into.slotCount = adjacency.slotCount;
    }
    for (const edge of edges ?? []) this.#copyEdge(edge);
    if (this.#store.turns.revision !== this.#turnRevision) this.#copyTurns();

    copy.nodeCount = nodeCount;
    copy.edgeCount = edgeCount;
    copy.extraCount = graph.extraCount;
    copy.maxDegree = graph.maxDegree;
    this.#editCount = editCount;
    this.#bendCount = nodes.shapes.pointCount;
    return copy;
  }

  #copyTurns(): void {
    const [into, { turns }] = [this.#copy.turns, this.#store.graph];
    for (const name of ["starts", "tables", "lastEdges"] as const) into[name].copyFrom(turns[name]);
    into.uTurnCost = turns.uTurnCost;
    into.prefixCount = turns.prefixCount;
    this.#turnRevision = this.#store.turns.revision;
  }

  /** An edit of an edge may move all the arcs of its two ends. */
  #copyEdge(edge: number): void {
    const copy = this.#copy;
    const { graph } = this.#store;
    const atHead = graph.directed ? "incoming" : "outgoing";
    copyColumns(copy, graph, edge, edge + 1);
    copyArcsOf(copy.outgoing, graph.outgoing, graph.from.view[edge]);
    copyArcsOf(copy[atHead], graph[atHead], graph.to.view[edge]);
  }
}
