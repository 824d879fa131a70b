import { PathFlags, type Grid } from "wayfare";
import { painted } from "../maps/painted.js";
import { below, oneOf, seededRandom, type Random } from "../maps/random.js";
import { generateOpen, paint, type Tiles } from "../maps/tiles.js";
import type { Agents } from "./agents.js";
import type { Scene } from "./scene.js";
import { Site } from "./site.js";

/** One store stands in each square of this side. */
const STORE_PITCH = 128;
const STORE_SIDE = 9;
/** The shares of goals that lie in a store, and anywhere on the map. The rest are within NEAR cells. */
const [IN_STORE, ANYWHERE] = [0.04, 0.06];
const NEAR = 64;
const FRAMES_PER_STEP = 4;
const FRAMES_PER_DOOR = 30;
/** How long an agent without a path waits before it picks another goal. */
const WAIT_FRAMES = 60;
const FIRST_WALLS = 300;
/** The share of walls that are built on the path of an agent, ahead of it or behind. */
const ON_A_PATH = 0.3;

interface Store {
  door: number;
  centre: number;
}

interface Colonist {
  cell: number;
  /** The path that it walks, if any, and its place on it. */
  nodes: Int32Array | undefined;
  index: number;
}

/** Walled rooms with one door each. Every second door is locked. */
function addStores(tiles: Tiles, random: Random): Store[] {
  const { width, height, costs } = tiles;
  const stores: Store[] = [];
  for (let top = 0; top < height; top += STORE_PITCH) {
    for (let left = 0; left < width; left += STORE_PITCH) {
      const [x, y] = [left, top].map((start) => start + 1 + below(random, STORE_PITCH - STORE_SIDE - 2));
      paint(tiles, x, y, STORE_SIDE, STORE_SIDE, Infinity);
      paint(tiles, x + 1, y + 1, STORE_SIDE - 2, STORE_SIDE - 2, 1);
      const door = y * width + x + (STORE_SIDE >> 1);
      if (stores.length % 2 === 0) costs[door] = 1;
      stores.push({ door, centre: door + (STORE_SIDE >> 1) * width });
    }
  }
  return stores;
}

/** Agents run errands on a painted grid. Each frame builds a wall, and digs one or else locks or unlocks a door. */
export function colony(small: boolean): Scene<Grid> {
  const [size, agentCount] = small ? [256, 200] : [1024, 2000];
  const random = seededRandom(6);
  const site = new Site(painted(generateOpen(size)), random);
  const stores = addStores(site.tiles, random);
  for (let wall = 0; wall < FIRST_WALLS; wall++) site.build(site.openCell());
  const colonists = Array.from({ length: agentCount }, (): Colonist => ({
    cell: site.openCell(),
    nodes: undefined,
    index: 0,
  }));

  function wallCell(): number {
    const { nodes } = oneOf(random, colonists);
    const cell = nodes && random() < ON_A_PATH ? oneOf(random, nodes) : -1;
    return cell >= 0 && site.isOpen(cell) ? cell : site.openCell();
  }

  function goalFrom(cell: number): number {
    const draw = random();
    if (draw < IN_STORE) return oneOf(random, stores).centre;
    return draw < IN_STORE + ANYWHERE ? site.openCell() : site.openCell(cell, NEAR);
  }

  function ask(agents: Agents, agent: number, goal?: number): void {
    colonists[agent].nodes = undefined;
    agents.ask(agent, colonists[agent].cell, goal);
  }

  function step(agents: Agents, agent: number, nodes: Int32Array): void {
    const colonist = colonists[agent];
    if (colonist.index === nodes.length - 1) return ask(agents, agent, goalFrom(colonist.cell));
    // The queue has not yet seen a wall of this frame.
    if (!site.isOpen(nodes[colonist.index + 1])) return;
    colonist.cell = nodes[++colonist.index];
    agents.advance(agent, colonist.index);
  }

  return {
    name: `a colony of ${agentCount.toLocaleString("en-US")} on ${size}×${size}`,
    map: site.toGrid(),
    agentCount,
    copyMap: () => site.toGrid(),
    walk: (path) => site.walk(path),
    chooseEdits(frame) {
      site.build(wallCell());
      if (frame % FRAMES_PER_DOOR > 0) site.digOldest();
      else {
        const { door } = oneOf(random, stores);
        site.setCost(door, site.isOpen(door) ? Infinity : 1);
      }
      return site.takeEdits();
    },
    act(frame, agents) {
      if (frame === 0) return colonists.forEach(({ cell }, agent) => ask(agents, agent, goalFrom(cell)));
      for (const agent of agents.changed) {
        const state = agents.stateOf(agent);
        if (state === PathFlags.Obsolete) ask(agents, agent);
        if (state !== PathFlags.Complete) continue;
        colonists[agent].nodes = agents.requests[agent].path!.nodes;
        colonists[agent].index = 0;
      }
      for (let agent = frame % FRAMES_PER_STEP; agent < agentCount; agent += FRAMES_PER_STEP) {
        const { cell, nodes } = colonists[agent];
        if (nodes) step(agents, agent, nodes);
        else if (agents.stateOf(agent) === PathFlags.Failed && frame - agents.askedAt[agent] >= WAIT_FRAMES) {
          ask(agents, agent, goalFrom(cell));
        }
      }
    },
  };
}
