// A plain model of walking a path: a list of straight pieces, each with the seconds that it takes.
import { Graph, Grid } from "wayfare";

const between = (a, b, share) =>
  Object.fromEntries(Object.keys(a).map((axis) => [axis, a[axis] + share * (b[axis] - a[axis])]));
const pairsOf = (points) => points.slice(1).map((to, i) => [points[i], to]);

/** The maps of these tests are so small that the globe is flat there. */
const lengthOn = ({ geographic }, a, b) =>
  Math.hypot((b.x - a.x) * (geographic ? Math.cos((a.y * Math.PI) / 180) : 1), b.y - a.y);

function onRoads(graph, { steps, snaps }, speed, query) {
  const cap = Math.min(speed, query.profile?.maxSpeed ?? Infinity);
  return steps.flatMap((step, i) => {
    const edge = graph.getEdge(step.edge);
    const line = [graph.pointOf(edge.from), ...(edge.shape ?? []), graph.pointOf(edge.to)];
    const segments = pairsOf(step.forward ? line : line.toReversed());
    const total = segments.reduce((sum, [a, b]) => sum + lengthOn(graph, a, b), 0);
    const share = step.distance / edge.length;
    const snap = i === 0 && snaps.start?.edge === step.edge ? snaps.start : undefined;
    const first = !snap ? 0 : step.forward ? snap.fraction : 1 - snap.fraction;
    const pieces = [];
    let start = 0;
    for (const [a, b] of segments) {
      const span = lengthOn(graph, a, b) / total;
      const [low, high] = [Math.max(first, start), Math.min(first + share, start + span)];
      const seconds = ((high - low) * edge.length) / Math.min(edge.speed, cap);
      if (high > low)
        pieces.push({
          from: between(a, b, (low - start) / span),
          to: between(a, b, (high - start) / span),
          seconds,
          edge: step.edge,
        });
      start += span;
    }
    const delay = step.duration - step.distance / Math.min(edge.speed, query.profile?.maxSpeed ?? Infinity);
    return delay > 1e-3
      ? [{ from: pieces[0].from, to: pieces[0].from, seconds: delay, edge: steps[i - 1].edge }, ...pieces]
      : pieces;
  });
}

/** A line, cut wherever it goes from one cell to the next. */
function acrossCells(grid, from, to, speed, query) {
  const cuts = ["x", "y"].flatMap((axis) => {
    const count = Math.abs(to[axis] - from[axis]);
    return Array.from({ length: count }, (_, i) => (i + 0.5) / count);
  });
  return pairsOf([...new Set([0, ...cuts, 1])].sort((a, b) => a - b)).map(([low, high]) => {
    const [x, y] = Object.values(between(from, to, (low + high) / 2)).map(Math.round);
    const cost = grid.getCost(x, y) * (query.profile?.terrain[grid.getTerrain(x, y)] ?? 1);
    const seconds = ((high - low) * Math.hypot(to.x - from.x, to.y - from.y) * cost) / speed;
    return { from: between(from, to, low), to: between(from, to, high), seconds };
  });
}

/** A grid of squares must have no links. */
export function piecesOf(map, path, speed, query) {
  if (map instanceof Graph) return onRoads(map, path, speed, query);
  if (map instanceof Grid && typeof map.moves === "number")
    return pairsOf(map.smooth(path)).flatMap(([from, to]) => acrossCells(map, from, to, speed, query));
  return pairsOf(path.points).map(([from, to], i) => ({ from, to, seconds: path.steps[i].duration / speed }));
}

/** Where the walker is after so many seconds, its edge, and how long ago or soon it changes from piece to piece. */
export function walkerAt(pieces, seconds) {
  for (const piece of pieces) {
    if (seconds < piece.seconds)
      return {
        ...piece,
        point: between(piece.from, piece.to, seconds / piece.seconds),
        margin: Math.min(seconds, piece.seconds - seconds),
      };
    seconds -= piece.seconds;
  }
  return { point: pieces.at(-1)?.to, hasArrived: true, margin: seconds };
}
