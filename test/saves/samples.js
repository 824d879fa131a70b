// What the files under files/ hold. Those of a released format version are never written again, so leave these be.
import { Graph, Grid, PathQueue } from "wayfare";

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
