// Two machines make the same edits and requests. One also asks other things of its map, and saves and loads its game.
import assert from "node:assert/strict";
import { expect, it } from "vitest";
import { Graph, Grid, PathFlags, PathQueue } from "wayfare";
import { prepareFor, withRandomAlgorithm } from "../support/algorithms.js";
import { explained } from "../support/answer.js";
import { randomFieldQuery } from "../support/fields.js";
import { meadowModel, townModel } from "../support/large-worlds.js";
import { diceFrom, property, seeds } from "../support/property.js";
import { randomEdit } from "../support/random-edits.js";
import { randomPathQuery } from "../support/random-queries.js";
import { onStreets, randomFilter } from "../support/random-streets.js";
import { inWorlds } from "../support/worlds.js";
import { framesUntilIdle } from "./scene.js";

function answerOf({ id, info, path, field }) {
  const { status, reason, nodes, edges, cost, distance, duration, expanded } = path ?? {};
  const route = [status, reason, nodes?.join(), edges?.join(), cost, distance, duration, expanded];
  return { id, ...info, route, field: field && [field.nodes.join(), field.costs.join()] };
}

class Machine {
  heard = [];

  constructor(model, { tolerance, requeues }) {
    const onChange = (request) => {
      this.heard.push(answerOf(request));
      if (requeues && request.info.state === PathFlags.Obsolete) request.requeue();
    };
    this.options = { tolerance, onChange };
    this.map = model.build();
    this.queue = new PathQueue(this.map, this.options);
  }

  reload() {
    const { map, queue } = this;
    this.map = map.constructor.fromBytes(map.toBytes());
    this.queue = PathQueue.fromBytes(this.map, queue.toBytes(), { ...this.options, resume: true });
    map.dispose();
  }

  askAside({ from, to, query: { algorithm, ...query } }, dice) {
    const { map } = this;
    const anyNode = () => dice.below(map.nodeCount);
    dice.pick([
      () => map.findPath(from, to, query),
      () => map.isReachable(from, to, query),
      () => map.componentOf(anyNode()),
      () => map.matrix([anyNode(), anyNode()], [anyNode()], { profile: query.profile }),
      () => {
        const other = new PathQueue(map);
        other.request(from, to, query);
        other.update(dice.pick([{}, { expansions: 3 }, { ms: 1e6 }]));
        if (dice.chance(0.5)) other.dispose();
      },
    ])();
  }

  get frame() {
    const { queue } = this;
    return {
      heard: this.heard.splice(0),
      states: Array.from(queue, ({ info }) => info.state).join(),
      n: queue.pending,
    };
  }
}

/** Each draws a call, and returns what makes it on a machine. `queue` is the first machine's. */
const MOVES = {
  request({ dice, ask }) {
    const [{ from, to, query }, priority] = [ask(), dice.pick([0, 0, 1, 2, 3, -1])];
    return ({ map, queue }) => {
      prepareFor(map, query);
      queue.request(from, to, { ...query, priority });
    };
  },
  field({ dice, model, askField }) {
    const { ends, query, reversed } = askField();
    const more = dice.some(0.4, { priority: () => dice.below(3), until: () => [dice.below(model.nodeCount)] });
    return ({ queue }) => queue.requestField(reversed ? "to" : "from", ends, { ...query, ...more });
  },
  edit({ model, edit }) {
    const { method, args } = edit();
    model[method](...args);
    return ({ map }) => map[method](...args);
  },
  prepare() {
    return ({ map }) => map.prepare();
  },
  requeue({ dice }, queue) {
    const [request, changes] = [dice.pick([...queue]), dice.some(0.4, { priority: () => dice.below(4) })];
    return request && ((machine) => machine.queue.get(request.id).requeue(changes));
  },
  advance({ dice }, queue) {
    const request = dice.pick([...queue]);
    const index = dice.below(request?.path?.nodes.length ?? 0);
    return request?.path?.nodes.length > 0 && ((machine) => machine.queue.get(request.id).advance(index));
  },
  release({ dice }, queue) {
    const request = dice.pick([...queue]);
    return request && ((machine) => machine.queue.get(request.id).release());
  },
  update({ dice, budgets }) {
    const expansions = dice.pick(budgets);
    return ({ queue }) => queue.update({ expansions });
  },
};
const WEIGHTS = { request: 8, field: 2, edit: 10, prepare: 0, requeue: 2, advance: 3, release: 1, update: 20 };

/** `held` requests are answered before the game begins. */
function play(game, { turns, held = 0, reloads = 0.15 }) {
  const { model, dice, ask } = game;
  const rules = { tolerance: dice.pick([undefined, 0, 0.2]), requeues: dice.chance(0.6) };
  const machines = [new Machine(model, rules), new Machine(model, rules)];
  const [plain, busy] = machines;
  const isPrepared = dice.chance(0.5);
  const moves = Object.entries({ ...WEIGHTS, prepare: +isPrepared }).flatMap(([name, n]) => Array(n).fill(name));
  const log = [];
  const make = (name) => {
    const move = MOVES[name](game, plain.queue);
    if (move) machines.forEach(move);
  };
  try {
    if (isPrepared) make("prepare");
    for (let i = 0; i < held; i++) make("request");
    for (const { queue } of machines) queue.update();
    for (let turn = 0; turn < turns; turn++) {
      const name = dice.pick(moves);
      if (dice.chance(0.3) && log.push("(aside)")) busy.askAside(ask(), dice);
      if (dice.chance(reloads) && log.push("(reload)")) busy.reload();
      if (dice.chance(reloads / 3) && log.push("(save)")) plain.queue.toBytes();
      log.push(name);
      make(name);
      if (name === "update") explained({ ...rules, isPrepared, log: log.join(" ") }, () => assertSame(busy, plain));
    }
    assert.deepEqual(Array.from(busy.queue, answerOf), Array.from(plain.queue, answerOf));
  } finally {
    for (const { map } of machines) map.dispose();
  }
}

const assertSame = (one, other) => assert.deepEqual(one.frame, other.frame);

inWorlds("two machines agree in every frame", 7, ({ model, dice }) => {
  const game = {
    ask: () => withRandomAlgorithm(model, dice, randomPathQuery(model, dice)),
    askField: () => randomFieldQuery(model, dice),
    edit: () => randomEdit(model, dice),
  };
  play({ ...game, model, dice, budgets: [0, 1, 3, 8, 30, 200] }, { turns: 70 });
});

onStreets("two machines agree about paths between points", 5, ({ model, dice, anyEnds }) => {
  const game = {
    ask: () => ({ from: anyEnds(), to: anyEnds(), query: randomFilter(model, dice) }),
    askField: () => ({ ends: anyEnds(), query: {}, reversed: dice.chance(0.5) }),
    edit: () => randomEdit(model, dice),
  };
  play({ ...game, model, dice, budgets: [0, 1, 2, 5, 30] }, { turns: 60 });
});

for (const [name, make, options] of [
  ["in a town of over 4,096 nodes", (dice) => townModel(66, dice, { share: 0.62 }), { turns: 80, reloads: 0.05 }],
  ["on a wide grid", (dice) => meadowModel(140, 40, dice), { turns: 80, reloads: 0.05 }],
  ["about more paths than one update rechecks", (dice) => townModel(12, dice), { turns: 60, held: 250 }],
]) {
  property(`two machines agree ${name}`, seeds, 2, (seed) => {
    const dice = diceFrom(seed);
    const model = make(dice);
    const anyNode = () => dice.below(model.nodeCount);
    const extras = { avoid: () => [anyNode()], closest: () => true };
    const game = {
      ask: () => withRandomAlgorithm(model, dice, { from: anyNode(), to: anyNode(), query: dice.some(0.15, extras) }),
      askField: () => ({ ends: anyNode(), query: { maxCost: 12 }, reversed: dice.chance(0.5) }),
      edit: () => randomEdit(model, dice),
    };
    play({ ...game, model, dice, budgets: options.held ? [0, 20, 200] : [50, 400, 3000] }, options);
  });
}

it("a componentOf does not move the frame in which a goal is found to be cut off", () => {
  const from = Array.from({ length: 4999 }, (_, node) => node);
  const frames = [false, true].map((asks) => {
    const graph = new Graph({ nodeCount: 5000, from, to: from.map((node) => node + 1), directed: false });
    const queue = new PathQueue(graph);
    queue.request(0, 1);
    queue.update();
    graph.removeEdge(2500);
    if (asks) graph.componentOf(0);
    const request = queue.request(0, 4999);
    return [framesUntilIdle(queue, { expansions: 50 }), request.path.status, request.path.expanded];
  });
  expect(frames[1]).toEqual(frames[0]);
});

it("a save in mid-search does not spare that search the restart after a prepare", () => {
  const frames = [false, true].map((saves) => {
    const grid = new Grid({ width: 100, height: 1 });
    const queue = new PathQueue(grid);
    queue.request(0, 90, { algorithm: "dijkstra" });
    queue.update({ expansions: 50 });
    grid.setCost(99, 0, 2);
    if (saves) queue.toBytes();
    grid.prepare();
    return framesUntilIdle(queue, { expansions: 10 });
  });
  expect(frames[1]).toBe(frames[0]);
});
