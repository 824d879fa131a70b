// Seeded crowds, which must move on every host exactly as they do in Node.
import { Graph, Grid } from "wayfare";
import { Crowd } from "wayfare/crowd";
import { NavMesh } from "wayfare/navmesh";

const [SIDE, AGENTS, FRAMES] = [12, 24, 90];
/** So small that searches pause, and are under way at the save. */
const BUDGET = { expansions: 40 };

/** Gives whole numbers below a bound, by integer arithmetic that is exact on every host. */
function seededRandom(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** FNV-1a. */
function hashed(hash, { buffer, byteOffset, byteLength }) {
  for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) hash = Math.imul(hash ^ byte, 16777619);
  return hash >>> 0;
}

/** Pillars in odd columns, so that the even ones are free to stand in. */
function hall(random) {
  const grid = new Grid({ width: SIDE, height: SIDE });
  for (let i = 0; i < 16; i++) grid.setCost(1 + 2 * random(SIDE / 2), random(SIDE), i % 4 === 0 ? 2.5 : Infinity);
  return grid;
}

const spotInHall = (random) => ({ x: 2 * random(SIDE / 2), y: random(SIDE) });
const spotInTown = (random) => ({ x: 24.9 + random(1000 * SIDE) / 1e6, y: 60.1 + random(1000 * SIDE) / 1e6 });

/** Crooked streets, whose lengths come from longitudes and latitudes. */
function town(random) {
  const nodes = Array.from({ length: SIDE * SIDE }, (_, node) => ({
    x: 24.9 + (node % SIDE) / 1e3 + random(500) / 1e6,
    y: 60.1 + Math.floor(node / SIDE) / 1e3 + random(500) / 1e6,
  }));
  const street = (from, to) => {
    const bend = { x: (nodes[from].x + nodes[to].x) / 2 + 1e-4, y: (nodes[from].y + nodes[to].y) / 2 - 1e-4 };
    return { from, to, speed: 8 + random(8), shape: [bend] };
  };
  const edges = nodes.flatMap((_, node) => [
    ...(node % SIDE > 0 ? [street(node - 1, node)] : []),
    ...(node >= SIDE ? [street(node - SIDE, node)] : []),
  ]);
  return Graph.fromEdges(edges, { nodes, geographic: true, directed: false, uTurnCost: 5 });
}

const WALKERS = { spot: spotInHall, seconds: 1 / 15, avoidance: true };
const SCENES = {
  grid: { ...WALKERS, make: hall, edit: (grid) => grid.setCosts({ x: 5, y: 4, width: 1, height: 4 }, Infinity) },
  mesh: {
    ...WALKERS,
    make: (random) => NavMesh.fromGrid(hall(random), { radius: 0.3 }),
    edit: (mesh) =>
      mesh.addObstacle([
        { x: 4.7, y: 4 },
        { x: 5.4, y: 4.3 },
        { x: 5, y: 7.7 },
      ]),
  },
  graph: { spot: spotInTown, seconds: 3, make: town, edit: (graph) => graph.setEdge(130, { closed: true }) },
};

/** Plays a scene with a save and an edit on the way, and hashes every frame. */
function play({ make, spot, edit, seconds, avoidance }) {
  const random = seededRandom(7);
  const map = make(random);
  let crowd = new Crowd(map, { avoidance });
  for (let i = 0; i < AGENTS; i++) {
    const speed = (avoidance ? 2 : 10) + random(20) / 10;
    crowd.goTo(crowd.add(spot(random), { speed, query: { closest: i % 2 === 0 } }), spot(random));
  }
  let [bits, arrivals] = [0x811c9dc5, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame === 3) crowd = Crowd.fromBytes(map, crowd.toBytes());
    if (frame === 20) edit(map);
    crowd.update(seconds, BUDGET);
    for (const name of ["positions", "velocities", "states", "arrived"]) bits = hashed(bits, crowd[name]);
    arrivals += crowd.arrived.length;
  }
  bits = hashed(bits, crowd.toBytes());
  map.dispose();
  return { bits, arrivals };
}

export const playCrowds = () => Object.fromEntries(Object.entries(SCENES).map(([name, scene]) => [name, play(scene)]));
