// A long path whose search is always overtaken by a new wall somewhere along it.
import assert from "node:assert/strict";
import { describe, it } from "vitest";
import { Graph, Grid, PathFlags, PathQueue } from "wayfare";
import { diceFrom } from "../support/property.js";

const LENGTH = 1500;

/** A road of three lanes. Each edit closes the middle lane of one stretch, or an outer one, but never cuts the road. */
const WORLDS = {
  "a grid": {
    build: () =>
      new Grid({
        width: LENGTH,
        height: 3,
        costs: Array.from({ length: 3 * LENGTH }, (_, cell) => (Math.floor(cell / LENGTH) === 1 ? 1 : 3)),
      }),
    ends: [LENGTH, 2 * LENGTH - 1],
    close: (grid, x) => grid.setCost(x, 1, Infinity),
  },
  "a graph": {
    build() {
      const edges = [1, 3].flatMap((cost) =>
        Array.from({ length: LENGTH - 1 }, (_, x) => ({ from: x + (x % 2), to: x + 1 - (x % 2), cost })),
      );
      const nodes = Array.from({ length: LENGTH }, (_, x) => x);
      const field = (name) => edges.map((edge) => edge[name]);
      return new Graph({
        nodeCount: LENGTH,
        x: nodes,
        y: nodes.map(() => 0),
        from: field("from"),
        to: field("to"),
        cost: field("cost"),
        directed: false,
      });
    },
    ends: [
      { x: 0.5, y: 0 },
      { x: LENGTH - 1.5, y: 0 },
    ],
    close: (graph, x) => graph.setEdge(x, { closed: true }),
  },
};

// Its searches expand each cell once for each heading.
WORLDS["a grid with a turnCost"] = { ...WORLDS["a grid"], query: { turnCost: 0.25 }, expansions: 1500 };

/** Closes a stretch in every other frame, until the request is answered. */
function play({ build, ends, close, query, expansions = 250 }, savesAndLoads) {
  const dice = diceFrom(5);
  const map = build();
  let queue = new PathQueue(map);
  queue.request(...ends, { ...query, algorithm: "dijkstra" });
  let frames = 0;
  for (; queue.pending > 0; frames++) {
    assert.ok(frames < 300, "the request starves");
    if (frames % 2 === 0) close(map, 2 + dice.below(LENGTH - 5));
    if (savesAndLoads) queue = PathQueue.fromBytes(map, queue.toBytes(), { resume: true });
    queue.update({ expansions });
  }
  return { map, frames, request: queue.get(1) };
}

describe.each(Object.entries(WORLDS))("on %s", (_, world) => {
  it("is mended, and is legal with current figures", () => {
    const { map, request } = play(world, false);
    const { path, info } = request;
    const best = map.findPath(...world.ends, world.query);
    assert.equal(info.state, PathFlags.Complete);
    assert.deepEqual([path.points[0], path.points.at(-1)], [best.points[0], best.points.at(-1)]);
    assert.equal(new Set(path.nodes).size, path.nodes.length, "it has a loop");
    const sum = path.steps.reduce((total, { cost }) => total + cost, 0);
    for (const cost of [sum, map.costOf(path)]) assert.ok(Math.abs(cost - path.cost) < 1e-6, `${cost} ≠ ${path.cost}`);
    // A detour does not know the heading at its ends, so it may turn more than it needs to.
    assert.ok(Math.abs(path.cost - best.cost) < (world.query ? 1 : 1e-6), `${path.cost} is far from ${best.cost}`);
  });

  it("is mended in the same frames if it is saved and loaded in each", () => {
    const [plain, loaded] = [false, true].map((savesAndLoads) => play(world, savesAndLoads));
    assert.deepEqual([loaded.frames, loaded.request.path.toJSON()], [plain.frames, plain.request.path.toJSON()]);
  });
});
