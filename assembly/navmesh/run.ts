// Drives a search on a mesh. With landmarks it has three parts: a short try without them, which is all that a short path
// needs, then a look round from each goal for its distances to them, and then the search with them.
import { idOf, priorityOf, removeRoot, ROOT } from "../search/heap";
import { Outcome } from "../search/search";
import { offerSeen } from "./closest";
import { expandListed } from "./listed";
import { openRoot } from "./open";
import { expandCorner, expandInterval, expandPoint, MAX_CHAIN } from "./polyanya";
import { MeshSearch, MeshTask } from "./search";
import { visitAround } from "./walk";

/** The expansions before landmarks come into play, and the most goals that they serve. */
const SHORT_SEARCH = 10;
const MAX_LANDMARK_GOALS = 4;

function seedSources(search: MeshSearch): void {
  search.clear();
  for (let index = 0; index < search.sourceCount; index++) {
    const source = search.end(index);
    openRoot(search, search.addRoot(source.x, source.y, source.cost, -1, -1, <i32>source.polygon), -1);
    if (source.cost <= search.maxCost) offerSeen(search, index, 0, 0, 0, 0);
  }
}

function begin(search: MeshSearch): void {
  const heuristic = search.heuristic;
  search.expanded = heuristic.targetCount = 0;
  search.hitMaxCost = heuristic.usesLandmarks = false;
  search.bestCost = search.nearDistance = search.nearCost = Infinity;
  search.bestRoot = search.nearRoot = -1;
  search.mesh = search.task == MeshTask.Path ? search.live : search.base;
  const end = search.sourceCount + search.goalCount;
  for (let index = search.sourceCount; index < end; index++) search.firstGoals[<i32>search.end(index).polygon] = -1;
  for (let index = search.sourceCount; index < end; index++) {
    const goal = search.end(index);
    goal.next = search.firstGoals[<i32>goal.polygon];
    search.firstGoals[<i32>goal.polygon] = index;
    heuristic.addTarget(goal.x, goal.y, goal.cost);
    search.want(<i32>goal.polygon);
  }
  if (search.task == MeshTask.Path) {
    heuristic.addLinks(search.live);
    for (let index = 0; index < search.live.linkCount; index++) search.want(<i32>search.live.link(index).polygon);
  }
  seedSources(search);
}

/** Goes on to look round from a goal, or after the last one to search with landmarks. */
function turnToGoal(search: MeshSearch, index: i32): void {
  const isDone = index == search.goalCount;
  search.task = isDone ? MeshTask.Path : MeshTask.Visibility;
  search.mesh = isDone ? search.live : search.base;
  search.heuristic.usesLandmarks = isDone;
  search.index = index;
  if (isDone) return seedSources(search);
  const goal = search.end(search.sourceCount + index);
  search.clear();
  search.heuristic.beginGoal();
  search.addRoot(goal.x, goal.y, 0, -1, -1, search.live.polygon(<i32>goal.polygon).base).priority = 0;
  search.push(0, 0);
}

/** Takes the top off the heap and expands it. Returns false, and changes nothing, if the pools lack room. */
function expandTop(search: MeshSearch, key: u64): bool {
  const mesh = search.mesh;
  const isInterval = (idOf(key) & 1) == 1;
  const id = idOf(key) >> 1;
  const from = isInterval ? search.interval(id).root : id;
  const root = search.root(from);
  const isCorner = <u32>root.state < <u32>mesh.slotCount;
  const isListed = !isInterval && isCorner && search.hasGraph && search.heuristic.usesLandmarks;
  const slotCount = isListed
    ? search.graph.degreeOf(root.state)
    : isInterval || isCorner
      ? MAX_CHAIN * mesh.mostSlots
      : visitAround(mesh, root.polygon, root.x, root.y, 2 * mesh.tolerance);
  if (!search.hasRoom(3 * slotCount + mesh.linkCount)) return false;
  removeRoot(search.heap, ROOT + --search.heapSize);
  if (search.isOutdone(from)) {
    if (isInterval) search.releaseInterval(id);
    return true;
  }
  search.expanded++;
  if (isInterval) expandInterval(search, id);
  else if (isListed) expandListed(search, id);
  else if (isCorner) expandCorner(search, id);
  else expandPoint(search, id);
  return true;
}

function advance(search: MeshSearch, budget: i32): Outcome {
  const stopAt = search.expanded + min(budget, i32.MAX_VALUE - search.expanded);
  const mayUseLandmarks = search.hasLandmarks && search.goalCount <= MAX_LANDMARK_GOALS && search.nearGoalCount == 0;
  for (;;) {
    const key = search.heap[ROOT];
    if (search.heapSize == 0 || priorityOf(key) >= search.bestCost) {
      if (search.task != MeshTask.Visibility) break;
      search.heuristic.endGoal(search.index == 0);
      turnToGoal(search, search.index + 1);
    } else if (search.expanded >= search.maxExpanded) {
      return Outcome.OverBudget;
    } else if (search.expanded >= stopAt) {
      return Outcome.Paused;
    } else if (
      mayUseLandmarks &&
      search.expanded == SHORT_SEARCH &&
      search.task == MeshTask.Path &&
      search.bestRoot < 0 &&
      !search.heuristic.usesLandmarks
    ) {
      turnToGoal(search, 0);
    } else if (!expandTop(search, key)) {
      return Outcome.HeapFull;
    }
  }
  if (search.bestRoot >= 0) return Outcome.Found;
  return search.hitMaxCost ? Outcome.OverCost : Outcome.Unreachable;
}

/** Expands up to `budget` nodes. The pools must have room for the sources. */
export function runMeshSearch(search: MeshSearch, budget: i32): Outcome {
  if (search.outcome == Outcome.New) begin(search);
  else if (search.outcome != Outcome.Paused && search.outcome != Outcome.HeapFull) return search.outcome;
  return (search.outcome = advance(search, budget));
}
