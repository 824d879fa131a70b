import { describe, expect, it } from "vitest";
import { Grid, PathFlags, PathQueue } from "wayfare";
import { kept } from "../prepared/maps.js";

const factors = (terrain) => ({ profile: { terrain } });

function linked(cost, options) {
  const grid = kept(Grid.fromText(".#."));
  grid.addLink(0, 2, cost, options);
  return grid;
}

describe("a link", () => {
  it("has its cost and duration multiplied by the factor of its terrain, but not its distance", () => {
    const grid = linked(4, { terrain: 7 });
    expect(grid.findPath(0, 2, factors({ 7: 3 }))).toMatchObject({ cost: 12, duration: 12, distance: 2 });
    expect([undefined, factors({ 8: 3 }), factors({ 7: 0 })].map((query) => grid.findCost(0, 2, query))).toEqual([
      4, 4, 0,
    ]);
  });

  it.each([4, 0])("of cost %d is closed by a factor of Infinity", (cost) => {
    const grid = linked(cost, { terrain: 7 });
    expect([grid.isReachable(0, 2), grid.isReachable(0, 2, factors({ 7: Infinity }))]).toEqual([true, false]);
  });

  it("without terrain does not take the factor of terrain 0, also after a save", () => {
    const costOn = (grid) => kept(Grid.fromBytes(grid.toBytes())).findCost(0, 2, factors({ 0: 3 }));
    expect([undefined, {}, { terrain: 0 }].map((options) => costOn(linked(4, options)))).toEqual([4, 4, 12]);
  });

  it.each(["auto", "astar", "jps"])("that only its factor makes a shortcut is found by %s", (algorithm) => {
    const grid = kept(Grid.fromText("............"));
    grid.addLink(0, 11, 16, { terrain: 7 });
    grid.prepare();
    expect(grid.findCost(2, 10, { ...factors({ 7: 0.125 }), algorithm })).toBe(5);
  });

  it("does not keep a queued path alive for an agent that cannot use it", () => {
    const grid = linked(4);
    grid.addLink(0, 2, 4, { terrain: 7 });
    const queue = new PathQueue(grid);
    const requests = [queue.request(0, 2), queue.request(0, 2, factors({ 7: Infinity }))];
    queue.update();
    grid.removeLink(0);
    queue.update();
    expect(requests.map(({ info }) => info.state)).toEqual([PathFlags.Complete, PathFlags.Obsolete]);
  });
});
