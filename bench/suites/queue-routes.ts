import { PathFlags } from "wayfare";
import { measureMemory, type Probe } from "../harness/memory.js";
import { advantage, type Goal, type Measure, type Row } from "../harness/rows.js";
import type { Settings } from "../harness/suite.js";
import { Agents } from "../scenes/agents.js";
import { city } from "../scenes/city.js";

/** The share of trips that end in a frame, so that the routes at the end date from every change of speeds. */
const BACKLOG = 0.001;
const IN_MEMORY: Goal = { target: 3, aim: 10 };
const SAVED: Goal = { target: 10, aim: 50 };

/** `memory` and `saved` are the bytes that a route of the large city takes in version 0.1.0, on Node 20. */
const STAGES = {
  fresh: { when: "just found", frames: 1, memory: 6442, saved: 4325 },
  aged: { when: "after 10 s of traffic", frames: 600, memory: 7859, saved: 4412 },
};

/** Sets the city up. The result plays it without a budget, so that what the queue holds does not depend on a clock. */
function setUp(frames: number, settings: Settings): () => Agents {
  const scene = city({ small: settings.quick, grows: false, backlog: BACKLOG });
  const { map, agentCount, tolerance } = scene;
  // What the map builds for its first query is not the queue's.
  map.findPath(0, map.nodeCount - 1);
  const agents = new Agents(map, agentCount, tolerance, settings);
  return () => {
    for (let frame = 0; frame < frames; frame++) {
      scene.chooseEdits(frame, agents)(map);
      scene.act(frame, agents);
      agents.update();
    }
    for (const agent of agents.changed) if (agents.stateOf(agent) === PathFlags.Obsolete) agents.ask(agent);
    agents.update();
    const found = agents.requests.filter(({ path }) => path!.cost < Infinity).length;
    if (found < 0.99 * agentCount) throw new Error(`Only ${found} of ${agentCount} agents hold a route`);
    return agents;
  };
}

export const fresh: Probe = (settings) => setUp(STAGES.fresh.frames, settings);
export const aged: Probe = (settings) => setUp(STAGES.aged.frames, settings);

/** What a held route takes once its cost has been read, request included. */
export default function queueRoutes(settings: Settings): Row[] {
  return Object.entries(STAGES).flatMap(([probe, { when, frames, memory, saved }]) => {
    const agents = setUp(frames, settings)();
    const count = agents.requests.length;
    const savedBytes = agents.queue.toBytes().length;
    agents.dispose();
    const memoryBytes = measureMemory(import.meta.url, probe, settings).value;
    const ours = (total: number): Measure => ({ name: "a route", value: total / count, unit: "bytes" });
    const released = (value: number): Measure => ({ name: "version 0.1.0", value, unit: "bytes" });
    const work = `one of ${count.toLocaleString("en-US")} routes, ${when}`;
    return [
      advantage(`${work}, in memory`, ours(memoryBytes), released(memory), IN_MEMORY),
      advantage(`${work}, saved`, ours(savedBytes), released(saved), SAVED),
    ];
  });
}
