// How the search loop moves over a graph.
import { arrive, landmarkBound } from "../search/ends";
import { Bound } from "../search/estimate";
import { Frontier } from "../search/frontier";
import { Ends, Guide, lowerBound, Rules, Search, Space } from "../search/search";
import { AVOIDED, BESIDE_AVOIDED_EDGE, NO_PARENT, stateAt } from "../search/state";
import { keepWarm, warmNeighbors } from "./warm";

function guidedBound(search: Search, side: Frontier, node: i32): f64 {
  if (search.guide == Guide.Landmarks) return landmarkBound(search, side, node);
  return search.weight * search.guideScale * <f64>search.potentials.at(search.customization, node);
}

/** A guide takes the place of the straight line. */
@inline function boundAt(search: Search, side: Frontier, node: i32): f64 {
  const estimate = side.estimate;
  if (estimate.bound == Bound.None) return search.guide == Guide.None ? 0 : guidedBound(search, side, node);
  const position = search.graph.positionOf(node);
  return estimate.bound == Bound.Point ? estimate.toPoint(position) : estimate.at(position);
}

/** Pushes a node that has just been opened, and in a bidirectional search looks for the other side there. */
@inline function enqueue(search: Search, side: Frontier, node: i32, cost: f64, meets: bool): void {
  let bound = boundAt(search, side, node);
  if (meets) {
    const other = side.reversed ? search.main : search.opposite;
    if (other.state(node).gCost < Infinity) search.offer(node, cost + other.state(node).cost);
    bound = 0.5 * (bound - boundAt(search, other, node)) + search.slack;
  }
  side.push(node, cost + bound);
}

@inline function reach(search: Search, side: Frontier, node: i32, parent: i32, cost: f64): void {
  if (side.relax(node, parent, cost)) enqueue(search, side, node, cost, search.meets);
}

@inline function expandPlainly(search: Search, side: Frontier, node: i32, cost: f64, meets: bool): void {
  keepWarm(search, side);
  const adjacency = search.graph.adjacency(side.reversed);
  const states = changetype<usize>(side.states);
  for (
    let arc = adjacency.arc(adjacency.first(node)), end = adjacency.arc(adjacency.end(node));
    arc != end;
    arc = arc.next
  ) {
    const head = arc.head;
    const state = stateAt(states, head);
    const total = cost + <f64>arc.cost;
    if (total >= <f64>state.gCost || state.marks & side.barrier) continue;
    side.open(state, head, node, total);
    enqueue(search, side, head, total, meets);
  }
}

/** The map's own costs, from one side. */
@unmanaged
@final
export class PlainGraph extends Search {
  @inline get canMeet(): bool {
    return false;
  }
  @inline get hasTies(): bool {
    return false;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    expandPlainly(this, side, node, cost, false);
  }
}

/** The map's own costs, from both sides. */
@unmanaged
@final
export class MeetingGraph extends Search {
  @inline get canMeet(): bool {
    return true;
  }
  @inline get hasTies(): bool {
    return false;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    expandPlainly(this, side, node, cost, true);
  }
}

export function avoidsEdge(rules: Rules, edge: i32): bool {
  const index = lowerBound(rules.avoidedEdges, rules.avoidedEdgeCount, edge);
  return index < rules.avoidedEdgeCount && rules.avoidedEdges[index] == edge;
}

/** A traveller's own costs, and what it avoids. */
@unmanaged
@final
export class RuledGraph extends Search {
  @inline get canMeet(): bool {
    return true;
  }
  @inline get hasTies(): bool {
    return false;
  }

  @inline expand(side: Frontier, node: i32, cost: f64): void {
    if (this.guide == Guide.Potentials) warmNeighbors(this, node);
    else keepWarm(this, side);
    const marks = side.state(node).marks;
    // Backward, an avoided node is a possible start, but nothing leads into it.
    if (side.reversed && marks & AVOIDED) return;
    const graph = this.graph;
    const adjacency = graph.adjacency(side.reversed);
    const profile = this.rules.profile;
    const states = changetype<usize>(side.states);
    const costWeight = profile.costWeight;
    for (let index = adjacency.first(node), end = adjacency.end(node); index < end; index++) {
      const arc = adjacency.arc(index);
      const head = arc.head;
      const state = stateAt(states, head);
      // Most arcs are ruled out by their own cost, before any column is read. A closed one makes this Infinity or NaN.
      if (!(cost + costWeight * <f64>arc.cost < <f64>state.gCost)) continue;
      const edge = adjacency.ways[index] >> 1;
      if (marks & BESIDE_AVOIDED_EDGE && avoidsEdge(this.rules, edge)) continue;
      reach(this, side, head, node, cost + profile.costOf(graph, edge, arc.cost));
    }
  }
}

function seed(search: Search, side: Frontier, ends: Ends): void {
  for (let i = 0; i < ends.count; i++) {
    reach(search, side, ends.nodes[i], NO_PARENT, ends.costs[i]);
    if (!search.meets) arrive(search, ends.nodes[i]);
  }
  if (search.space != Space.RuledGraph) return;
  const graph = search.graph;
  const rules = search.rules;
  for (let i = 0; i < rules.avoidedCount; i++) side.mark(rules.avoided[i], AVOIDED);
  for (let i = 0; i < rules.avoidedEdgeCount; i++) {
    side.mark(graph.from[rules.avoidedEdges[i]], BESIDE_AVOIDED_EDGE);
    side.mark(graph.to[rules.avoidedEdges[i]], BESIDE_AVOIDED_EDGE);
  }
  if (!side.reversed) side.barrier |= AVOIDED;
}

export function seedGraph(search: Search): void {
  seed(search, search.main, search.sources);
  if (search.meets) seed(search, search.opposite, search.targets);
}
