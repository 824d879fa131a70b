// Tokyo's footways are © OpenStreetMap contributors, ODbL.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readGeoJson } from "wayfare/formats";
import { timeJobs, type Job } from "../harness/jobs.js";
import { type Course, race, type Side } from "../harness/race.js";
import { leastCosts } from "../harness/reference.js";
import { advantage, type Measure, overhead, type Row } from "../harness/rows.js";
import { LEAST_SAMPLE } from "../harness/samples.js";
import { baseline, roundsOf, type Settings } from "../harness/suite.js";
import { generateTown } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import { buildFinder, finderSide, metresBetween, type Streets } from "../sides/geojson-path-finder.js";

function generateStreets(side: number): Streets {
  const { from, to, x, y } = generateTown(side);
  const positionOf = (node: number): number[] => [x[node] / 1e6, y[node] / 1e6];
  const features = Array.from(from, (tail, edge) => [tail, to[edge]])
    .filter(([tail, head]) => tail < head)
    .map((ends) => ({
      type: "Feature" as const,
      properties: {},
      geometry: { type: "LineString" as const, coordinates: ends.map(positionOf) },
    }));
  return { type: "FeatureCollection", features };
}

/** Pairs of connected vertices, with answers that owe nothing to either side. */
function courseOf(name: string, streets: Streets, count: number) {
  const nodeOfText = new Map<string, number>();
  const positions: number[][] = [];
  const nodeAt = ([x, y]: number[]): number => {
    if (!nodeOfText.has(`${x},${y}`)) nodeOfText.set(`${x},${y}`, positions.push([x, y]) - 1);
    return nodeOfText.get(`${x},${y}`)!;
  };
  const steps = streets.features.flatMap(({ geometry }) => {
    const nodes = geometry.coordinates.map(nodeAt);
    return nodes.slice(1).flatMap((node, i) => [
      [nodes[i], node],
      [node, nodes[i]],
    ]);
  });
  const lengths = new Map(steps.map(([a, b]) => [`${a},${b}`, metresBetween(positions[a], positions[b])]));
  const edges = {
    nodeCount: positions.length,
    from: Int32Array.from(steps, ([a]) => a),
    to: Int32Array.from(steps, ([, b]) => b),
    cost: Float32Array.from(steps, (step) => lengths.get(step.join())!),
  };
  const stepCost = (a: number, b: number): number => lengths.get(`${a},${b}`) ?? Infinity;
  const course: Course = { name, queries: [], tolerance: 0.05, stepCost };
  for (const random = seededRandom(1); course.queries.length < count;) {
    const [from, to] = [below(random, positions.length), below(random, positions.length)];
    const optimal = leastCosts(edges, from)[to];
    if (from !== to && optimal < Infinity) course.queries.push({ from, to, optimal });
  }
  return { course, positions, nodeAt };
}

export default function geoJson(settings: Settings): Row[] {
  const { data, quick, rounds } = settings;
  const file = data && join(data, "geojson", "tokyo-footways.geojson");
  const isPublic = !!file && existsSync(file);
  const streets: Streets = isPublic ? JSON.parse(readFileSync(file, "utf8")) : generateStreets(quick ? 24 : 90);
  const name = isPublic ? "Tokyo footways" : "generated streets";
  const { course, positions, nodeAt } = courseOf(name, streets, quick ? 20 : LEAST_SAMPLE);

  const points = positions.map(([x, y]) => ({ x, y }));
  const [plain, prepared] = [readGeoJson(streets), readGeoJson(streets)];
  prepared.prepare();
  const ours = Object.entries({ wayfare: plain, "wayfare, prepared": prepared }).map(
    ([name, graph]): Side<{ points: { x: number; y: number }[]; cost: number }> => ({
      name,
      run({ from, to }) {
        const path = graph.findPath(points[from], points[to]);
        return { points: path.points, cost: path.cost };
      },
      read: (answer) => ({ nodes: answer.points.map(({ x, y }) => nodeAt([x, y])), cost: answer.cost }),
    }),
  );
  const [query, preparedQuery, peer] = race(
    course,
    [...ours, baseline(settings, () => finderSide(buildFinder(streets), positions, nodeAt))],
    roundsOf(settings, { repeat: 10 }),
  );
  plain.dispose();
  prepared.dispose();

  // The first point that snaps builds the index of edges, so it counts as building.
  const build = (): void => {
    const graph = readGeoJson(streets);
    graph.findCost(points[0], points[0]);
    graph.dispose();
  };
  const [ourBuild, theirBuild] = timeJobs<unknown>(
    [{ name: "wayfare", run: build }, baseline(settings, () => ({ name: peer.name, run: () => buildFinder(streets) }))],
    roundsOf(settings, { repeat: 5 }),
  );

  const texts = (quick ? [20, 63] : [100, 316]).map((side) => JSON.stringify(generateStreets(side)));
  const reads = ["one file", "ten times the file"].map((name, i): Job => ({
    name,
    run: () => readGeoJson(texts[i]).dispose(),
  }));
  const [small, large] = timeJobs(reads, rounds).map((time, i): Measure => ({
    ...time,
    value: time.value / (texts[i].length / 1e6),
  }));
  return [
    advantage(`point to point, ${name}`, query, peer, { target: 20 }),
    advantage(`point to point, prepared, ${name}`, preparedQuery, {
      ...peer,
      name: `${peer.name}, no preparation beyond its build`,
    }),
    advantage(`build, ${name}`, ourBuild, theirBuild, { target: 1 }),
    overhead("read a megabyte of GeoJSON", large, small),
  ];
}
