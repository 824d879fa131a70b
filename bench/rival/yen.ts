// Yen's algorithm with Lawler's rule, as a user would write it on `findPath`.
import type { Graph } from "wayfare";

export interface Listed {
  nodes: number[];
  edges: number[];
  cost: number;
  /** The step at which it leaves the path that it was found from. */
  deviation: number;
}

export function yenByFindPath(graph: Graph, from: number, to: number, count: number): Listed[] {
  const first = graph.findPath(from, to);
  if (first.status !== "found") return [];
  const paths: Listed[] = [{ nodes: [...first.nodes], edges: [...first.edges], cost: first.cost, deviation: 0 }];
  const candidates: Listed[] = [];
  while (paths.length < count) {
    const { nodes, edges, deviation } = paths.at(-1)!;
    let [rootCost, sharing] = [0, paths];
    for (let step = 0; step < edges.length; step++) {
      if (step >= deviation) {
        const avoid = nodes.slice(0, step);
        const spur = graph.findPath(nodes[step], to, { avoid, avoidEdges: sharing.map((path) => path.edges[step]) });
        if (spur.status === "found") {
          const whole = { nodes: [...avoid, ...spur.nodes], edges: [...edges.slice(0, step), ...spur.edges] };
          candidates.push({ ...whole, cost: rootCost + spur.cost, deviation: step });
        }
      }
      rootCost += graph.getEdge(edges[step]).cost;
      sharing = sharing.filter((path) => path.edges[step] === edges[step]);
    }
    const next = candidates.sort((a, b) => b.cost - a.cost).pop();
    if (!next) break;
    paths.push(next);
  }
  return paths;
}
