// The spur search of Yen (1971): the cheapest way on from the end of a root path, that neither returns to the root nor
// begins with a banned edge. It is A*, and its heuristic is a shortest-path tree that grows from the targets.
import { findEdges, writeStepCosts } from "../graph/path";
import { AVOIDED, GraphSearch } from "../graph/search";
import { Frontier } from "../search/frontier";
import { arrive } from "../search/goals";
import { priorityOf } from "../search/heap";
import { Stage } from "../search/path";
import { Norm, Position } from "../search/position";
import { run } from "../search/run";
import { Outcome } from "../search/search";
import { CLOSED, NO_PARENT } from "../search/state";
import { includes, lesser, Values } from "../search/values";

@shared
@unmanaged
@final
export class SpurSearch extends GraphSearch {
  /** A one-to-all search from the targets, under the same filter. It may be paused. */
  tree: Frontier;
  /** The nodes of the root path. The search starts at the last. */
  root: Values<i32>;
  rootLength: i32;
  /** Sorted. */
  bannedEdges: Values<i32>;
  bannedCount: i32;

  @inline get canBeBidirectional(): bool {
    return false;
  }

  /** With an exact heuristic all cheapest paths tie, and one of them is enough. */
  @inline get hasTies(): bool {
    return true;
  }

  @inline get norm(): Norm {
    return Norm.Euclidean;
  }

  @inline positionOf(node: i32): Position {
    return this.graph.positionOf(node);
  }

  @inline nodeOf(state: i32): i32 {
    return state;
  }

  @inline firstStateOf(node: i32): i32 {
    return node;
  }

  @inline inspectGoals(): void {}

  @inline get spurNode(): i32 {
    return this.root[this.rootLength - 1];
  }

  /** At most the cost from a node that a path enters to the targets; Infinity if it may not enter. */
  @inline restFrom(node: i32): f64 {
    const state = this.tree.state(node);
    if (state.marks & AVOIDED) return Infinity;
    return state.marks & CLOSED ? state.cost : radiusOfTree(this.tree);
  }

  /** What one of a node's arcs costs; Infinity if it is banned. */
  @inline private costOfArc(node: i32, index: i32): f64 {
    const adjacency = this.graph.outgoing;
    const isBanned = node == this.spurNode && includes(this.bannedEdges, this.bannedCount, adjacency.edge(index));
    return isBanned ? Infinity : this.filter.costOfArc(adjacency, index);
  }

  seed(): void {
    const main = this.main;
    for (let i = 0; i < this.rootLength - 1; i++) main.mark(this.root[i], CLOSED);
    main.relax(this.spurNode, NO_PARENT, 0);
    main.push(this.spurNode, 0);
    arrive<SpurSearch>(this, this.spurNode);
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    const adjacency = this.graph.outgoing;
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const head = adjacency.arc(index).head;
      const total = cost + this.costOfArc(node, index);
      const priority = total + this.restFrom(head);
      if (priority < Infinity && side.relax(head, node, total)) side.pushOrTie(head, priority);
    }
  }

  /** The cheapest directed edge from the spur node to a neighbour that is not banned. */
  private firstEdgeTo(neighbor: i32): i32 {
    const adjacency = this.graph.outgoing;
    const node = this.spurNode;
    let best = -1;
    let least: f64 = Infinity;
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const cost = adjacency.arc(index).head == neighbor ? this.costOfArc(node, index) : Infinity;
      if (cost >= least) continue;
      best = adjacency.directedEdges[index];
      least = cost;
    }
    return best;
  }

  extractPath(): bool {
    const path = this.path;
    if (!path.followParents(this.main, this.bestState) || !findEdges(this.filter, path)) return false;
    if (path.length > 1) path.edges[0] = this.firstEdgeTo(path.nodes[1]);
    return writeStepCosts(this.filter, path, Stage.StepCosts);
  }
}

/** No node that a tree has yet to close costs less than this. */
@inline export function radiusOfTree(tree: Frontier): f64 {
  return tree.heapSize > 0 ? priorityOf(tree.top) : Infinity;
}

export function runSpurSearch(search: SpurSearch, budget: i32): Outcome {
  return run(search, budget);
}

/** A lower bound on what a paused search will find. */
export function boundOfPausedSpur(search: SpurSearch): f64 {
  const main = search.main;
  return priorityOf(main.tieCount > 0 ? main.tieThreshold - 1 : main.top);
}

/** A lower bound on any way on from a node, that neither begins with an edge nor goes back to the `previous` node. */
export function boundOfSpur(search: SpurSearch, node: i32, previous: i32, bannedEdge: i32): f64 {
  const adjacency = search.graph.outgoing;
  let least: f64 = Infinity;
  for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
    const head = adjacency.arc(index).head;
    if (head == previous || head == node || adjacency.edge(index) == bannedEdge) continue;
    least = lesser(search.filter.costOfArc(adjacency, index) + search.restFrom(head), least);
  }
  return least;
}
