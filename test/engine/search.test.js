import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Graph, Grid, PathMethod, SearchState } from "wayfare";
import { assertLeast, searchFrom } from "../support/oracle.js";
import { property, trips, withMap } from "../support/property.js";
import { anyGraph } from "../support/random-graphs.js";
import { anyGrid, grids } from "../support/random-grids.js";
import { expectRefusal } from "../support/refusal.js";
import { checkPath } from "../support/walk.js";

const { NO_PARENT, STATUS_UNVISITED, STATUS_OPEN, STATUS_CLOSED } = SearchState;

/** Decodes the state array by its documented layout. */
function recordsOf({ states: { bytes } }) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return Array.from({ length: bytes.length / 12 }, (_, node) => ({
    gCost: view.getFloat32(12 * node, true),
    parentId: view.getInt32(12 * node + 4, true),
    status: view.getUint8(12 * node + 8),
  }));
}

function chainTo(records, target) {
  const chain = [];
  for (let node = target; node !== NO_PARENT && chain.length <= records.length; node = records[node].parentId) {
    chain.push(node);
  }
  return chain.reverse();
}

/** Asserts the rules that hold between two looks at a state array. */
function checkProgress(before, after, source) {
  after.forEach(({ gCost, parentId, status }, node) => {
    const old = before[node];
    assert.ok(status >= old.status && status <= STATUS_CLOSED, "a status only moves on");
    assert.ok(gCost <= old.gCost, "a cost only falls");
    if (old.status === STATUS_CLOSED) assert.ok(gCost === old.gCost && parentId === old.parentId, "closed is final");
    if (status === STATUS_UNVISITED) assert.ok(gCost === Infinity && parentId === NO_PARENT, "unvisited is blank");
    else if (node === source) assert.ok(gCost === 0 && parentId === NO_PARENT, "the source has no cost or parent");
    else assert.equal(after[parentId]?.status, STATUS_CLOSED, "a parent is closed");
  });
}

function finish(search) {
  while (!search.step(1000));
  return search.path;
}

describe.each([
  { algorithm: "dijkstra", kind: "graph", models: anyGraph },
  { algorithm: "astar", kind: "graph", models: anyGraph },
  { algorithm: "dijkstra", kind: "grid", models: anyGrid },
  { algorithm: "astar", kind: "grid", models: anyGrid },
  { algorithm: "jps", kind: "grid", models: grids() },
])("a search by $algorithm on a $kind", ({ algorithm, models }) => {
  /** Declares a property of a search that has just been created. */
  function ofNewSearch(name, runs, check) {
    const cases = fc.tuple(trips(models, 1), fc.integer({ min: 1, max: 9 }));
    property(name, cases, runs, ([{ model, source, targets }, stride]) => {
      const [target] = targets;
      withMap(model, (map) => {
        const search = map.createSearch(source, target, { algorithm });
        check({ map, search, source, target, stride, truth: searchFrom(model.network(), source) });
        search.dispose();
      });
    });
  }

  ofNewSearch("keeps its budget and the rules of the state array at every step", 80, ({ search, source, stride }) => {
    let records = recordsOf(search);
    for (let done = false; !done;) {
      const [before, expandedBefore] = [records, search.expanded];
      done = search.step(stride);
      records = recordsOf(search);
      checkProgress(before, records, source);
      const spent = search.expanded - expandedBefore;
      assert.ok(done ? spent <= stride : spent === stride, `step(${stride}) expanded ${spent} nodes`);
      assert.equal(records.filter(({ status }) => status === STATUS_CLOSED).length, search.expanded);
      assert.equal(search.path !== undefined, done);
    }
  });

  ofNewSearch("ends in the path that findPath gives", 80, ({ map, search, source, target, stride, truth }) => {
    while (!search.step(stride));
    checkPath(search.path, truth, target, { algorithm });
    expect(search.path.nodes).toEqual(map.findPath(source, target, { algorithm }).nodes);
    expect(search.path.expanded).toBe(search.expanded);
  });

  ofNewSearch("closes nodes at their least cost", 200, ({ search, target, truth }) => {
    finish(search);
    const records = recordsOf(search);
    records.forEach(({ gCost, status }, node) => {
      // The cheapest way to a jump point off the final chain may pass through it without stopping.
      if (status !== STATUS_CLOSED || (algorithm === "jps" && !chainTo(records, target).includes(node))) return;
      assertLeast(gCost, truth, node, { stepCount: chainTo(records, node).length - 1 });
    });
  });

  ofNewSearch("leaves the path in the chain of parents", 80, ({ search, source, target }) => {
    const { status, nodes } = finish(search);
    const records = recordsOf(search);
    if (status !== "found") return expect(records[target].status).toBe(STATUS_UNVISITED);
    const chain = chainTo(records, target);
    expect(chain[0]).toBe(source);
    expect(chain).toEqual([...nodes].filter((node) => algorithm !== "jps" || chain.includes(node)));
  });

  property("is not disturbed by other searches and queries", trips(models, 3), 50, ({ model, source, targets }) => {
    withMap(model, (map) => {
      const start = (target) => map.createSearch(source, target, { algorithm });
      const outcomeOf = (search) => {
        const outcome = { nodes: [...finish(search).nodes], expanded: search.expanded, records: recordsOf(search) };
        search.dispose();
        return outcome;
      };
      const alone = targets.map((target) => outcomeOf(start(target)));
      const searches = targets.map(start);
      while (searches.map((search, index) => search.step(index + 1)).includes(false)) map.findPath(targets[0], source);
      assert.deepEqual(searches.map(outcomeOf), alone);
    });
  });
});

describe("a search", () => {
  const diamond = () =>
    new Graph({ nodeCount: 5, from: [0, 0, 1, 2], to: [1, 2, 2, 3], cost: [1.5, 8, 2, 1], keys: [..."sabtz"] });

  it("shows a better way to a queued node replacing the first", () => {
    const search = diamond().createSearch("s", "t", { algorithm: "dijkstra" });
    const blank = { gCost: Infinity, parentId: -1, status: 0 };
    search.step(1);
    expect(recordsOf(search)).toEqual([
      { gCost: 0, parentId: -1, status: 2 },
      { gCost: 1.5, parentId: 0, status: 1 },
      { gCost: 8, parentId: 0, status: 1 },
      blank,
      blank,
    ]);
    search.step(1);
    expect(recordsOf(search)[2]).toEqual({ gCost: 3.5, parentId: 1, status: STATUS_OPEN });
  });

  it("gives each record as a SearchState that later steps leave alone", () => {
    const search = diamond().createSearch("s", "t", { algorithm: "dijkstra" });
    search.step(1);
    const state = search.states.get(2);
    finish(search);
    expect(search.states.length).toBe(5);
    expect(state).toStrictEqual(new SearchState(8, 0, STATUS_OPEN));
    expect(search.states.get(2)).toStrictEqual(new SearchState(3.5, 1, STATUS_CLOSED));
    expect(search.states.get(4)).toStrictEqual(SearchState.createDefault());
  });

  it("does no work until it is stepped, and none once it has finished", () => {
    const search = diamond().createSearch("s", "t");
    expect([search.expanded, search.path]).toEqual([0, undefined]);
    const { nodes } = finish(search);
    expect(search.step(5)).toBe(true);
    expect([search.expanded, search.path.nodes]).toEqual([4, nodes]);
  });

  it("runs A* unless told otherwise", () => {
    const { info } = finish(new Grid({ width: 9, height: 9 }).createSearch(0, 80));
    expect(info.methods).toBe(PathMethod.AStar);
  });

  it("carries on after the kernel's memory has grown", () => {
    const search = diamond().createSearch("s", "t");
    search.step(1);
    const size = search.states.bytes.buffer.byteLength;
    const side = Math.ceil(Math.sqrt(size));
    const large = new Grid({ width: side, height: side });
    large.findPath(0, 1, { algorithm: "astar" });
    expect(search.states.bytes.buffer.byteLength).toBeGreaterThan(size);
    expect(search.states.get(1).gCost).toBe(1.5);
    expect(finish(search).keys).toEqual(["s", "a", "b", "t"]);
    large.dispose();
  });

  it.each(["bidirectional", "hierarchy"])("refuses %s, which needs more than one record a node", (algorithm) => {
    expectRefusal(() => diamond().createSearch("s", "t", { algorithm }), "unsupported", algorithm);
  });

  it("refuses a bad budget or node, and carries on", () => {
    const search = diamond().createSearch("s", "t");
    for (const budget of [-1, 1.5, NaN, "2"]) expectRefusal(() => search.step(budget), "invalid-input", `${budget}`);
    for (const node of [-1, 5, 0.5]) expectRefusal(() => search.states.get(node), "invalid-input", `${node}`);
    expect(finish(search).cost).toBe(4.5);
  });
});

describe.each([4, 8])("A* across an empty 512×512 grid with %i moves", (moves) => {
  it.each([
    [0, 0, 511, 511],
    [0, 0, 511, 200],
    [511, 3, 0, 400],
    [130, 511, 387, 0],
    [500, 256, 7, 256],
  ])("expands at most twice the cells of the path from (%i, %i) to (%i, %i)", (x, y, toX, toY) => {
    const grid = new Grid({ width: 512, height: 512, moves });
    const { nodes, expanded } = grid.findPath({ x, y }, { x: toX, y: toY }, { algorithm: "astar" });
    grid.dispose();
    expect(expanded).toBeGreaterThanOrEqual(nodes.length);
    expect(expanded).toBeLessThanOrEqual(2 * nodes.length);
  });
});
