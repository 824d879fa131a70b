// Small inputs with edits and options that pathfinders commonly get wrong, each put to every algorithm that serves it.
import { describe, expect, it } from "vitest";
import { Grid } from "wayfare";
import { ALGORITHMS, unlessRefused } from "../support/algorithms.js";
import { checkPathQuery } from "../support/answer.js";
import { GraphModel } from "../support/graph-model.js";
import { GridModel } from "../support/grid-model.js";
import { applyEdit } from "../support/random-edits.js";
import { expectRefusal } from "../support/refusal.js";

const at = (x, y) => ({ x, y });
const grid = (text) => GridModel.fromText(text, { moves: 4 });
const graph = GraphModel.fromText;
const near = (cost) => expect.closeTo(cost, 6);

/** Declares a test. Its `finds` checks a query against the plain search, and against what is `expected`. */
function pitfall(name, model, check) {
  it(name, () => {
    const map = model.build();
    const edit = (method, ...args) => applyEdit(map, model, { method, args });
    const finds = (from, to, expected, query) => {
      checkPathQuery(map, model, { from, to, query });
      for (const algorithm of ALGORITHMS) {
        const path = unlessRefused(algorithm, () => map.findPath(from, to, { ...query, algorithm }));
        if (path) expect(path, algorithm).toMatchObject(expected);
      }
    };
    check({ map, edit, finds });
  });
}

describe("on a grid", () => {
  pitfall("nothing is stale after an edit", grid(".#./.#./..."), ({ edit, finds }) => {
    finds(at(0, 0), at(2, 0), { cost: 6 });
    edit("setCost", 1, 0, 1);
    finds(at(0, 0), at(2, 0), { cost: 2 });
    edit("setCost", 1, 0, 9);
    finds(at(0, 0), at(2, 0), { cost: 6 });
  });

  pitfall("a cheap road painted later is taken", grid("......./......./......."), ({ edit, finds }) => {
    finds(at(0, 0), at(6, 0), { cost: 6 });
    edit("setCosts", { x: 0, y: 2, width: 7, height: 1 }, 0.1);
    finds(at(0, 0), at(6, 0), { cost: near(3.7) });
  });

  pitfall("a link beats the straight line", grid("........."), ({ edit, finds }) => {
    edit("addLink", at(0, 0), at(8, 0), 1);
    finds(at(2, 0), at(7, 0), { cost: 4 });
  });

  for (const [text, from, to] of [
    ["..../..../...#/#...", at(0, 0), at(3, 3)],
    ["..../..../#.../...#", at(3, 0), at(0, 3)],
    ["...#/..../..../..#.", at(0, 0), at(3, 3)],
  ]) {
    pitfall(`turn costs are kept for each heading in ${text}`, grid(text), ({ finds }) => {
      finds(from, to, { cost: 10 }, { turnCost: 2 });
    });
  }

  pitfall("a dear cell is worth a turn saved", grid("..#/2.."), ({ finds }) => {
    finds(at(0, 0), at(2, 1), { cost: 14 }, { turnCost: 10 });
  });

  for (const heuristicWeight of [1, 4]) {
    pitfall(`the first step is free of turns at weight ${heuristicWeight}`, grid(".../.../..."), ({ finds }) => {
      for (const side of [at(1, 0), at(0, 1), at(2, 1), at(1, 2)]) {
        finds(at(1, 1), side, { cost: 1 }, { turnCost: 1, heuristicWeight });
      }
    });
  }

  pitfall("closest stops before a wall", grid("...#."), ({ finds }) => {
    const expected = { status: "unreachable", partial: true, cost: 2, points: [at(0, 0), at(1, 0), at(2, 0)] };
    for (const goal of [at(3, 0), at(4, 0)]) finds(at(0, 0), goal, expected, { closest: true });
  });

  pitfall("a one-way cell is entered from one side", grid(".../..."), ({ edit, finds }) => {
    for (const side of [at(2, 0), at(1, 1)]) edit("allowStep", side, at(1, 0), false);
    finds(at(0, 0), at(2, 0), { cost: 2 });
    finds(at(2, 0), at(0, 0), { cost: 4 });
    finds(at(2, 0), at(1, 0), { cost: 5 });
  });

  it.each(["auto", "dijkstra", "astar", "jps"])(
    "a sealed goal floods the map once at most (%s)",
    (algorithm) => {
      const map = new Grid({ width: 2000, height: 2000, moves: 4 });
      map.setCost(1998, 1999, Infinity);
      map.setCost(1999, 1998, Infinity);
      const paths = Array.from({ length: 100 }, (_, x) => map.findPath(at(x, 0), at(1999, 1999), { algorithm }));
      map.dispose();
      expect(new Set(paths.map((path) => path.status))).toEqual(new Set(["unreachable"]));
      expect(paths.slice(1).map((path) => path.expanded)).toEqual(Array(99).fill(0));
    },
    60_000,
  );
});

describe("on a graph", () => {
  pitfall("a limit that is met exactly is met", graph("a>b 0.1, b>c 0.2"), ({ finds }) => {
    finds("a", "c", { status: "found" }, { maxCost: 0.3 });
  });

  pitfall("a limit of 0 is a limit", graph("b>a 2, a>c 3"), ({ finds }) => {
    for (const maxCost of [0, 4.99]) finds("b", "c", { status: "over-cost" }, { maxCost });
    finds("b", "c", { cost: 5 }, { maxCost: 5 });
    finds("b", "c", { status: "over-budget" }, { maxExpanded: 0 });
  });

  const edges = [
    { from: 1, to: 0, cost: 2 },
    { from: 0, to: 2, cost: 3 },
  ];
  pitfall("a limit holds on the way through node 0", new GraphModel({ nodes: [{}, {}, {}], edges }), ({ finds }) => {
    for (const maxCost of [0, 4.99]) finds(1, 2, { status: "over-cost" }, { maxCost });
    finds(1, 2, { cost: 5 }, { maxCost: 5 });
  });

  pitfall("odd weights are refused by edit too, or close the edge", graph("a>b 1, b>c 1"), ({ map, edit, finds }) => {
    for (const cost of [NaN, -3]) {
      expectRefusal(() => map.setEdge(1, { cost }), "invalid-input", `${cost}`, /\[1\]|edge 1/i);
      finds("a", "c", { cost: 2 });
    }
    edit("setEdge", 1, { cost: Infinity });
    finds("a", "c", { status: "unreachable" });
  });
});
