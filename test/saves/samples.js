// What the files under files/ hold. Those of a released format version are never written again, so leave these be.
import { Graph, Grid, PathQueue } from "wayfare";
import { NavMesh } from "wayfare/navmesh";

export function sampleGraph() {
  const nodes = [
    { key: "home", x: 0, y: 0 },
    { key: "brücke", x: 3, y: 4 },
    { key: "work", x: 6, y: 8 },
  ];
  const edges = [
    { from: "home", to: "brücke", speed: 2, modes: 3, columns: { money: 2 } },
    { from: "brücke", to: "work", cost: 4, length: 7, properties: { name: "Ring" } },
    { from: "home", to: "work", cost: 1 },
    { from: "work", to: "home", cost: 0.5 },
  ];
  const graph = Graph.fromEdges(edges, { nodes, directed: false });
  graph.setEdge(2, { closed: true });
  graph.removeEdge(3);
  graph.prepare();
  graph.prepare({ profile: { weights: { money: 2 }, maxSpeed: 9, modes: 1 } });
  return graph;
}

/** A hierarchy that has taken in 32 new edges, has lost an edge since, and lacks a new node and its edge. */
export function sampleGraphV2() {
  const graph = sampleGraph();
  for (let count = 0; count < 32; count++) graph.addEdge({ from: "home", to: "work", cost: 6 + count });
  graph.removeEdge(4);
  graph.addEdge({ from: "work", to: graph.addNode({ key: "shop", x: 6, y: 9 }), cost: 2 });
  return graph;
}

export function sampleGrid() {
  const grid = Grid.fromText("..#.\n.3#.\n..#.", { corners: "one-wall" });
  grid.setTerrain(0, 1, 7);
  grid.allowStep(0, 1, false);
  grid.removeLink(grid.addLink(0, 3, 1));
  grid.addLink(9, 11, 2.5);
  grid.prepare({ profile: { terrain: { 7: 2 } } });
  return grid;
}

/** Requests 1 to 5: complete, released, failed with a partial path, obsolete and pending. */
export function sampleQueue(grid = sampleGrid()) {
  const queue = new PathQueue(grid);
  queue.request(0, 3, { avoid: [1], origin: 70, destination: 71, profile: { terrain: { 7: 2 } } });
  queue.request(0, 4).release();
  queue.request(3, 8, { closest: true });
  const link = grid.addLink(1, 8, 0.25);
  queue.request(1, 8, { priority: 1 });
  queue.update();
  grid.removeLink(link);
  queue.update();
  queue.request([8, { at: 9, cost: 5 }], 0, { avoid: [4], algorithm: "dijkstra", priority: 2 });
  return queue;
}

/** One complete request between snapped points. */
export function sampleGraphQueue() {
  const queue = new PathQueue(sampleGraph());
  queue.request({ x: 1.5, y: 2 }, { x: 4.5, y: 6 }, { avoidEdges: [2], maxSnapDistance: 1 });
  queue.update();
  return queue;
}

/** Landmarks that an edit has left valid and some that a link has put out of use, clusters, and a link with terrain. */
export function sampleGridV2() {
  const grid = sampleGrid();
  grid.addLink(3, 0, 2, { terrain: 7 });
  grid.prepare();
  grid.prepare({ algorithm: "hpa", profile: { terrain: { 7: 2 } }, unitSize: 2 });
  grid.setCost(1, 1, 5);
  return grid;
}

/** Requests 1 and 2 need the options that version 2 added, and 3 to 5 are unreachable, each for another reason. */
export function sampleQueueV2() {
  const queue = new PathQueue(sampleGridV2());
  queue.request(0, 9, { algorithm: "hpa", profile: { terrain: { 7: 2 } }, unitSize: 2, footprint: true });
  queue.request(2, 3, { algorithm: "jps", allowBlockedStart: true });
  queue.request(2, 3);
  queue.request(0, 2);
  queue.request(3, 0, { profile: { terrain: { 7: Infinity } } });
  queue.update();
  return queue;
}

/** A prepared graph with all that roads can have, and a queue with a path and a field between places on its edges. */
export function sampleRoads() {
  const edges = [
    { from: 0, to: 1, shape: [{ x: 0, y: 3 }] },
    { from: 1, to: 2, snappable: false },
    { from: 2, to: 3 },
  ];
  const nodes = [0, 4, 8, 12].map((x) => ({ x, y: x && 3 }));
  const graph = Graph.fromEdges(edges, { nodes, directed: false, snap: "connected", uTurnCost: 9 });
  graph.setTurn(0, 1, 2);
  graph.setTurnSequence([0, 1, 2], 5);
  graph.splitEdge(1, 0.5);
  graph.prepare();
  const queue = new PathQueue(graph);
  queue.request({ x: -1, y: 1.5 }, { edge: 2, fraction: 0.5 });
  queue.requestField("to", [0, { edge: 2, fraction: 0.5 }]);
  queue.update({ expansions: 1e4 });
  return { graph, queue };
}

/** A prepared slope with an obstacle and a link, after others were removed. Its queue has a path and a pending request. */
export function sampleMesh() {
  const at = (x, z) => ({ x, y: x / 2, z });
  const mesh = NavMesh.fromTriangles({ positions: [0, 0, 0, 8, 4, 0, 8, 4, 8, 0, 0, 8], indices: [0, 1, 2, 0, 2, 3] });
  const wall = [at(4, -1), at(5, -1), at(4, 5)];
  mesh.removeObstacle(mesh.addObstacle(wall));
  mesh.addObstacle(wall);
  mesh.removeLink(mesh.addLink(at(1, 1), at(7, 1), 1));
  mesh.addLink(at(7, 2), at(1, 2), 2);
  mesh.prepare();
  const queue = new PathQueue(mesh);
  queue.request(at(7, 1), at(1, 1));
  queue.update({ expansions: 1e4 });
  queue.request(at(1, 1), at(7, 1));
  return { mesh, queue };
}
