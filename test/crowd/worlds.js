// Small random maps of each kind, with ways to draw places, queries and edits.
import { Graph, Grid } from "wayfare";
import { NavMesh } from "wayfare/navmesh";
import { box, twoFloors } from "../navmesh/scenes.js";

const real = (dice) => (dice.below(2 ** 20) + 0.5) / 2 ** 20;

function roads(dice) {
  const [directed, geographic] = [dice.chance(0.5), dice.chance(0.3)];
  const point = () =>
    geographic
      ? { x: 10 + real(dice) / 1000, y: 50 + real(dice) / 1000 }
      : { x: 100 * real(dice), y: 100 * real(dice) };
  const nodes = dice.list(3, 8, point);
  const road = (nodeCount) => {
    const from = dice.below(nodeCount);
    const to = (from + 1 + dice.below(nodeCount - 1)) % nodeCount;
    const stretched = dice.chance(0.2) ? { length: 1 + dice.below(90) } : {};
    return {
      from,
      to,
      speed: dice.pick([5, 10, 30]),
      modes: dice.pick([1, 3, 3]),
      shape: dice.list(0, 2, point),
      ...stretched,
    };
  };
  const backOf = (edge) => ({ ...edge, from: edge.to, to: edge.from, shape: edge.shape.toReversed() });
  const edges = dice
    .list(4, 12, () => road(nodes.length))
    .flatMap((edge) => (directed && dice.chance(0.6) ? [edge, backOf(edge)] : edge));
  const map = Graph.fromEdges(edges, { nodes, directed, geographic, uTurnCost: dice.pick([0, 0, 2, Infinity]) });
  const removed = new Set();
  const onEdge = (method, ...args) => {
    const edge = dice.below(map.edgeCount);
    if (method === "removeEdge") removed.add(edge);
    else if (removed.has(edge)) return () => {};
    return (graph) => graph[method](edge, ...args);
  };
  /** A rule over the first edges of some path. */
  function rule() {
    const { edges, nodes } = map.findPath(dice.below(map.nodeCount), dice.below(map.nodeCount));
    const delay = dice.pick([1, 3, Infinity]);
    if (edges.length < 2) return () => {};
    if (edges.length > 2 && dice.chance(0.5)) return (graph) => graph.setTurnSequence(edges.slice(0, 3), delay);
    return (graph) => graph.setTurn(edges[0], edges[1], delay, { at: nodes[1] });
  }
  const edits = [
    rule,
    () => onEdge("setEdge", { closed: dice.chance(0.7) }),
    () => onEdge("setEdge", { speed: dice.pick([0, 5, 20]) }),
    () => onEdge("removeEdge"),
    () => onEdge("splitEdge", real(dice)),
    (added = road(map.nodeCount)) =>
      (graph) =>
        graph.addEdge(added),
    (speeds = Array.from({ length: map.edgeCount }, () => 5 + dice.below(20))) =>
      (graph) =>
        graph.setColumn("speed", speeds),
  ];
  for (let count = dice.pick([0, 0, 4]); count > 0; count--) rule()(map);
  if (dice.chance(0.3)) map.prepare();
  return {
    map,
    start: () => (dice.chance(0.5) ? dice.below(map.nodeCount) : point()),
    target: () => (dice.chance(0.5) ? dice.below(map.nodeCount) : point()),
    query: () =>
      dice.some(0.3, { profile: () => dice.some(0.6, { modes: () => 2, maxSpeed: () => 8 }), origin: () => 70 }),
    speed: () => dice.pick([7, 20, Infinity]),
    edit: () => dice.pick(edits)(),
  };
}

function cells(dice, allMoves) {
  const [width, height, moves] = [4 + dice.below(9), 4 + dice.below(9), dice.pick(allMoves)];
  const palette = dice.pick([
    [1, 1, 1, 1, Infinity],
    [1, 1, 2, 0.5, 1, Infinity],
  ]);
  const costs = Array.from({ length: width * height }, () => dice.pick(palette));
  const corners = typeof moves === "number" ? { corners: dice.pick(["never", "one-wall", "always"]) } : {};
  const map = new Grid({ width, height, costs, moves, ...corners });
  const cell = () => ({ x: dice.below(width), y: dice.below(height) });
  const edits = [
    ({ x, y } = cell(), cost = dice.pick([Infinity, Infinity, 1, 3])) =>
      (grid) =>
        grid.setCost(x, y, cost),
    ({ x, y } = cell()) =>
      (grid) =>
        grid.setTerrain(x, y, 1),
    (from = cell(), to = cell(), cost = dice.pick([0, 1, 4])) =>
      (grid) =>
        grid.addLink(from, to, cost),
    ({ x, y } = cell()) =>
      (grid) =>
        x > 0 && grid.allowStep({ x, y }, { x: x - 1, y }, false),
  ];
  for (let count = dice.pick([0, 4]); count > 0; count--) dice.pick(edits)()(map);
  const draws = {
    profile: () => ({ terrain: { 1: dice.pick([2, Infinity]) } }),
    avoid: () => [cell()],
    turnCost: () => 1,
  };
  if (typeof moves === "number") draws.unitSize = () => 2;
  return {
    map,
    start: cell,
    target: cell,
    query: () => dice.some(0.15, draws),
    speed: () => dice.pick([1, 2.5]),
    edit: () => dice.pick([edits[0], ...edits])(),
  };
}

function ground(dice) {
  const hasFloors = dice.chance(0.3);
  const flat = () => ({ x: 10 * real(dice), y: 10 * real(dice) });
  const raised = ({ x, y }, height = dice.pick([0, 3])) => ({ x, y: height, z: 0.6 * y });
  const point = () => (hasFloors ? raised(flat()) : flat());
  const crate = () => box(dice.below(9), dice.below(9), 1 + dice.below(3), 1 + dice.below(2));
  const map = hasFloors
    ? twoFloors()
    : NavMesh.fromPolygons({ outlines: [box(0, 0, 10, 10)], obstacles: dice.list(0, 5, crate) });
  let obstacleCount = 0;
  const edits = [
    (polygon = crate(), height = dice.pick([0, 3])) => {
      obstacleCount++;
      return (mesh) => mesh.addObstacle(hasFloors ? polygon.map((corner) => raised(corner, height)) : polygon);
    },
    (id = dice.below(obstacleCount), isThere = obstacleCount > 0) =>
      (mesh) =>
        isThere && mesh.removeObstacle(id),
    (from = point(), to = point(), cost = dice.pick([0, 1, 4])) =>
      (mesh) =>
        mesh.addLink(from, to, cost),
  ];
  for (let count = dice.pick([0, 2]); count > 0; count--) dice.pick(edits)()(map);
  return {
    map,
    start: point,
    target: point,
    query: () => ({}),
    speed: () => dice.pick([1, 2.5]),
    edit: () => dice.pick(edits)(),
  };
}

/** `edit` gives a function that makes the same edit to any copy of the map. */
export const WORLDS = {
  graphs: roads,
  squares: (dice) => cells(dice, [4, 8]),
  hexes: (dice) => cells(dice, ["hex-odd-r", "hex-even-q"]),
  meshes: ground,
};

/** `undefined` if the place is one where no agent can stand. */
export function tryToAdd(crowd, at, options) {
  try {
    return crowd.add(at, options);
  } catch (error) {
    if (!/does not fit|on or near no/.test(error.message)) throw error;
  }
}

export function positionOf({ positions, states }, id) {
  const width = positions.length / states.length;
  const [x, y, z] = positions.subarray(width * id, width * (id + 1));
  return width === 3 ? { x, y, z } : { x, y };
}
