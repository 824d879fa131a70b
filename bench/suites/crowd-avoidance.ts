import { Grid, type AnyMap, type Point } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";
import { type Job, timeJobs } from "../harness/jobs.js";
import { advantage, overhead, type Row } from "../harness/rows.js";
import { baseline, type Settings } from "../harness/suite.js";
import { plaza, type Plaza, progressOf, type Spot, type Walkers } from "../scenes/plaza.js";
import { bakePlaza } from "../sides/recast-crowd.js";

const FRAME = 1 / 60;
/** Untimed frames come first, in which all get their paths and start to meet. */
const [EARLY_FRAMES, FRAMES] = [100, 200];
/** A side whose agents make less than this share of their speed has not done the work. */
const LEAST_PROGRESS = 0.5;

function walkersOn(map: AnyMap, { trips, radius, speed }: Plaza): Walkers {
  const crowd = new Crowd(map, { avoidance: true });
  const isFlat = map instanceof Grid;
  const pointOf = (spot: Spot): Point => (isFlat ? { x: spot.x, y: spot.z } : spot);
  for (const { from, to } of trips) crowd.goTo(crowd.add(pointOf(from), { radius, speed }), pointOf(to));
  const width = isFlat ? 2 : 3;
  return {
    update: (seconds) => crowd.update(seconds),
    places: () =>
      trips.map((_, id) => ({ x: crowd.positions[width * id], y: 0, z: crowd.positions[width * id + width - 1] })),
    dispose: () => crowd.dispose(),
  };
}

function jobOf(name: string, scene: Plaza, make: () => Walkers): Job<void> {
  let walkers: Walkers;
  const play = (frames: number): void => {
    for (let frame = 0; frame < frames; frame++) walkers.update(FRAME);
  };
  return {
    name,
    sample: { count: FRAMES, of: "frames" },
    reset() {
      walkers = make();
      play(EARLY_FRAMES);
    },
    run: () => play(FRAMES),
    finish() {
      const share = progressOf(scene, walkers.places()) / (scene.speed * FRAME * (EARLY_FRAMES + FRAMES));
      if (!(share >= LEAST_PROGRESS)) throw new Error(`The agents of ${name} made only ${share} of their speed`);
      walkers.dispose();
    },
  };
}

/** Both libraries walk on the mesh that Recast has baked. */
export default async function crowdAvoidance(settings: Settings): Promise<Row[]> {
  const count = settings.quick ? 200 : 2000;
  const [few, many] = [plaza(count), plaza(10 * count)];
  const baked = [await bakePlaza(few), await bakePlaza(many)];
  const [small, large] = baked.map(({ triangles }) => NavMesh.fromTriangles(triangles));
  const grid = new Grid({ width: few.side, height: few.side });
  const [name, manyName] = [count, 10 * count].map((each) => `${each.toLocaleString("en-US")} agents`);
  const jobs = [
    jobOf(name, few, () => walkersOn(small, few)),
    jobOf(name, few, () => walkersOn(grid, few)),
    jobOf(manyName, many, () => walkersOn(large, many)),
    baseline(settings, () => jobOf("recast-navigation", few, baked[0].walkers)),
  ];
  const [onMesh, onGrid, tenfold, recast] = timeJobs(jobs, settings.rounds).map((time) => ({
    ...time,
    value: time.value / FRAMES,
  }));
  for (const made of [small, large, grid, ...baked]) made.dispose();
  return [
    advantage(`${name} with avoidance, one frame`, onMesh, recast, { target: 2.5, aim: 6 }),
    advantage(`${name} with avoidance on a grid, one frame`, onGrid, recast),
    overhead(`${manyName} with avoidance, at the same density`, tenfold, onMesh, { target: 12, aim: 10 }),
  ];
}
