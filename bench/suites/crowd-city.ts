import { Graph, PathFlags } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { type Job, timeJobs } from "../harness/jobs.js";
import { measureMemory, type Probe } from "../harness/memory.js";
import { advantage, type Measure, overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { generateTown, isAvenue } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";

/** A block is 1,000 units, so these are 10 and 20 metres a second on blocks of 100 metres. */
const [STREET_SPEED, AVENUE_SPEED] = [100, 200];
const FRAME = 1 / 60;
const FRAMES = 200;
/** Routing is timed on this share of the agents, so that it can have its rounds. */
const ROUTED_SHARE = 0.1;
const MAX_BYTES = { target: 400, aim: 150 };

const countOf = ({ quick }: Settings): number => (quick ? 5000 : 1_000_000);

function preparedCity({ quick }: Settings): Graph {
  const side = quick ? 30 : 150;
  const { nodeCount, from, to, cost: length, x, y } = generateTown(side);
  const speed = Array.from(from, (tail, edge) => (isAvenue(side, tail, to[edge]) ? AVENUE_SPEED : STREET_SPEED));
  const city = new Graph({ nodeCount, from, to, length, speed, x, y });
  city.prepare();
  return city;
}

/** The start and the goal of each agent. */
function tripsOn({ nodeCount }: Graph, count: number): Int32Array {
  const random = seededRandom(17);
  return Int32Array.from({ length: 2 * count }, () => below(random, nodeCount));
}

function populate(city: Graph, trips: Int32Array): Crowd {
  const crowd = new Crowd(city);
  for (let i = 0; i < trips.length; i += 2) crowd.add(trips[i]);
  return crowd;
}

function route(crowd: Crowd, trips: Int32Array): Crowd {
  for (let i = 0; i < trips.length; i += 2) crowd.goTo(i / 2, trips[i + 1]);
  crowd.update(0);
  return crowd;
}

export const routed: Probe = (settings) => {
  const city = preparedCity(settings);
  const trips = tripsOn(city, countOf(settings));
  return () => route(populate(city, trips), trips);
};

function memoryRow(settings: Settings): Row {
  const total = measureMemory(import.meta.url, "routed", settings);
  const each: Measure = { ...total, value: total.value / countOf(settings) };
  return overhead(
    "memory for each agent, with its route",
    each,
    { name: "a byte", value: 1, unit: "bytes" },
    MAX_BYTES,
  );
}

function routingRow(city: Graph, settings: Settings): Row {
  const count = ROUTED_SHARE * countOf(settings);
  const trips = tripsOn(city, count);
  const sample = { count, of: "queries" } as const;
  let crowd: Crowd;
  const ours: Job<unknown> = {
    name: "goTo and update",
    sample,
    reset: () => void (crowd = populate(city, trips)),
    run: () => route(crowd, trips),
    finish() {
      for (let id = 0; id < count; id += 100) {
        const [found, expected] = [crowd.infoOf(id).totalCost, city.findCost(trips[2 * id], trips[2 * id + 1])];
        if (!(Math.abs(found - expected) <= 1e-4 * expected))
          throw new Error(`Agent ${id} has cost ${found}, not ${expected}`);
      }
      crowd.dispose();
    },
  };
  const loop = (): Job<unknown> => ({
    name: "a findPath loop",
    sample,
    run() {
      for (let i = 0; i < trips.length; i += 2) city.findPath(trips[i], trips[i + 1]);
    },
  });
  const [own, theirs] = timeJobs([ours, baseline(settings, loop)], settings.rounds);
  return advantage(`routing ${count.toLocaleString("en-US")} agents, prepared`, own, theirs, { target: 1, aim: 2 });
}

function integrate(positions: Float32Array, velocities: Float32Array, seconds: number): void {
  for (let i = 0, end = positions.length; i < end; i += 2) {
    positions[i] += velocities[i] * seconds;
    positions[i + 1] += velocities[i + 1] * seconds;
  }
}

function movingRow(city: Graph, settings: Settings): Row {
  const count = countOf(settings);
  const trips = tripsOn(city, count);
  const crowd = route(populate(city, trips), trips);
  // All have set out from junctions at once. After this they come to the next ones at a steady rate.
  crowd.update(30);
  const [positions, velocities] = [crowd.positions.slice(), crowd.velocities.slice()];
  const jobOf = (name: string, frame: () => void): Job<void> => ({
    name,
    sample: { count: FRAMES, of: "frames" },
    run() {
      for (let i = 0; i < FRAMES; i++) frame();
    },
  });
  const bare = baseline(settings, () =>
    jobOf("position += velocity * dt", () => integrate(positions, velocities, FRAME)),
  );
  const times = timeJobs([jobOf("update", () => crowd.update(FRAME, { ms: 2 })), bare], settings.rounds);
  const onRoads = crowd.edgeLoads.reduce((sum, load) => sum + load);
  if (onRoads < count / 2 || crowd.states.some((state) => state !== PathFlags.Complete))
    throw new Error(`Only ${onRoads} of ${count} agents are on their way`);
  crowd.dispose();
  const [ours, theirs] = times.map((time) => ({ ...time, value: time.value / FRAMES }));
  return overhead(`moving ${count.toLocaleString("en-US")} agents, one frame`, ours, theirs, { target: 6, aim: 2 });
}

/** Agents between random junctions of a street lattice. */
export default function crowdCity(settings: Settings): Row[] {
  const city = preparedCity(settings);
  const rows = [routingRow(city, settings), movingRow(city, settings), memoryRow(settings)];
  city.dispose();
  return rows;
}
