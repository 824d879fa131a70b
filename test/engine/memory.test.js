// Memory never shrinks, so these tests have a file, and with it a kernel, of their own. V8 is told to stop that kernel's
// memory at 32 MiB, which makes running out quick.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Graph, Grid, PathQueue } from "wayfare";
import { limitMemory } from "../support/memory.js";
import { expectRefusal } from "../support/refusal.js";

const square = (side) => new Grid({ width: side, height: side });
function chain(nodeCount) {
  const from = Int32Array.from({ length: nodeCount - 1 }, (_, node) => node);
  return new Graph({ nodeCount, from, to: from.map((node) => node + 1) });
}

let probe;
const memorySize = () => probe.states.bytes.buffer.byteLength;

beforeAll(() => {
  limitMemory(2 ** 25);
  probe = square(2).createSearch(0, 3);
});
afterAll(() => limitMemory(2 ** 32));

describe("memory does not grow", () => {
  /** Runs `work` until the memory has settled, then `count` times more. */
  function expectSteady(count, work) {
    for (let round = 0; round < 200; round++) work(round);
    const size = memorySize();
    for (let round = 0; round < count; round++) work(round);
    expect(memorySize()).toBe(size);
  }

  it("over 100,000 maps that are made, asked and disposed", () => {
    expectSteady(100_000, (round) => {
      const map = (round % 2 ? square : chain)(3 + (round % 7));
      map.findCost(0, 2);
      map.dispose();
    });
  });

  it("over searches that are disposed, or left to their map", () => {
    const grid = square(30);
    expectSteady(3000, () => {
      const graph = chain(50);
      graph.createSearch(0, 49).step(3);
      graph.dispose();
      const search = grid.createSearch(0, 899);
      search.step(3);
      search.dispose();
    });
    grid.dispose();
  });

  it("over maps that are refused at their last value", () => {
    const costs = [...Array(399).fill(1), -1];
    const ends = Array(400).fill(0);
    expectSteady(1500, () => {
      expectRefusal(() => new Grid({ width: 20, height: 20, costs }), "invalid-input");
      expectRefusal(() => new Graph({ nodeCount: 1, from: ends, to: ends, cost: costs }), "invalid-input");
    });
  });
});

describe.each([
  {
    kind: "grids",
    build: (nodeCount) => new Grid({ width: nodeCount / 2, height: 2 }),
    algorithms: ["astar", "jps"],
    edit: (grid, cost) => grid.setCost(5, 0, cost),
  },
  {
    kind: "graphs",
    build: chain,
    algorithms: ["astar", "bidirectional"],
    edit: (graph, cost) => graph.setEdge(5, { cost }),
  },
])("running out of memory with $kind", ({ build, algorithms, edit }) => {
  /** Calls `make` until it is refused for lack of memory, and returns all that it made. */
  function exhaust(make) {
    const made = [];
    expectRefusal(
      () => {
        while (made.length < 5000) made.push(make());
      },
      "limit",
      "memory",
    );
    return made;
  }
  const disposeAll = (things) => things.forEach((thing) => thing.dispose());

  it("refuses a map, keeps the others, and has as much room again once they are disposed", () => {
    const early = build(10);
    const search = early.createSearch(0, 4);
    search.step(1);
    const maps = exhaust(() => build(50_000));
    expect(early.findCost(0, 4)).toBe(4);
    expect([search.step(100), search.path.cost]).toEqual([true, 4]);
    disposeAll(maps);
    const again = exhaust(() => build(50_000));
    disposeAll([...again, early]);
    expect(maps.length).toBeGreaterThan(1);
    expect(again.length).toBeGreaterThanOrEqual(maps.length);
  });

  it("refuses a search, and keeps the others", () => {
    const map = build(50_000);
    const searches = exhaust(() => map.createSearch(0, 4));
    const last = searches.at(-1);
    expect([last.step(100), last.path.cost]).toEqual([true, 4]);
    disposeAll(searches);
    expect(map.findCost(0, 4)).toBe(4);
    map.dispose();
  });

  it("ends a request whose search has no room to go on across edits", () => {
    const map = build(50_000);
    const queue = new PathQueue(map);
    const request = queue.request(0, 24_000, { algorithm: "dijkstra" });
    queue.update({ expansions: 100 });
    const ballast = [500, 100, 20].flatMap((side) => exhaust(() => square(side)));
    for (let frame = 0; frame < 50 && queue.pending > 0; frame++) {
      edit(map, 2 + frame);
      queue.update({ expansions: 100 });
    }
    expect(request.error).toMatchObject({ code: "limit" });
    disposeAll(ballast);
    const again = queue.request(0, 24_000);
    queue.update();
    expect(again.path.cost).toBe(map.findPath(0, 24_000).cost);
    map.dispose();
  });

  it.each(algorithms)("answers by %s or refuses, however little room is left, and answers later", (algorithm) => {
    const map = build(50_000);
    const ballast = [500, 100, 20].flatMap((side) => exhaust(() => square(side)));
    const ask = () => map.findPath(0, 24_000, { algorithm }).cost;
    while (ballast.length > 0) {
      try {
        ask();
        break;
      } catch (error) {
        expect(error).toMatchObject({ name: "WayfareError", code: "limit" });
        ballast.pop().dispose();
      }
    }
    expect(ask()).toBe(24_000);
    disposeAll([...ballast, map]);
  });
});
