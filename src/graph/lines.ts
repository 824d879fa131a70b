// The lines that a field covers on a graph.
import { costOfEdge } from "../kernel/generated/bindings.js";
import type { Reach } from "../search/core.js";
import type { FieldLine, Point } from "../search/types.js";
import type { GraphCore } from "./core.js";

/** A straight stretch of an edge, seen from the end at which the field enters it. */
interface Stretch {
  edge: number;
  /** The entry, and the node at the other end. */
  start: Point;
  far: number;
  startCost: number;
  cost: number;
}

export function linesOf(core: GraphCore, { nodes, costAt, roots, reversed, options }: Reach): FieldLine[] {
  const { graph, atlas } = core;
  if (!atlas.coordinates) return [];
  const { surface } = core.snapper;
  const avoided = new Set(options.avoid);
  const search = core.searcher.adopt(options);
  const lines: FieldLine[] = [];

  const add = ({ edge, start, far, startCost, cost }: Stretch, most = 1): void => {
    const share = Math.min(most, startCost + cost <= options.maxCost ? 1 : (options.maxCost - startCost) / cost);
    if (!(share > 0)) return;
    const to =
      share === 1
        ? atlas.pointOf(far)!
        : surface.pointBetween(surface.positionAt(start), surface.positionOf(far), share);
    lines.push({ edge, from: { ...start }, to, fromCost: startCost, toCost: startCost + share * cost });
  };

  for (const { node, endCost, part } of roots) {
    if (part)
      add({
        edge: part.spot.edge,
        start: part.spot.point,
        far: node,
        startCost: endCost,
        cost: part.share * part.spot.cost,
      });
  }
  const split = new Set(roots.map(({ part }) => part?.spot.edge));
  for (const node of nodes) {
    if (reversed && avoided.has(node)) continue;
    for (const way of core.waysOf(node, reversed)) {
      const edge = way >> 1;
      const far = (way & 1 ? graph.from : graph.to).view[edge];
      const [startCost, cost] = [costAt(node), costOfEdge(search, edge)];
      if (cost === Infinity || (!reversed && avoided.has(far)) || (!graph.directed && split.has(edge))) continue;
      // An edge that serves both ways is shared between its ends, at the point where their costs meet.
      const gap = graph.directed || (!reversed && avoided.has(node)) ? Infinity : costAt(far) - startCost;
      const isWhole = gap >= cost * (1 - 1e-4) && (gap > 0 || node < far);
      const most = isWhole ? 1 : -gap >= cost * (1 - 1e-4) ? 0 : 0.5 + gap / (2 * cost);
      add({ edge, start: atlas.pointOf(node)!, far, startCost, cost }, most);
    }
  }
  return lines;
}
