// The search spaces of a graph. A state is a node.
import { Frontier } from "../search/frontier";
import { arrive, setHeuristic } from "../search/goals";
import { AltHeuristic } from "../search/landmarks";
import { Stage } from "../search/path";
import { Norm, Position } from "../search/position";
import { Endpoints } from "../search/query";
import { NO_PARENT, stateAt } from "../search/state";
import { chordOf, toPosition } from "./geometry";
import { cutCycles, findEdges, writeStepCosts } from "./path";
import { prefetch, prefetchNeighbors } from "./prefetch";
import { AVOIDED, BESIDE_AVOIDED_EDGE, GraphSearch, Speedup } from "./search";

/** All but `expand` and `canBeBidirectional`. */
@unmanaged
export class GraphSpace extends GraphSearch {
  @inline get hasTies(): bool {
    return false;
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

  /** Puts the goals that are points, and `within`, in terms of positions. */
  inspectGoals(): void {
    const query = this.query;
    for (let i = 0; i < query.goalCount; i++) if (query.goal(i).node < 0) toPosition(this.graph, query.goal(i));
    if (query.within >= 0) query.within = chordOf(this.graph, query.within);
  }

  seed(): void {
    const query = this.query;
    this.setGoals(this.main, this.mainAlt, query.targets);
    if (this.isBidirectional) this.setGoals(this.opposite, this.oppositeAlt, query.sources);
    this.openAll(this.main, query.sources);
    if (this.isBidirectional) this.openAll(this.opposite, query.targets);
  }

  setGoals(side: Frontier, alt: AltHeuristic, goals: Endpoints): void {
    setHeuristic<GraphSpace>(this, side.heuristic, goals, this.costPerDistance);
    if (this.speedup == Speedup.Landmarks) alt.setGoals(goals, side.reversed);
    if (this.speedup == Speedup.Potentials) this.potentials.setGoals(goals);
  }

  private openAll(side: Frontier, roots: Endpoints): void {
    for (let i = 0; i < roots.count; i++) {
      this.reach(side, roots.nodes[i], NO_PARENT, roots.costs[i]);
      if (!this.isBidirectional) arrive<GraphSpace>(this, roots.nodes[i]);
    }
    const filter = this.filter;
    if (!filter.isActive) return;
    for (let i = 0; i < filter.avoidedNodeCount; i++) side.mark(filter.avoidedNodes[i], AVOIDED);
    for (let i = 0; i < filter.avoidedEdgeCount; i++) {
      side.mark(this.graph.from[filter.avoidedEdges[i]], BESIDE_AVOIDED_EDGE);
      side.mark(this.graph.to[filter.avoidedEdges[i]], BESIDE_AVOIDED_EDGE);
    }
    if (!side.reversed) side.barrier |= AVOIDED;
  }

  extractPath(): bool {
    const path = this.path;
    return (
      path.followParents(this.main, this.bestState) &&
      (!this.isBidirectional || path.appendAncestors(this.opposite, Stage.OppositeParents)) &&
      findEdges(this.filter, path) &&
      writeStepCosts(this.filter, path, Stage.StepCosts) &&
      (!this.isBidirectional || cutCycles(this))
    );
  }

  @inline canReach(node: i32): bool {
    return !(this.main.state(node).marks & this.main.barrier & AVOIDED) || this.query.sources.costOf(node) < Infinity;
  }

  /** Pushes a node that has just been opened, and in a bidirectional search looks for the other side there. */
  @inline push(side: Frontier, node: i32, cost: f64, isBidirectional: bool): void {
    let heuristic = this.heuristicAt(side, node);
    if (isBidirectional) {
      const other = this.otherSide(side);
      if (other.state(node).gCost < Infinity) this.offer(node, cost + other.state(node).cost);
      heuristic = 0.5 * (heuristic - this.heuristicAt(other, node)) + this.slack;
    }
    side.push(node, cost + heuristic);
  }

  @inline reach(side: Frontier, node: i32, parent: i32, cost: f64): void {
    if (side.relax(node, parent, cost)) this.push(side, node, cost, this.isBidirectional);
  }

  @inline expandUnfiltered(side: Frontier, node: i32, cost: f64, isBidirectional: bool): void {
    prefetch(this, side);
    const adjacency = this.graph.adjacency(side.reversed);
    const states = changetype<usize>(side.states);
    const end = adjacency.arc(adjacency.end(node));
    for (let arc = adjacency.arc(adjacency.first(node)); arc != end; arc = arc.next) {
      const head = arc.head;
      const state = stateAt(states, head);
      const total = cost + <f64>arc.cost;
      if (!side.improves(state, total) || state.marks & side.barrier) continue;
      side.open(state, head, node, total);
      this.push(side, head, total, isBidirectional);
    }
  }
}

/** The graph's own costs, from one side. */
@unmanaged
@final
export class PlainGraph extends GraphSpace {
  @inline get canBeBidirectional(): bool {
    return false;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    this.expandUnfiltered(side, node, cost, false);
  }
}

/** The graph's own costs, from both sides. */
@unmanaged
@final
export class BidirectionalGraph extends GraphSpace {
  @inline get canBeBidirectional(): bool {
    return true;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    this.expandUnfiltered(side, node, cost, true);
  }
}

/** An agent's own costs, and what it avoids. */
@unmanaged
@final
export class FilteredGraph extends GraphSpace {
  @inline get canBeBidirectional(): bool {
    return true;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    if (this.speedup == Speedup.Potentials) prefetchNeighbors(this, node);
    else prefetch(this, side);
    const marks = side.state(node).marks;
    // Backward, an avoided node is a possible start, but nothing leads into it.
    if (side.reversed && marks & AVOIDED) return;
    const adjacency = this.graph.adjacency(side.reversed);
    const filter = this.filter;
    const states = changetype<usize>(side.states);
    const costWeight = filter.costWeight;
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const arc = adjacency.arc(index);
      const head = arc.head;
      // Most arcs are ruled out by their own cost, before any column is read. A closed one makes this Infinity or NaN.
      if (!side.improves(stateAt(states, head), cost + costWeight * <f64>arc.cost)) continue;
      const edge = adjacency.edge(index);
      if (marks & BESIDE_AVOIDED_EDGE && filter.avoidsEdge(edge)) continue;
      this.reach(side, head, node, cost + filter.profileCostOf(edge, arc.cost));
    }
  }
}
