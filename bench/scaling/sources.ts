import { Graph } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { overhead, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { below, seededRandom } from "../maps/random.js";
import { checkNumber, formatCount } from "./growth.js";

const EDGE_LENGTH = 16;
/** How far along its edge each source lies. */
const OFFSET = 4;

/** A straight two-way road along the x axis, on which a cost is a difference of x. */
function straightRoad(edgeCount: number): Graph {
  const from = Array.from({ length: edgeCount }, (_, edge) => edge);
  const x = Array.from({ length: edgeCount + 1 }, (_, node) => node * EDGE_LENGTH);
  const to = from.map((node) => node + 1);
  return new Graph({ nodeCount: x.length, from, to, x, y: x.map(() => 0), directed: false });
}

/** `costAt` for a point does not slow down with the number of the field's sources. */
export function manySources({ quick, rounds }: Settings): Row[] {
  const [edgeCount, count] = quick ? [1600, 100] : [16_000, 2000];
  const graph = straightRoad(edgeCount);
  const random = seededRandom(1);
  const points = Array.from({ length: count }, () => ({ x: below(random, edgeCount * EDGE_LENGTH), y: 1 }));

  function costAtJob(name: string, sourceCount: number): Job<number[]> {
    const sources = Array.from({ length: sourceCount }, (_, edge) => ({ x: edge * EDGE_LENGTH + OFFSET, y: 0 }));
    const field = graph.fieldFrom(sources);
    // The first call builds the field's index.
    field.costAt(points[0]);
    return {
      name,
      sample: { count, of: "queries" },
      run: () => points.map((point) => field.costAt(point)),
      finish: (costs) =>
        points.forEach(({ x }, i) => {
          const nearest = Math.min(Math.max(Math.round((x - OFFSET) / EDGE_LENGTH), 0), sourceCount - 1);
          checkNumber(`The cost at x = ${x} from ${name}`, costs[i], Math.abs(x - sources[nearest].x), 0.05);
        }),
    };
  }

  const jobs = [costAtJob(`${formatCount(edgeCount)} points`, edgeCount), costAtJob("one point", 1)];
  const [many, one] = timeJobs(jobs, 3 * rounds).map((time) => ({ ...time, value: time.value / count }));
  graph.dispose();
  return [overhead(`costAt(point) in a field from ${many.name}`, many, one, { target: 2 })];
}
