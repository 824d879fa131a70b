import assert from "node:assert/strict";
import { describe, expect, it } from "vitest";
import { Graph, Grid, WayfareError } from "wayfare";
import { ByteReader, ByteWriter } from "../../src/records/bytes.js";
import { TreeField } from "../../src/search/field.js";
import { checkFieldQuery } from "../../src/search/field-query.js";
import { coreOf } from "../../src/search/base-map.js";
import { readTree, writeTree } from "../../src/search/saved-tree.js";
import { Searcher } from "../../src/search/searcher.js";
import { TreeGrower } from "../../src/search/tree.js";
import { answersOf, fieldOf, randomFieldQuery } from "../support/fields.js";
import { assertNear } from "../support/oracle.js";
import { applyEdit, randomEdit } from "../support/random-edits.js";
import { onStreets } from "../support/random-streets.js";
import { expectRefusal } from "../support/refusal.js";
import { inWorlds } from "../support/worlds.js";

const checkedOf = (map, { ends, query, reversed }) => checkFieldQuery(coreOf(map).places, ends, query, reversed);
const treeOf = (map, asked) => TreeField.treeOf(fieldOf(map, asked));
const wrap = (map, asked, tree) => new TreeField(coreOf(map), checkedOf(map, asked), tree);
const load = (map, bytes) => readTree(new ByteReader(bytes), map.nodeCount, map.edgeCount);

function bytesOf(tree) {
  const writer = new ByteWriter();
  writeTree(writer, tree);
  return writer.finish();
}

/** Grows a tree on a searcher of its own. `pause` is called between two slices, with the search's space. */
function growInSlices(map, asked, until, nextBudget, pause = () => {}) {
  const core = coreOf(map);
  const searcher = new Searcher(core);
  const grower = new TreeGrower(searcher, checkedOf(map, asked), asked.reversed, until, core.places);
  for (;;) {
    const [before, budget] = [grower.expanded, nextBudget()];
    const isWhole = grower.run(budget);
    assert.ok(isWhole ? grower.expanded <= before + budget : grower.expanded === before + budget);
    if (isWhole) break;
    pause(searcher.space);
  }
  const tree = grower.tree();
  assert.equal(tree.states.length, grower.expanded);
  return tree;
}

describe("a tree that grows in slices", () => {
  inWorlds("is the same as one grown at once, whatever is asked meanwhile", 25, ({ map, model, dice }) => {
    const asked = randomFieldQuery(model, dice);
    const askAnother = () => map.fieldFrom(dice.below(model.nodeCount), { maxExpanded: 9 });
    const tree = growInSlices(map, asked, undefined, () => dice.pick([0, 1, 7, 50]), askAnother);
    assert.deepEqual(bytesOf(tree), bytesOf(treeOf(map, asked)));
  });

  inWorlds("sees a frozen map as it was", 15, ({ map, model, dice }) => {
    const asked = randomFieldQuery(model, dice);
    const expected = bytesOf(treeOf(map, asked));
    let isFrozen;
    const edit = (space) => (isFrozen ??= space.freeze()) && applyEdit(map, model, randomEdit(model, dice));
    assert.deepEqual(bytesOf(growInSlices(map, asked, undefined, () => 1 + dice.below(30), edit)), expected);
  });

  it.each([128, 1000, 5000])("outgrows its arrays with a budget of %i, and is indexed in slices", (budget) => {
    const map = new Grid({ width: 300, height: 300 });
    for (const maxExpanded of [100, 2500, 17_000, 70_000]) {
      const asked = { ends: 45_150, query: { maxExpanded }, reversed: false };
      const tree = growInSlices(map, asked, undefined, () => budget);
      expect(Buffer.compare(bytesOf(tree), bytesOf(treeOf(map, asked)))).toBe(0);
      expect(tree.states.buffer.byteLength).toBeLessThanOrEqual(4 * tree.states.byteLength);
      const indexed = TreeField.indexedTreeOf(wrap(map, asked, tree));
      let slices = 0;
      while (!indexed.indexSome()) slices++;
      expect(slices).toBeGreaterThan(maxExpanded / 2048);
      expect(tree.states.every((node, entry) => indexed.entryAt(node) === entry)).toBe(true);
      expect(indexed.reaches(0)).toBe(false);
    }
  });
});

describe("until", () => {
  const grow = (map, ends, until, query) =>
    wrap(
      map,
      { ends },
      growInSlices(map, { ends, query }, until, () => 3),
    );

  inWorlds("cuts the tree at the last of its places", 25, ({ map, model, dice }) => {
    const asked = randomFieldQuery(model, dice);
    const whole = treeOf(map, asked);
    const nodes = whole.nodes ?? whole.states;
    const until = nodes.length > 0 ? dice.list(1, 3, () => dice.pick(nodes)) : [];
    const maxExpanded = Math.max(-1, ...until.map((node) => nodes.indexOf(node))) + 1;
    const limited = treeOf(map, { ...asked, query: { ...asked.query, maxExpanded } });
    for (const budget of [1, 5, Infinity]) {
      const tree = growInSlices(map, asked, until, () => budget);
      assert.deepEqual(bytesOf(tree), bytesOf({ ...limited, status: "over-budget" }));
    }
  });

  onStreets("makes the cost of a point final", 25, ({ map, dice, anyEnds, anyPoint }) => {
    const [asked, point] = [{ ends: anyEnds(), reversed: dice.chance(0.5) }, anyPoint()];
    const field = wrap(
      map,
      asked,
      growInSlices(map, asked, [point], () => 2),
    );
    assert.equal(field.costAt(point), fieldOf(map, asked).costAt(point));
  });

  it("does not wait for walls, but does for a place that is walled off", () => {
    const map = Grid.fromText("....#.");
    expect([...grow(map, 0, [1, 4]).nodes]).toEqual([0, 1]);
    expect([...grow(map, 0, [1, 3], { avoid: [3] }).nodes]).toEqual([0, 1]);
    expect(grow(map, 0, [1]).path(3).status).toBe("over-budget");
    expect(grow(map, 0, [4]).nodes).toHaveLength(0);
    expect(grow(map, 0, [1, 5]).path(5).status).toBe("unreachable");
  });

  it("does not wait for a point that is off the map", () => {
    const nodes = [0, 1, 2].map((x) => ({ x, y: 0 }));
    const map = Graph.fromEdges(
      [
        { from: 0, to: 1 },
        { from: 1, to: 2 },
      ],
      { nodes },
    );
    expect([...grow(map, 0, [1, { x: 2, y: 9 }], { maxSnapDistance: 1 }).nodes]).toEqual([0, 1]);
  });
});

describe("the steps into a node", () => {
  /** Checks that the steps cost what they say, and are just those that the field's paths take. */
  function checkSteps(map, asked, links = []) {
    const field = fieldOf(map, asked);
    const indexed = TreeField.indexedTreeOf(field);
    const options = { ...checkedOf(map, asked).options, turnCost: 0, heading: undefined };
    const [taken, given] = [new Set(), new Set()];
    for (const node of field.nodes) {
      const { nodes } = field.path(node);
      taken.add(`${nodes.at(asked.reversed ? -1 : 0)}`);
      for (let i = 1; i < nodes.length; i++) taken.add(`${nodes[i - 1]},${nodes[i]}`);
    }
    for (let node = 0; node < map.nodeCount; node++) {
      const steps = indexed.stepsInto(node);
      assert.equal(steps.length > 0, field.costAt(node) < Infinity);
      for (const step of steps) {
        assert.deepEqual([step.nodes.at(asked.reversed ? 0 : -1), step.endCost], [node, 0]);
        const cost = coreOf(map).costOf(step, options);
        // A link keeps the heading, so under a turn cost a path may step where a link is cheaper.
        const isLinked = links.some(({ from, to }) => step.nodes.includes(from) && step.nodes.includes(to));
        if (asked.query?.turnCost && isLinked) assert.ok(cost <= step.cost * (1 + 2 ** -22));
        else assertNear(cost, step.cost, 2 ** -22, `the step ${step.nodes}`);
        given.add(`${step.nodes}`);
      }
    }
    assert.deepEqual(given, taken);
  }

  inWorlds("are those of the field's paths", 20, ({ map, model, dice }) =>
    checkSteps(map, randomFieldQuery(model, dice), model.links),
  );

  onStreets("begin at snapped points", 15, ({ map, dice, anyEnds }) =>
    checkSteps(map, { ends: anyEnds(), reversed: dice.chance(0.5) }),
  );

  it("show an edit that blocks them", () => {
    const map = Grid.fromText("...");
    const [step] = TreeField.indexedTreeOf(map.fieldTo(0)).stepsInto(2);
    map.setCost(1, 0, Infinity);
    expect(coreOf(map).costOf(step, checkedOf(map, { ends: 0 }).options)).toBe(Infinity);
  });

  it.each([undefined, null, 1, {}])("are not to be had of %j", (value) => {
    expect(TreeField.treeOf(value)).toBeUndefined();
  });
});

describe("a saved tree", () => {
  function checkSave(map, asked, places, dice) {
    const field = fieldOf(map, asked);
    const bytes = bytesOf(TreeField.treeOf(field));
    const loaded = wrap(map, asked, load(map, bytes));
    assert.deepEqual([answersOf(loaded, places), loaded.lines], [answersOf(field, places), field.lines]);
    for (let round = 0; round < 10; round++) {
      const damaged = bytes.slice();
      const at = dice.below(dice.chance(0.5) ? bytes.length : Math.min(bytes.length, 120));
      damaged.fill(dice.pick([0, 1, 2, 127, 255]), at, at + dice.pick([1, 1, 4]));
      let tree;
      try {
        tree = load(map, damaged);
      } catch (error) {
        assert.ok(error instanceof WayfareError && error.code === "corrupt", error);
        continue;
      }
      const survivor = wrap(map, asked, tree);
      const steps = [...survivor.nodes.slice(0, 9)].map((node) => TreeField.indexedTreeOf(survivor).stepsInto(node));
      JSON.stringify(
        [answersOf(survivor, places), survivor.lines, steps.flat().map(({ cost }) => cost)],
        (name, value) => {
          assert.ok(!Number.isNaN(value), `${name} is NaN after damage at byte ${at}`);
          return value;
        },
      );
    }
  }

  inWorlds("answers as before, and if damaged is refused or harmless", 15, ({ map, model, dice }) => {
    const places = dice.list(4, 4, () => dice.below(model.nodeCount));
    checkSave(map, randomFieldQuery(model, dice), places, dice);
  });

  onStreets("keeps ends that are points", 15, ({ map, dice, anyEnds, anyPoint }) =>
    checkSave(map, { ends: anyEnds(), reversed: dice.chance(0.5) }, dice.list(4, 4, anyPoint), dice),
  );

  it.each([
    ["a loop", { parents: Int32Array.of(-1, 2, 1) }, "tree"],
    ["a state that stands twice", { states: Int32Array.of(0, 1, 1) }, "tree"],
    ["a root that is no end", { parents: Int32Array.of(-1, -1, 1) }, "tree"],
    ["a node beyond the map", { states: Int32Array.of(0, 1, 3) }, "node"],
    ["an edge beyond the map", { directedEdges: Int32Array.of(0, 0, 4) }, "edge"],
    ["NaN", { stepCosts: Float32Array.of(0, 1, NaN) }, "cost"],
    ["the columns of a grid", { stepDistances: undefined }, "kind"],
  ])("with %s is refused", (_, damage, mention) => {
    const map = Graph.fromEdges([0, 1].map((from) => ({ from, to: from + 1, cost: 1 })));
    const bytes = bytesOf({ ...treeOf(map, { ends: 0 }), ...damage });
    expectRefusal(() => load(map, bytes), "corrupt", mention);
  });
});
