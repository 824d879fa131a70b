// Reads a flood out of its state array, so that a field can outlive both the search and edits.
import { cheapestArc, durationOfEdge, edgeCost } from "../graph/measure";
import { measureMove } from "../grid/measure";
import { lesser, Values } from "../values";
import { Search, Space } from "./search";
import { NO_PARENT } from "./state";

/** A flood is harvested after each batch of expansions, while all that they touched is still in the cache. */
@shared export const HARVEST_BATCH = 1024;
const CLOSED_IDS = memory.data(HARVEST_BATCH << 2);

/** Notes which state an expansion closed. Only a flood asks, but a store costs the others less than a branch. */
@inline export function noteClosed(expansion: i32, id: i32): void {
  changetype<Values<i32>>(CLOSED_IDS)[expansion & (HARVEST_BATCH - 1)] = id;
}

/** One entry for each closed state, in order. The last four are about the step between the state and its parent. */
@shared
@unmanaged
@final
export class Harvest {
  states: Values<i32>;
  costs: Values<f32>;
  parents: Values<i32>;
  /** On a plain grid this is the cost of the cell that is entered, and the rest are left out. */
  stepCosts: Values<f32>;
  stepDistances: Values<f32>;
  stepDurations: Values<f32>;
  /** Graphs: twice the edge, plus 1 if it is travelled from its `to` end. */
  ways: Values<i32>;
}

/** Rounds what the heap saw of a cost, so that costs come out in the order in which they were closed. */
@inline function rounded(cost: f64): f32 {
  return <f32>reinterpret<f64>((reinterpret<u64>(cost) + (1 << 28)) & ~(((<u64>1) << 29) - 1));
}

function harvestEdges(search: Search, into: Harvest, count: i32): void {
  const graph = search.graph;
  const reversed = search.main.reversed;
  const adjacency = graph.adjacency(reversed);
  const ways = into.ways;
  if (graph.edgeCount == 0) return;
  for (let i = 0; i < count; i++) {
    const parent = into.parents[i];
    const arc = parent == NO_PARENT ? 0 : cheapestArc(search, adjacency, parent, into.states[i]);
    ways[i] = arc;
    into.stepCosts[i] = adjacency.arc(arc).cost;
  }
  // The search has not read what follows, and in loops without branches its cache misses overlap.
  for (let i = 0; i < count; i++) ways[i] = adjacency.ways[ways[i]] ^ (<i32>reversed);
  for (let i = 0; i < count; i++) into.stepDistances[i] = graph.length[ways[i] >> 1];
  for (let i = 0; i < count; i++) into.stepDurations[i] = <f32>durationOfEdge(search, ways[i] >> 1);
  if (search.space == Space.PlainGraph) return;
  for (let i = 0; i < count; i++) into.stepCosts[i] = <f32>edgeCost(search, ways[i] >> 1, into.stepCosts[i]);
}

function harvestMoves(search: Search, into: Harvest, count: i32): void {
  const reversed = search.main.reversed;
  const figures = search.trail.figures;
  for (let i = 0; i < count; i++) {
    const id = into.states[i];
    const parent = into.parents[i];
    if (parent == NO_PARENT) continue;
    if (search.space == Space.PlainGrid) {
      into.stepCosts[i] = search.grid.costs[reversed ? parent : id];
      continue;
    }
    measureMove(search, 0, reversed ? id : parent, reversed ? parent : id, reversed);
    into.stepCosts[i] = <f32>figures[1];
    into.stepDistances[i] = <f32>figures[2];
    into.stepDurations[i] = <f32>figures[3];
  }
}

/** Fills `search.harvest` for the batch of `count` expansions that has just run. */
export function harvest(search: Search, count: i32): void {
  const into = search.harvest;
  memory.copy(into.states.addressOf(0), CLOSED_IDS, count << 2);
  for (let i = 0; i < count; i++) {
    const state = search.main.state(into.states[i]);
    into.costs[i] = lesser(rounded(state.cost), f32.MAX_VALUE);
    into.parents[i] = state.parentId;
  }
  if (search.space <= Space.RuledGraph) harvestEdges(search, into, count);
  else harvestMoves(search, into, count);
}
