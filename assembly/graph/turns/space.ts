// The search space of a graph with turn rules. It searches the graph's own arcs, so it needs no memory but its states.
// To the generic search each state is a node of its own, and the facade gives it states as ends.
//
// Where a junction has no table, two ways through it differ by a U-turn at most. So a way that costs more than the best
// one and a U-turn is left out. After the states, each frontier has a record for each node, with that best cost
// and the neighbour that it comes by.
import { edgeOf, isBackward, reversedIf } from "../../search/edges";
import { Frontier } from "../../search/frontier";
import { arrive } from "../../search/goals";
import { Stage } from "../../search/path";
import { Norm, Position } from "../../search/position";
import { Endpoints } from "../../search/query";
import { NO_PARENT, SPACE_FLAG, TARGET } from "../../search/state";
import { dropCycles, lacksCycles } from "../path";
import { AVOIDED, GraphSearch } from "../search";
import { GraphSpace } from "../spaces";
import { AT_REST } from "./tables";
import { arrivalIn, arrivalOf, costOfDelay, delayIn, delayOfTurn, firstPrefixState } from "./turns";
import { edgeOfState, isUTurnIf, nodeOfState, stateOf } from "./turns";

/** Marks a node's record that has a cost. */
const SEEN: u32 = SPACE_FLAG << 2;
/** A record's cost may be too low by this factor. */
const ROUNDING: f64 = 1 + 1e-7;
const ANY = -1;

@unmanaged
@final
export class TurnSpace extends GraphSearch {
  @inline get canBeBidirectional(): bool {
    return true;
  }

  @inline get hasTies(): bool {
    return false;
  }

  @inline get norm(): Norm {
    return Norm.Euclidean;
  }

  @inline positionOf(state: i32): Position {
    return this.graph.positionOf(nodeOfState(this.graph, state));
  }

  @inline nodeOf(state: i32): i32 {
    return state;
  }

  @inline firstStateOf(state: i32): i32 {
    return state;
  }

  @inline private get firstRecord(): i32 {
    return firstPrefixState(this.graph) + this.graph.turns.prefixCount;
  }

  @inline private avoids(side: Frontier, node: i32): bool {
    return (side.state(this.firstRecord + node).marks & AVOIDED) != 0;
  }

  inspectGoals(): void {
    changetype<GraphSpace>(this).inspectGoals();
  }

  seed(): void {
    const plain = changetype<GraphSpace>(this);
    plain.setGoals(this.main, this.mainAlt, this.targetNodes);
    if (this.isBidirectional) plain.setGoals(this.opposite, this.oppositeAlt, this.sourceNodes);
    this.openAll(this.main, this.query.sources);
    if (this.isBidirectional) this.openAll(this.opposite, this.query.targets);
  }

  private openAll(side: Frontier, roots: Endpoints): void {
    for (let i = 0; i < roots.count; i++) {
      const state = roots.nodes[i];
      side.relax(state, NO_PARENT, roots.costs[i]);
      this.push(side, state, roots.costs[i], this.estimateAt(side, nodeOfState(this.graph, state)));
      if (!this.isBidirectional) arrive<TurnSpace>(this, state);
    }
    const filter = this.filter;
    for (let i = 0; filter.isActive && i < filter.avoidedNodeCount; i++)
      side.mark(this.firstRecord + filter.avoidedNodes[i], AVOIDED);
  }

  extractPath(): bool {
    const path = this.path;
    return (
      path.followParents(this.main, this.bestState) &&
      (!this.isBidirectional || path.appendAncestors(this.opposite, Stage.OppositeParents)) &&
      this.writeSteps(Stage.StepCosts) &&
      (!this.isBidirectional || this.cutCycles())
    );
  }

  /** Those that pass a state twice. */
  cutCycles(): bool {
    return lacksCycles(this) || (dropCycles(this) && this.writeSteps(Stage.FinalStepCosts));
  }

  /** A step includes the turn into it. The path's nodes stay states. */
  writeSteps(stage: Stage): bool {
    const path = this.path;
    if (path.stage > stage) return true;
    const graph = this.graph;
    const filter = this.filter;
    const first = path.doneCount;
    const end = path.sliceEnd(path.length - 1);
    if (first == 0) path.leastStepCost = Infinity;
    for (let index = first; index < end; index++) {
      const directed = edgeOfState(graph, path.nodes[index + 1]);
      const edge = (path.edges[index] = edgeOf(directed));
      const delay = delayOfTurn(graph, arrivalOf(graph, path.nodes[index]), directed);
      const cost = filter.costOf(edge, graph.cost[edge]) + costOfDelay(filter, delay);
      path.step(index).set(!isBackward(directed), cost, graph.length[edge], filter.durationOf(edge) + delay);
      path.leastStepCost = min(path.leastStepCost, cost);
    }
    path.sumSteps(first, end);
    return path.endSlice(stage, end, path.length - 1);
  }

  /** The distance or duration of the step between two states of a tree. */
  measureStep(parent: i32, state: i32, isDuration: bool): f64 {
    const graph = this.graph;
    const directed = edgeOfState(graph, this.main.reversed ? parent : state);
    if (!isDuration) return <f64>graph.length[edgeOf(directed)];
    const arrival = arrivalOf(graph, this.main.reversed ? state : parent);
    return this.filter.durationOf(edgeOf(directed)) + delayOfTurn(graph, arrival, directed);
  }

  @inline canReach(state: i32): bool {
    if (this.main.reversed || this.query.sources.costOf(state) < Infinity) return true;
    return state >= this.graph.nodeCount && !this.avoids(this.main, nodeOfState(this.graph, state));
  }

  @inline private estimateAt(side: Frontier, node: i32): f64 {
    const heuristic = this.heuristicAt(side, node);
    if (!this.isBidirectional) return heuristic;
    return 0.5 * (heuristic - this.heuristicAt(this.otherSide(side), node)) + this.slack;
  }

  /** Pushes a state that has just been opened, and in a bidirectional search looks for the other side there. */
  @inline private push(side: Frontier, state: i32, cost: f64, estimate: f64): void {
    if (this.isBidirectional) {
      const other = this.otherSide(side).state(state);
      if (other.gCost < Infinity) this.offer(state, cost + other.cost);
    }
    side.push(state, cost + estimate);
  }

  /** Notes a way through a node, and returns whether it can be left out. A tree, and a path's ends, need them all. */
  @inline private isBeaten(side: Frontier, node: i32, neighbor: i32, state: i32, cost: f64): bool {
    const id = this.firstRecord + node;
    const record = side.state(id);
    if (cost < <f64>record.gCost) {
      side.touch(id, record.marks);
      record.marks |= SEEN;
      record.gCost = <f32>cost;
      record.parentId = neighbor;
      return false;
    }
    const turns = this.graph.turns;
    const margin = costOfDelay(this.filter, <f64>turns.uTurnCost);
    if (!(cost > <f64>record.gCost * ROUNDING + margin) || turns.starts[node] || this.query.isOneToAll) return false;
    return this.isBidirectional
      ? this.otherSide(side).state(state).gCost == Infinity
      : !(side.state(state).marks & TARGET);
  }

  /** A way through a junction with no table is of use only to go where the best one came from, unless it is the best. */
  @inline private onlyNeighborFor(side: Frontier, node: i32, cost: f64): i32 {
    const record = side.state(this.firstRecord + node);
    return cost > <f64>record.gCost * ROUNDING ? record.parentId : ANY;
  }

  @inline expand(side: Frontier, state: i32, cost: f64): void {
    if (side.reversed) this.expandBackward(side, state, cost);
    else this.expandForward(side, state, cost);
  }

  @inline private expandForward(side: Frontier, state: i32, cost: f64): void {
    const graph = this.graph;
    const filter = this.filter;
    const adjacency = graph.outgoing;
    const arrival = arrivalOf(graph, state);
    const isMoving = arrival != AT_REST;
    const last = isMoving ? graph.turns.edgeOf(arrival) : -1;
    const node = isMoving ? graph.headOf(last) : state;
    const before = isMoving ? graph.tailOf(last) : -1;
    const table = isMoving ? graph.turns.tableOf(node) : null;
    const only = isMoving && !table ? this.onlyNeighborFor(side, node, cost) : ANY;
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const head = adjacency.arc(index).head;
      if (only != ANY && head != only) continue;
      const directed = adjacency.directedEdges[index];
      const usual = isUTurnIf(graph, head == before, last, directed) ? graph.turns.uTurnCost : 0;
      const delay = table ? delayIn(graph, table, arrival, directed, usual) : <f64>usual;
      const next = stateOf(graph, table ? arrivalIn(graph, table, arrival, directed) : directed);
      const total = cost + costOfDelay(filter, delay) + filter.costOfArc(adjacency, index);
      const known = side.state(next);
      if (!side.improves(known, total) || known.marks & side.barrier) continue;
      if (this.avoids(side, head) || this.isBeaten(side, head, node, next, total)) continue;
      side.open(known, next, state, total);
      this.push(side, next, total, this.estimateAt(side, head));
    }
  }

  /** Relaxes the arrivals at the node before, from which the traveller comes to this one. */
  @inline private expandBackward(side: Frontier, state: i32, cost: f64): void {
    const graph = this.graph;
    const filter = this.filter;
    const arrival = arrivalOf(graph, state);
    if (arrival == AT_REST) return;
    const directed = graph.turns.edgeOf(arrival);
    const node = graph.tailOf(directed);
    const after = graph.headOf(directed);
    if (this.avoids(side, after)) return;
    cost += filter.costOf(edgeOf(directed), graph.cost[edgeOf(directed)]);
    const estimate = this.estimateAt(side, node);
    const mayStart = arrival >= 0 && (this.query.isOneToAll || this.main.state(node).gCost < Infinity);
    if (mayStart && side.relax(node, state, cost)) this.push(side, node, cost, estimate);
    if (this.avoids(side, node)) return;

    const table = graph.turns.tableOf(node);
    const adjacency = graph.adjacency(true);
    const only = table ? ANY : this.onlyNeighborFor(side, node, cost);
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const before = adjacency.arc(index).head;
      if (only != ANY && before != only) continue;
      const last = reversedIf(adjacency.directedEdges[index], true);
      if (table && arrivalIn(graph, table, last, directed) != arrival) continue;
      const usual = isUTurnIf(graph, before == after, last, directed) ? graph.turns.uTurnCost : 0;
      const total = cost + costOfDelay(filter, table ? delayIn(graph, table, last, directed, usual) : <f64>usual);
      const previous = stateOf(graph, last);
      const known = side.state(previous);
      if (!side.improves(known, total) || known.marks & side.barrier) continue;
      const fromBefore = total + filter.costOfArc(adjacency, index);
      if (fromBefore == Infinity || this.isBeaten(side, before, node, previous, fromBefore)) continue;
      side.open(known, previous, state, total);
      this.push(side, previous, total, estimate);
    }
    for (let i = 0; table && i < table.prefixCount; i++) {
      const prefix = table.prefixes[i];
      const isOpen = graph.arcCostOf(edgeOf(graph.turns.edgeOf(prefix))) < Infinity;
      if (!isOpen || arrivalIn(graph, table, prefix, directed) != arrival) continue;
      const total = cost + costOfDelay(filter, delayOfTurn(graph, prefix, directed));
      if (side.relax(stateOf(graph, prefix), state, total)) this.push(side, stateOf(graph, prefix), total, estimate);
    }
  }
}
