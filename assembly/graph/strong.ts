// Strongly connected components under a filter (Tarjan, 1972), with a stack of its own so that it can pause anywhere.
// Its nodes are those of the graph or, to heed the turns that are forbidden, the directed edges.
import { directedEdge } from "../search/edges";
import { Values } from "../search/values";
import { costOfEdge, GraphFilter } from "./filter";
import { Graph } from "./graph";
import { isBanned, shiftOf } from "./turns/turns";

/** A node on the path of the depth-first search. */
@unmanaged
@final
class Visit {
  node: i32;
  /** The next of its arcs to look at. */
  arc: i32;
  /** The earliest visit that it is known to reach, among the nodes that have no component yet. */
  lowest: i32;
}

/** i32 slots in a `Visit`. */
@shared export const VISIT_SLOTS = 3;

@shared
@unmanaged
@final
export class StrongComponents {
  isOfEdges: bool;
  nodeCount: i32;
  /** 1 for each edge that counts as open. */
  isOpen: Values<u8>;
  /** 0 for a node that has not been visited. Then the number of its visit, and in the end its component, inverted. */
  marks: Values<i32>;
  /** The nodes in each component. */
  sizes: Values<i32>;
  count: i32;
  largestSize: i32;

  // The rest is used only while they are found.
  visits: Values<i32>;
  depth: i32;
  visitCount: i32;
  /** The visited nodes that have no component yet. */
  waiting: Values<i32>;
  waitingCount: i32;
  nextRoot: i32;

  @inline visit(depth: i32): Visit {
    return this.visits.record<Visit>(depth);
  }

  @inline enter(node: i32, firstArc: i32): void {
    const visit = this.visit(this.depth++);
    visit.node = this.waiting[this.waitingCount++] = node;
    visit.arc = firstArc;
    visit.lowest = this.marks[node] = ++this.visitCount;
  }

  /** Makes a component of a node, and of all that has waited since. */
  @inline close(root: i32): void {
    const before = this.waitingCount;
    do this.marks[this.waiting[--this.waitingCount]] = ~this.count;
    while (this.waiting[this.waitingCount] != root);
    this.sizes[this.count++] = before - this.waitingCount;
    this.largestSize = max(this.largestSize, before - this.waitingCount);
  }
}

/** The component that an edge lies within, or of two the larger; -1 if no path leads back to it. */
export function componentOfEdge(strong: StrongComponents, graph: Graph, edge: i32): i32 {
  const marks = strong.marks;
  if (!strong.isOfEdges) return marks[graph.from[edge]] == marks[graph.to[edge]] ? ~marks[graph.from[edge]] : -1;
  const forward = ~marks[directedEdge(edge, false) >> shiftOf(graph)];
  const backward = ~marks[directedEdge(edge, true) >> shiftOf(graph)];
  const larger = strong.sizes[backward] > strong.sizes[forward] ? backward : forward;
  return strong.sizes[larger] > 1 ? larger : -1;
}

/** The graph's node whose arcs lead on from one of ours. */
@inline function junctionOf(strong: StrongComponents, graph: Graph, node: i32): i32 {
  return strong.isOfEdges ? graph.headOf(node << shiftOf(graph)) : node;
}

/** Notes which edges of a range are open now. Returns whether that is news. */
export function noteOpenEdges(strong: StrongComponents, filter: GraphFilter, first: i32, end: i32): bool {
  let isNews = false;
  for (let edge = first; edge < end; edge++) {
    const isOpen = <u8>(costOfEdge(filter, edge) < Infinity);
    if (isOpen != strong.isOpen[edge]) isNews = true;
    strong.isOpen[edge] = isOpen;
  }
  return isNews;
}

/** Goes on for about `work` nodes and arcs, and returns true once all are done. No arc may move between two calls. */
export function findStrongComponents(strong: StrongComponents, filter: GraphFilter, work: i32): bool {
  const graph = filter.graph;
  const adjacency = graph.outgoing;
  const marks = strong.marks;
  for (; work > 0; work--) {
    if (strong.depth == 0) {
      if (strong.nextRoot == strong.nodeCount) return true;
      const root = strong.nextRoot++;
      if (marks[root] == 0) strong.enter(root, adjacency.first(junctionOf(strong, graph, root)));
      continue;
    }
    const visit = strong.visit(strong.depth - 1);
    if (visit.arc < adjacency.end(junctionOf(strong, graph, visit.node))) {
      const arc = visit.arc++;
      const next = adjacency.directedEdges[arc];
      const head = strong.isOfEdges ? next >> shiftOf(graph) : adjacency.arc(arc).head;
      if (marks[head] < 0 || !strong.isOpen[adjacency.edge(arc)]) continue;
      if (strong.isOfEdges && isBanned(graph, visit.node << shiftOf(graph), next)) continue;
      if (marks[head] == 0) strong.enter(head, adjacency.first(adjacency.arc(arc).head));
      else visit.lowest = min(visit.lowest, marks[head]);
    } else if (visit.lowest == marks[visit.node]) {
      strong.depth--;
      strong.close(visit.node);
    } else {
      const parent = strong.visit(--strong.depth - 1);
      parent.lowest = min(parent.lowest, visit.lowest);
    }
  }
  return false;
}
