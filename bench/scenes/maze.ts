import { PathFlags, type Grid } from "wayfare";
import { below, oneOf, seededRandom, type Random } from "../maps/random.js";
import { generateMaze } from "../maps/tiles.js";
import type { Agents } from "./agents.js";
import type { Scene } from "./scene.js";
import { Site } from "./site.js";

const AGENTS = 16;
const CORRIDOR = 2;
const WALLS = 32;
/** The share of walls that are built on a held path, while there is one. */
const ON_A_PATH = 0.25;
const MOST_DRAWS = 1000;

/** Pairs of cells whose path has `length` cells, cut from longer paths. */
function longTrips(site: Site, length: number, random: Random): [from: number, to: number][] {
  const grid = site.toGrid();
  const trips: [number, number][] = [];
  for (let draws = 0; trips.length < AGENTS; draws++) {
    if (draws === MOST_DRAWS) throw new Error(`The maze has too few paths of ${length} cells`);
    const { nodes } = grid.findPath(site.openCell(), site.openCell());
    if (nodes.length < length) continue;
    const first = below(random, nodes.length - length + 1);
    trips.push([nodes[first], nodes[first + length - 1]]);
  }
  grid.dispose();
  return trips;
}

/** Very long paths, while each frame builds a wall and digs one. A lone wall narrows a corridor, but never cuts it. */
export function maze(small: boolean): Scene<Grid> {
  // With these sizes the corridors at the edge are as wide as the others.
  const [size, length] = small ? [128, 1000] : [1025, 50_000];
  const random = seededRandom(7);
  const site = new Site(generateMaze(size, CORRIDOR), random);
  const trips = longTrips(site, length, random);
  const ends = new Set(trips.flat());

  function buildWall(path?: Int32Array): void {
    let cell: number;
    do cell = path ? oneOf(random, path) : site.openCell();
    while (ends.has(cell) || site.hasWallNear(cell, CORRIDOR));
    site.build(cell);
  }

  function heldPath({ requests }: Agents): Int32Array | undefined {
    const held = requests.filter(({ info }) => info.state === PathFlags.Complete);
    return held.length > 0 ? oneOf(random, held).path!.nodes : undefined;
  }

  for (let wall = 0; wall < WALLS; wall++) buildWall();
  return {
    name: `a maze of ${length.toLocaleString("en-US")}-cell paths`,
    map: site.toGrid(),
    agentCount: AGENTS,
    copyMap: () => site.toGrid(),
    walk: (path) => site.walk(path),
    chooseEdits(_frame, agents) {
      site.digOldest();
      buildWall(random() < ON_A_PATH ? heldPath(agents) : undefined);
      return site.takeEdits();
    },
    act(frame, agents) {
      if (frame === 0) return trips.forEach(([from, to], agent) => agents.ask(agent, from, to));
      for (const agent of agents.changed) {
        const state = agents.stateOf(agent);
        if (state === PathFlags.Failed) throw new Error(`The queue found no path in the maze, frame ${frame - 1}`);
        if (state === PathFlags.Obsolete) agents.ask(agent);
      }
      if (agents.queue.pending === 0) agents.ask(frame % AGENTS);
    },
  };
}
