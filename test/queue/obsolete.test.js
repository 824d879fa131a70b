import { expect, it } from "vitest";
import { Graph, Grid, PathFlags } from "wayfare";
import { at, scene, statesOf } from "./scene.js";

const { Complete, Failed, Obsolete } = PathFlags;

/** The state of one answered request at first, and after each edit. */
function history(map, pathQuery, edits, options) {
  const { queue, map: edited } = scene(map, options);
  const request = queue.request(...pathQuery);
  queue.update();
  const { path, info } = request;
  const states = [info.state];
  for (const edit of edits) {
    edit(edited);
    queue.update({ expansions: 0 });
    states.push(info.state);
  }
  expect(request.path).toBe(path);
  return states;
}

const cost = (x, y, amount) => (grid) => grid.setCost(x, y, amount);
const wall = (x, y) => cost(x, y, Infinity);

it.each([
  ["never", [Complete, Obsolete, Obsolete]],
  ["one-wall", [Complete, Complete, Obsolete]],
  ["always", [Complete, Complete, Complete]],
])("judges walls beside a diagonal by the corner rule %s", (corners, states) => {
  expect(history(Grid.fromText("..\n..", { corners }), [0, 3], [wall(1, 0), wall(0, 1)])).toEqual(states);
});

it.each([1, 2, 5, 20])("finds exactly the paths that a wall breaks, for units of size %i", (unitSize) => {
  const side = 70;
  const { map, queue } = scene(new Grid({ width: side, height: side }));
  const last = side - unitSize;
  const trips = [0, 7, 15, 16, 31, 32].flatMap((i) => [
    [at(i, 0), at(last, last - i)],
    [at(last - i, i), at(i, last - i)],
    [at(0, i), at(last, i)],
  ]);
  const requests = trips.map(([from, to]) => queue.request(from, to, { unitSize }));
  for (let cell = 0; cell < side * side; cell += 11) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    queue.update();
    map.setCost(x, y, Infinity);
    queue.update({ expansions: 0 });
    const expected = requests.map(({ path }) => (map.costOf(path) === Infinity ? Obsolete : Complete));
    expect(statesOf(...requests), `a wall at ${x}, ${y}`).toEqual(expected);
    map.setCost(x, y, 1);
    for (const request of requests) if (request.info.state === Obsolete) request.requeue();
  }
});

it("sees a wall under a large unit, and not one next to it", () => {
  const states = history("..../..../....", [0, 2, { unitSize: 2 }], [wall(1, 2), wall(3, 1)]);
  expect(states).toEqual([Complete, Complete, Obsolete]);
});

it("measures tolerance from the cost that was found, over all edits", () => {
  const edits = [cost(1, 0, 1.5), cost(2, 0, 1.5), cost(3, 0, 1.5)];
  expect(history(".....", [0, 4], edits, { tolerance: 0.25 })).toEqual([Complete, Complete, Complete, Obsolete]);
  expect(history(".....", [0, 4], edits)).toEqual([Complete, Complete, Complete, Complete]);
  const cheaperFirst = [cost(1, 0, 0.5), cost(1, 0, 1), cost(1, 0, 1.125)];
  expect(history(".....", [0, 4], cheaperFirst, { tolerance: 0 })).toEqual([Complete, Complete, Complete, Obsolete]);
});

it("overlooks an edit undone before the update, but not after it", () => {
  const undone = (grid) => [wall(1, 0), cost(1, 0, 1)].forEach((edit) => edit(grid));
  expect(history("...", [0, 2], [undone, wall(1, 0), undone])).toEqual([Complete, Complete, Obsolete, Obsolete]);
});

it("tells parallel edges apart", () => {
  const graph = new Graph({ nodeCount: 2, from: [0, 0], to: [1, 1], cost: [1, 2] });
  const edits = [1, 0].map((edge) => () => graph.removeEdge(edge));
  expect(history(graph, [0, 1], edits)).toEqual([Complete, Complete, Obsolete]);
});

it.each([
  ["a wall is removed", cost(2, 0, 9)],
  ["a link is added", (grid) => grid.addLink(1, 3, 1)],
])("leaves an unreachable request failed until %s", (_, open) => {
  const states = history("..#../..#..", [0, 4], [wall(0, 1), cost(1, 0, 5), open]);
  expect(states).toEqual([Failed, Failed, Failed, Obsolete]);
});

it.each([{ maxCost: 5 }, { maxExpanded: 1 }])("leaves a request beyond %o failed until a cost falls", (limit) => {
  const states = history(".9...", [0, 4, limit], [cost(2, 0, 2), cost(1, 0, 1)]);
  expect(states).toEqual([Failed, Failed, Obsolete]);
});

it("makes a partial path obsolete when it is cut", () => {
  const states = history("...#./...#.", [0, 4, { closest: true }], [wall(1, 1), wall(1, 0)]);
  expect(states).toEqual([Failed, Failed, Obsolete]);
});

it("tells each of two queues on a map, however many edits it has missed", () => {
  const { map, queue } = scene("..../....");
  const queues = [queue, scene(map).queue];
  const requests = queues.flatMap((each) => [each.request(0, 3), each.request(0, 1)]);
  for (const each of queues) each.update();
  map.setCost(2, 0, Infinity);
  queue.update();
  for (let i = 0; i < 100_000; i++) map.setCost(3, 1, 1 + (i % 2));
  queues[1].update();
  expect(statesOf(...requests)).toEqual([Obsolete, Complete, Obsolete, Complete]);
});
