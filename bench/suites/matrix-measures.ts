import { Graph, type Measure } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { edgesOf, loadGraph, roadsName } from "../harness/roads.js";
import { overhead, type Row } from "../harness/rows.js";
import { baseline, ifSupported, type Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";

const CHECKED_PAIRS = 8;

function hasMeasures(): boolean {
  return "findRoute" in Graph.prototype;
}

/** A matrix of distances against one of costs. Lengths are half the costs, so that ties leave one right answer. */
export default function matrixMeasures(settings: Settings): Row[] {
  const graph = loadGraph(settings);
  const { cost } = edgesOf(graph);
  graph.setColumn("cost", cost);
  graph.setColumn(
    "length",
    cost.map((value) => value / 2),
  );
  const random = seededRandom(7);

  function rowOf(kind: string, rows: number, columns: number, rounds: number): Row {
    const [sources, targets] = [rows, columns].map((length) =>
      Array.from({ length: settings.quick ? 4 : length }, () => below(random, graph.nodeCount)),
    );
    const pairs = Array.from({ length: CHECKED_PAIRS }, () => below(random, sources.length * targets.length));
    const jobOf = (measure: Measure): Job<Float32Array> => ({
      name: `a matrix of ${measure}s`,
      run: () => graph.matrix(sources, targets, { measure }),
      finish(values) {
        for (const entry of pairs) {
          const [from, to] = [sources[Math.floor(entry / targets.length)], targets[entry % targets.length]];
          const expected = graph.findPath(from, to)[measure];
          if (values[entry] !== expected) throw new Error(`The ${measure} from ${from} to ${to} is not ${expected}`);
        }
      },
    });
    const jobs = [ifSupported(settings, hasMeasures, () => jobOf("distance")), baseline(settings, () => jobOf("cost"))];
    const [ours, theirs] = timeJobs(jobs, rounds);
    const work = `${sources.length}×${targets.length} matrix of distances, ${kind} ${roadsName(settings)}`;
    return overhead(work, ours, theirs, { target: 5, aim: 2 });
  }

  const rows = [rowOf("unprepared", 20, 1000, settings.rounds)];
  graph.prepare();
  // The best round finds the lengths of the hierarchy's arcs known, as every matrix does but the first after an edit.
  rows.push(rowOf("prepared", 100, 100, 3 * settings.rounds), rowOf("prepared", 1000, 1000, settings.rounds));
  graph.dispose();
  return rows;
}
