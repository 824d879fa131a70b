// Queues that are saved in the midst of their work, as `{ map, queue }`. Files under files/ hold them, so leave these
// be.
import { Graph, Grid, PathQueue } from "wayfare";

/** Two rows of eight nodes. Edges 0 to 6 join the upper row, 7 to 13 the lower, and 14 to 21 are the rungs. */
function ladder() {
  const upTo = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const from = [...upTo(7, (i) => i), ...upTo(7, (i) => 8 + i), ...upTo(8, (i) => i)];
  const to = from.map((node, edge) => node + (edge < 14 ? 1 : 8));
  const [x, y] = [upTo(16, (node) => node % 8), upTo(16, (node) => node >> 3)];
  return new Graph({
    nodeCount: 16,
    from,
    to,
    x,
    y,
    directed: false,
    columns: { money: from.map((node) => node % 3) },
  });
}

/**
 * Nodes lie in two rows of eight, and `raise(node, cost)` sets the cost of the step into a node of the upper row.
 *
 * 1 is a path along which its agent has advanced, and 2 a field. 3 has had an answer turned down, and is searching
 * again on the map as it was. So is the field 4. 5 has begun since the last edit, and 6 waits.
 */
function keepBusy(map, raise, start) {
  const queue = new PathQueue(map, { tolerance: 0.5 });
  const slow = { algorithm: "dijkstra" };
  const walked = queue.request(start, 7);
  queue.requestField("to", 8, { until: [10] });
  queue.update();
  walked.advance(4);
  queue.request(0, 7, slow);
  queue.update({ expansions: 2 });
  raise(2, 9);
  queue.update({ expansions: 16 });
  queue.requestField("from", 15, { priority: 1 });
  queue.update({ expansions: 3 });
  raise(3, 2);
  queue.request(8, 15, { ...slow, priority: 2 });
  queue.update({ expansions: 3 });
  queue.request(15, 14);
  return { map, queue };
}

export function busyOnGraph() {
  const map = ladder();
  return keepBusy(map, (node, cost) => map.setEdge(node - 1, { cost }), { x: 0.5, y: -1 });
}

export function busyOnGrid() {
  const map = new Grid({ width: 8, height: 2, moves: 4 });
  return keepBusy(map, (node, cost) => map.setCost(node, 0, cost), 0);
}
