// Every array of a result is the caller's own, an empty one too.
import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { at } from "../support/geometry.js";
import { GridModel } from "../support/grid-model.js";
import { isHex } from "../support/lattice.js";
import { randomPathQuery, randomRules } from "../support/random-queries.js";
import { onStreets } from "../support/random-streets.js";
import { snapshotOf, SPOILERS, spoilPath } from "../support/spoil.js";
import { inWorlds } from "../support/worlds.js";

function finish(search) {
  while (!search.step(100));
  return search.path;
}

describe.each(SPOILERS)("%s the arrays", (_, spoil) => {
  /** `ask` gives the same path each time. Neither an earlier nor a later one may notice what happens to another. */
  function checkPaths({ map, model, dice }, ask) {
    const smooths = model instanceof GridModel && !isHex(model.moves);
    const usesOf = (path) => [map.costOf(path), smooths && map.smooth(path)];
    const [expected, uses, unread, path] = [snapshotOf(ask()), usesOf(ask()), ask(), ask()];
    spoilPath(path, expected, spoil, dice);
    assert.deepEqual(usesOf(path), uses, "costOf or smooth has changed");
    assert.deepEqual([unread, ask()].map(snapshotOf), [expected, expected]);
  }

  function checkFields(world, ends, query, places) {
    for (const method of ["fieldFrom", "fieldTo"]) {
      const ask = () => world.map[method](ends, query);
      const read = (field) => places.map((at) => [field.costAt(at), field.next(at), snapshotOf(field.path(at))]);
      const [twin, field] = [ask(), ask()];
      const expected = structuredClone({ nodes: twin.nodes, costs: twin.costs, lines: twin.lines, read: read(twin) });
      for (const place of places) checkPaths(world, () => field.path(place));
      const names = ["nodes", "costs", "lines"];
      for (const name of world.dice.chance(0.5) ? names : names.toReversed()) {
        assert.deepEqual(field[name], expected[name], `the field's ${name} changed with another array`);
        spoil(field[name]);
      }
      assert.deepEqual([read(field), read(ask())], [expected.read, expected.read]);
    }
  }

  inWorlds("of a path affects nothing else", 30, (world) => {
    const { map, model, dice } = world;
    const { from, to, query } = randomPathQuery(model, dice);
    // Under these two, a failure's status may depend on what was asked before.
    const { maxCost, maxExpanded, ...options } = query;
    if (dice.chance(0.3)) map.prepare({ profile: query.profile });
    checkPaths(world, () => map.findPath(from, to, options));
    checkPaths(world, () => finish(map.createSearch(from, to, { ...options, turnCost: undefined })));
  });

  onStreets("of a path or a field between points affects nothing else", 15, (world) => {
    const { map, dice, anyEnds, anyPlace } = world;
    const [from, to, query] = [anyEnds(), anyEnds(), { closest: dice.chance(0.5) }];
    checkPaths(world, () => map.findPath(from, to, query));
    checkFields(world, from, {}, [anyPlace(), anyPlace()]);
  });

  inWorlds("of a field affects nothing else", 12, (world) => {
    const { model, dice } = world;
    const { heading, footprint, ...query } = randomRules(model, dice);
    const anyNode = () => dice.below(model.nodeCount);
    checkFields(world, dice.list(0, 3, anyNode), query, [anyNode(), anyNode()]);
  });

  inWorlds("of any other answer affects nothing else", 10, ({ map, model, dice }) => {
    const node = dice.below(model.nodeCount);
    const asks = [() => map.neighbors(node), () => map.toBytes(), () => map.matrix([0, node], [node, 0])];
    asks.push(() => map.matrix([], []));
    if (model instanceof GridModel) {
      const path = map.findPath(0, node);
      if (!isHex(model.moves)) asks.push(() => map.smooth(path));
    } else {
      const names = ["cost", "length", "speed", "duration", "modes", ...model.columnNames];
      asks.push(() => map.edgesOf(node), ...names.map((name) => () => map.getColumn(name)));
    }
    const expected = asks.map((ask) => structuredClone(ask()));
    for (const ask of asks) spoil(ask());
    assert.deepEqual(
      asks.map((ask) => ask()),
      expected,
    );
  });
});

it("transferring a grid path's empty edges leaves queues and graphs working", () => {
  const grid = new Grid({ width: 3, height: 1 });
  const { buffer } = grid.findPath(0, 2).edges;
  structuredClone(buffer, { transfer: [buffer] });

  const queue = new PathQueue(grid);
  const { id } = queue.request(0, 2);
  queue.update();
  expect([...PathQueue.fromBytes(grid, queue.toBytes()).get(id).path.nodes]).toEqual([0, 1, 2]);
  const graph = new Graph({ nodeCount: 2, from: [0], to: [1], x: [0, 10], y: [0, 0] });
  expect(graph.findPath(at(2, 0), at(7, 0)).cost).toBeCloseTo(5);
});
