// Expands a corner by its list in the visibility graph.
import { Turn } from "./cone";
import { GENEROUS, lengthOf, sideOf } from "./mesh";
import { admits, openRoot, reachCorner } from "./open";
import { MeshSearch } from "./search";

export function expandListed(search: MeshSearch, from: i32): void {
  const mesh = search.mesh;
  const graph = search.graph;
  const root = search.root(from);
  const leg = search.lastLegOf(root.state);
  if (leg.number == search.number && admits(search, root.cost + leg.cost, root.cost + leg.cost)) {
    search.bestCost = root.cost + leg.cost;
    search.bestRoot = from;
    search.bestGoal = leg.goal;
  }
  const onX = root.x - search.root(root.parent).x;
  const onY = root.y - search.root(root.parent).y;
  // The side on which a path would not be taut.
  const slackSide = root.turn == Turn.Right ? 1 : root.turn == Turn.Left ? -1 : 2;
  for (let i = graph.starts[root.state], end = graph.starts[root.state + 1]; i < end; i++) {
    // A path that turns one way round a corner turns the other way when it is walked backward.
    if (graph.turnBackAt(i) == root.turn && root.turn != Turn.Any) continue;
    const corner = graph.cornerAt(i);
    const dx = mesh.xOf(corner) - root.x;
    const dy = mesh.yOf(corner) - root.y;
    if (sideOf(onX, onY, dx, dy, GENEROUS) == slackSide) continue;
    const next = reachCorner(search, from, corner, root.cost + lengthOf(dx, dy));
    if (!next) continue;
    next.turn = graph.turnAt(i);
    openRoot(search, next, mesh.slot(corner).vertex);
  }
}
