import { Graph, PathFlags, type Path } from "wayfare";
import { generateTown, isAvenue } from "../maps/network.js";
import { below, seededRandom } from "../maps/random.js";
import type { Figures, Scene } from "./scene.js";

const [STREET_SPEED, AVENUE_SPEED] = [10, 20];
const TOLERANCE = 0.2;
const FRAMES_PER_TRAFFIC = 60;
const FRAMES_PER_ROAD = 180;
const FRAMES_PER_CLOSURE = 20;
/** One new road in this many is an avenue between two junctions anywhere in the city. */
const LONG_ROAD_EVERY = 4;
/** The side of the square in which traffic is jammed, as a share of the city's. */
const JAM_SIDE = 0.2;
/** Before the first new road. */
const FILLS_AT = 120;

export interface CityOptions {
  small: boolean;
  /** Whether new roads are built. */
  grows: boolean;
  /** Trips end, and new ones begin, until this share of all requests is pending. */
  backlog: number;
}

type Edit = (graph: Graph) => void;

function walk({ nodes, edges }: Path, graph: Graph): Figures {
  let [distance, duration] = [0, 0];
  for (let i = 0; i < edges.length; i++) {
    const { from, to, length, speed, closed } = graph.getEdge(edges[i]);
    if (closed || from !== nodes[i] || to !== nodes[i + 1]) return { cost: Infinity };
    distance += length;
    duration += length / speed;
  }
  return { cost: duration, distance, duration };
}

/**
 * A prepared street lattice whose agents all hold a route. All speeds are new each second, and a road is built every
 * three. Each of the other frames changes the speed of one edge, or closes one and opens the last again.
 */
export function city({ small, grows, backlog }: CityOptions): Scene<Graph> {
  const [side, agentCount] = small ? [30, 1000] : [150, 50_000];
  const { nodeCount, from, to, cost: length, x, y } = generateTown(side);
  // Apart, so that the city has the same traffic and the same trips whether or not it grows.
  const [traffic, roads, trips] = [1, 2, 3].map((seed) => seededRandom(seed << 16));
  const speedLimits = Array.from(from, (tail, edge) => (isAvenue(side, tail, to[edge]) ? AVENUE_SPEED : STREET_SPEED));
  const copyMap = (): Graph => new Graph({ nodeCount, from, to, length, speed: speedLimits, x, y });
  const map = copyMap();
  map.prepare();
  let speeds = new Float32Array(0);
  let [closed, nextTrip] = [0, 0];

  /** Every edge is up to a fifth slower than its limit, and those in the jam lose half of the rest. */
  function newSpeeds(): Edit {
    if (speeds.length < speedLimits.length) speeds = new Float32Array(speedLimits.length);
    const jam = JAM_SIDE * side;
    const [left, top] = [below(traffic, side - jam), below(traffic, side - jam)];
    for (let edge = 0; edge < from.length; edge++) {
      const [across, down] = [(from[edge] % side) - left, Math.floor(from[edge] / side) - top];
      const isJammed = across >= 0 && across < jam && down >= 0 && down < jam;
      speeds[edge] = speedLimits[edge] * (1 - 0.2 * traffic()) * (isJammed ? 0.5 : 1);
    }
    for (let edge = from.length; edge < speeds.length; edge++) speeds[edge] = speedLimits[edge] * (1 - 0.2 * roads());
    return (graph) => graph.setColumn("speed", speeds);
  }

  function addRoad(graph: Graph, a: number, b: number, speed: number): void {
    graph.addEdge({ from: a, to: b, speed });
    graph.addEdge({ from: b, to: a, speed });
  }

  function longRoad(): Edit {
    const a = below(roads, nodeCount);
    const b = (a + 1 + below(roads, nodeCount - 1)) % nodeCount;
    speedLimits.push(AVENUE_SPEED, AVENUE_SPEED);
    return (graph) => addRoad(graph, a, b, AVENUE_SPEED);
  }

  /** Across a block, through a new junction. */
  function shortRoad(): Edit {
    const a = below(roads, side - 1) * side + below(roads, side - 1);
    const b = a + side + 1;
    speedLimits.push(STREET_SPEED, STREET_SPEED, STREET_SPEED, STREET_SPEED);
    return (graph) => {
      const middle = graph.addNode({ x: (x[a] + x[b]) / 2, y: (y[a] + y[b]) / 2 });
      addRoad(graph, a, middle, STREET_SPEED);
      addRoad(graph, middle, b, STREET_SPEED);
    };
  }

  function smallEdit(frame: number): Edit {
    const edge = below(traffic, from.length);
    if (frame % FRAMES_PER_CLOSURE !== 1) {
      const speed = speedLimits[edge] * (1 - 0.5 * traffic());
      return (graph) => graph.setEdge(edge, { speed });
    }
    const reopened = closed;
    closed = edge;
    return (graph) => {
      graph.setEdge(reopened, { closed: false });
      graph.setEdge(edge, { closed: true });
    };
  }

  return {
    name: `a city of ${agentCount.toLocaleString("en-US")} routes${grows ? "" : ", no new roads"}`,
    map,
    agentCount,
    tolerance: TOLERANCE,
    fillsAt: FILLS_AT,
    copyMap,
    walk,
    chooseEdits(frame) {
      if (frame % FRAMES_PER_TRAFFIC === 0) return newSpeeds();
      const edit = smallEdit(frame);
      // Halfway between two changes of all speeds.
      const road = (frame + FRAMES_PER_TRAFFIC / 2) / FRAMES_PER_ROAD;
      if (!grows || !Number.isInteger(road)) return edit;
      const build = road % LONG_ROAD_EVERY === 2 ? longRoad() : shortRoad();
      return (graph) => [edit, build].forEach((apply) => apply(graph));
    },
    act(frame, agents) {
      for (const agent of agents.changed) if (agents.stateOf(agent) === PathFlags.Obsolete) agents.ask(agent);
      const pending = frame === 0 ? agentCount : backlog * agentCount;
      for (; agents.queue.pending < pending; nextTrip = (nextTrip + 1) % agentCount) {
        if (frame > 0 && agents.stateOf(nextTrip) === PathFlags.Pending) continue;
        agents.ask(nextTrip, below(trips, nodeCount), below(trips, nodeCount));
      }
    },
  };
}
