import type { Graph, Query } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { leastCosts } from "../harness/reference.js";
import { loadGraph, roadCourse } from "../harness/roads.js";
import { overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import type { Edges } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";

const REFERENCE_ROWS = 8;

/** The edge that most paths from a source to the target of the same index take, and the indices of those paths. */
function busiestEdge(graph: Graph, sources: number[], targets: number[]): [edge: number, rows: number[]] {
  const rowsOfEdge = new Map<number, number[]>();
  sources.forEach((source, row) => {
    for (const edge of graph.findPath(source, targets[row]).edges) {
      rowsOfEdge.set(edge, [...(rowsOfEdge.get(edge) ?? []), row]);
    }
  });
  return [...rowsOfEdge].reduce((best, entry) => (entry[1].length > best[1].length ? entry : best));
}

/** A matrix on a prepared graph avoids an edge of a busy road. Rows that took the edge are checked in full. */
export default function preparedMatrixDetour(settings: Settings): Row[] {
  const size = settings.quick ? 10 : 100;
  const graph = loadGraph(settings);
  const { name, network } = roadCourse(graph, settings, 0);
  graph.prepare();
  const random = seededRandom(7);
  const [sources, targets] = [0, 1].map(() => Array.from({ length: size }, () => below(random, graph.nodeCount)));
  const [edge, rows] = busiestEdge(graph, sources, targets);

  function jobOf(name: string, edges: Edges, query?: Query): Job<Float32Array> {
    const references = rows.slice(0, REFERENCE_ROWS).map((row) => ({ row, least: leastCosts(edges, sources[row]) }));
    return {
      name,
      run: () => graph.matrix(sources, targets, query),
      finish(costs) {
        for (const { row, least } of references) {
          const wrong = targets.find((target, column) => costs[row * size + column] !== least[target]);
          if (wrong === undefined) continue;
          throw new Error(`${name} is wrong from ${sources[row]} to ${wrong}: expected ${least[wrong]}`);
        }
      },
    };
  }

  const without = { ...network, cost: network.cost.slice().fill(Infinity, edge, edge + 1) };
  const jobs = [
    jobOf("a matrix that avoids an edge", without, { avoidEdges: [edge] }),
    baseline(settings, () => jobOf("a matrix that avoids nothing", network)),
  ];
  // A round is a single short call on each side, and the first ones warm up.
  const [ours, theirs] = timeJobs(jobs, 3 * settings.rounds);
  graph.dispose();
  return [overhead(`${size}×${size} matrix that avoids a busy edge, ${name}`, ours, theirs, { target: 3, aim: 1.2 })];
}
