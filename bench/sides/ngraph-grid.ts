import type { EditableSide } from "../harness/edited.js";
import { edgesOfTiles } from "../harness/reference.js";
import { canStep, pointOf, type Tiles } from "../maps/tiles.js";
import { ngraphOf, ngraphSide } from "./ngraph.js";

const OFFSETS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ dx, dy })));

/**
 * A graph with a link for each legal step of 8 moves. An edit changes the links around its cell. On painted maps
 * `aGreedy`, with a heuristic that takes each cell to cost 1, is faster than `aStar` and `nba`. It is not exact.
 */
export function ngraphGridSide(initial: Tiles): EditableSide {
  const tiles = { ...initial, costs: initial.costs.slice() };
  const { width, costs } = tiles;
  const graph = ngraphOf(edgesOfTiles(tiles, 8));

  function updateStep(x: number, y: number, dx: number, dy: number): void {
    if ((dx === 0 && dy === 0) || !canStep(initial, x, y, dx, dy)) return;
    const [from, to] = [y * width + x, (y + dy) * width + x + dx];
    const link = graph.getLink(from, to);
    const cost = canStep(tiles, x, y, dx, dy) ? Math.hypot(dx, dy) * costs[to] : Infinity;
    if (link && cost === Infinity) graph.removeLink(link);
    else if (link) link.data = cost;
    else if (cost < Infinity) graph.addLink(from, to, cost);
  }
  function setCost(cell: number, cost: number): void {
    costs[cell] = cost;
    const { x, y } = pointOf(tiles, cell);
    for (const near of OFFSETS) for (const { dx, dy } of OFFSETS) updateStep(x + near.dx, y + near.dy, dx, dy);
  }
  function octile(a: number, b: number): number {
    const dx = Math.abs((a % width) - (b % width));
    const dy = Math.abs(((a / width) | 0) - ((b / width) | 0));
    return dx + dy + (Math.SQRT2 - 2) * Math.min(dx, dy);
  }

  return { ...ngraphSide(graph, "aGreedy", (a, b) => octile(a.id as number, b.id as number)), setCost };
}
