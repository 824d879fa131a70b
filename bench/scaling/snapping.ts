import { Graph, type Point } from "wayfare";
import { timeJobs, type Job } from "../harness/jobs.js";
import { loadGraph, networkOf, roadsName } from "../harness/roads.js";
import { overhead, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import type { Settings } from "../harness/suite.js";
import { generateTown } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import { checkNumber } from "./growth.js";
import { metresBetween, metresToEdges } from "./sphere.js";

const TOLERANCE_METRES = 1;

/** Each makes a far point from a near one. The points around (0, 0) differ by less than a degree. */
const FAR_POINTS: Record<string, (near: Point) => Point> = {
  "around (0, 0)": ({ x, y }) => ({ x: x % 1, y: y % 1 }),
  "with longitude and latitude swapped": ({ x, y }) => ({ x: y, y: x }),
  "at the antipode": ({ x, y }) => ({ x: x + 180, y: -y }),
};

/** Without the public maps, the generated town is put where New York is. */
function geographicGraph(settings: Settings): Graph {
  if (settings.data) return loadGraph(settings);
  const town = generateTown(settings.quick ? 60 : 400);
  const [x, y] = [town.x.map((x) => x / 1e6 - 74), town.y.map((y) => y / 1e6 + 40.5)];
  return new Graph({ ...town, x, y, geographic: true });
}

/** A far point snaps about as fast as a near one. A path from a point to itself does little else. */
export function farSnapping(settings: Settings): Row[] {
  const graph = geographicGraph(settings);
  const network = networkOf(graph, true);
  const metresToMap = metresToEdges(network);
  const random = seededRandom(1);
  const nearPoints = Array.from({ length: settings.quick ? 3 : LEAST_SAMPLE }, (): Point => {
    const node = below(random, network.nodeCount);
    return { x: network.x[node] + 0.001 * (random() - 0.5), y: network.y[node] + 0.001 * (random() - 0.5) };
  });

  function snapJob(name: string, points: Point[]): Job<Point[]> {
    const least = points.map(metresToMap);
    return {
      name,
      sample: { count: points.length, of: "queries" },
      run: () => points.map((point) => graph.findPath(point, point).points[0]),
      finish: (snapped) =>
        points.forEach((point, i) => {
          const what = `The distance from (${point.x}, ${point.y}) to its snapped point`;
          checkNumber(what, snapped[i] ? metresBetween(point, snapped[i]) : NaN, least[i], TOLERANCE_METRES);
        }),
    };
  }

  const farJobs = Object.entries(FAR_POINTS).map(([name, farFrom]) => snapJob(name, nearPoints.map(farFrom)));
  // The first point builds the spatial index.
  graph.findCost(nearPoints[0], nearPoints[0]);
  const [near, ...far] = timeJobs([snapJob("a near point", nearPoints), ...farJobs], settings.rounds).map((time) => ({
    ...time,
    value: time.value / nearPoints.length,
  }));
  graph.dispose();
  return far.map((time) => overhead(`snap a point ${time.name}, ${roadsName(settings)}`, time, near, { target: 10 }));
}
