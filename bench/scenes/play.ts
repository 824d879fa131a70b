// Plays a scene against the clock, and makes its rows.
import type { Graph, Grid } from "wayfare";
import { collectGarbage } from "../harness/memory.js";
import { advantage, overhead, type Measure, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { inTurn, pauseTurn } from "../harness/turns.js";
import { Agents } from "./agents.js";
import { Referee } from "./referee.js";
import type { Scene } from "./scene.js";

const BUDGET_MS = 3;
const [FRAMES, SMALL_FRAMES] = [2400, 400];
const FRAMES_PER_TURN = 50;

export interface Timings {
  name: string;
  /** The time of each update, shortest first. */
  updates: Float64Array;
  /** The time of all edits. */
  editMs: number;
  answers: number;
}

function play<Map extends Graph | Grid>(
  scene: Scene<Map>,
  frames: number,
  settings: Settings,
  pause?: () => void,
): Timings {
  const { name, map } = scene;
  const agents = new Agents(map, scene.agentCount, scene.tolerance, settings);
  const referee = new Referee(scene, agents);
  const updates = new Float64Array(frames);
  let [editMs, answers] = [0, 0];
  collectGarbage();
  for (let frame = 0; frame < frames; frame++) {
    agents.frame = frame;
    const edit = scene.chooseEdits(frame, agents);
    const editStart = performance.now();
    edit(map);
    editMs += performance.now() - editStart;
    edit(referee.copy);
    scene.act(frame, agents);

    const start = performance.now();
    agents.update(BUDGET_MS);
    updates[frame] = performance.now() - start;

    answers += referee.checkUpdate();
    if (frame === scene.fillsAt) agents.fill();
    if ((frame + 1) % FRAMES_PER_TURN === 0) pause?.();
  }
  referee.finish();
  agents.dispose();
  return { name, updates: updates.sort(), editMs, answers };
}

/** Times every update, from the first on a new map. A small scene of the same kind first warms up the compiler. */
export function timeScene<Map extends Graph | Grid>(
  create: (small: boolean) => Scene<Map>,
  settings: Settings,
): Timings {
  if (!settings.quick) play(create(true), SMALL_FRAMES, settings);
  const scene = create(settings.quick);
  return inTurn(() => play(scene, settings.quick ? SMALL_FRAMES : FRAMES, settings, pauseTurn));
}

function timeOf({ updates }: Timings, name: string, value: number): Measure {
  return { name, value, unit: "ms", sample: { count: updates.length, of: "frames", rounds: 1 } };
}

/** The time in `update` for each answer. */
export function timePerAnswer(timings: Timings): Measure {
  return timeOf(timings, timings.name, timings.updates.reduce((sum, ms) => sum + ms) / timings.answers);
}

/** How well the updates kept to their budget. */
export function budgetRows(timings: Timings): Row[] {
  const { name, updates, editMs } = timings;
  const budget = timeOf(timings, "the budget", BUDGET_MS);
  const at = (share: number): Measure => timeOf(timings, "update", updates[Math.ceil(share * updates.length) - 1]);
  const call = `update({ ms: ${BUDGET_MS} })`;
  const details = [
    overhead("median", at(0.5), budget),
    overhead("99.9th percentile", at(0.999), budget, { aim: 1.2 }),
    advantage("answers a second of update", timePerAnswer(timings), timeOf(timings, "a second", 1000)),
    overhead("a frame's edits, mean", timeOf(timings, "edits", editMs / updates.length), budget),
  ];
  return [
    { ...overhead(`${call}, 99th percentile, ${name}`, at(0.99), budget, { target: 1.5 }), details },
    overhead(`${call}, longest, ${name}`, at(1), budget, { target: 4 }),
  ];
}
